import PlacesDB
import PlacesService

extension Command {
  static let removeWiki = Command(
    name: "remove-wiki", operands: "NAME", summary: "Remove one wiki's articles and coverage",
    details: """
      NAME is as `placesdb info` shows it, such as da. Its text, pictures and stored ingests go too; your locations stay.
      """, options: [.database]
  ) { invocation in
    let name = try invocation.requiredPhrase("the wiki's NAME")
    let count = try invocation.existingDatabase().removeWiki(named: name)
    Terminal.say("Removed '\(name)' and its \(count.counting("article")).")
    return .done
  }

  static let removePlace = Command(
    name: "remove-place", operands: "TITLE", summary: "Remove a place of your own that you imported",
    details: """
      Among places of one title, add the position.

        placesdb remove-place "Starbucks (52.37, 4.89)"
      """, options: [.languages, .database]
  ) { invocation in
    let title = try invocation.requiredPhrase("the place's TITLE")
    let database = try invocation.existingDatabase()
    let match = try database.match(title, languages: invocation.options[.languages] ?? [])
    let name = match.article.location.nameAndPosition
    // A guess is good enough to look a place up, but not to remove it.
    guard match.notice(for: title) == nil else {
      throw PlacesError(.notFound, "no place is titled '\(title)'; the closest is \(name)")
    }
    try database.removeOwnPlace(match.article)
    Terminal.say("Removed \(name).")
    return .done
  }
}

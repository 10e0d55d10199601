import PlacesDB
import PlacesFormats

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
}

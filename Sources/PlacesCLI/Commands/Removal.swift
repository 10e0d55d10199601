import Foundation
import PlacesCommon
import PlacesDB
import PlacesService

extension Command {
  static let remove = Command(
    name: "remove", operands: "[PLACE]", summary: "Free an area's articles, text, pictures and coverage",
    details: """
      The file shrinks. Saved articles, lists, locations and your own places stay. `placesdb info` says what each area \
      takes. \(Help.place)

        placesdb remove Rome --radius 25km
        placesdb remove --country Portugal
      """,
    options: ChosenArea.options(aroundPlace: "a stored location's own") + [
      .countries, .languages.described(as: "Only these wikis"),
      .own.described(as: "Also remove the rows of your tables, unless they are saved"), .database,
    ]
  ) { invocation in
    let chosen = try ChosenArea(invocation)
    let countries = try invocation.options[.countries] ?? []
    guard !chosen.isEverywhere || !countries.isEmpty else {
      throw UsageError("the PLACE or the area to remove is missing")
    }
    let languages = try invocation.options[.languages] ?? []
    let database = try invocation.existingDatabase()
    // A guess is good enough to look a place up, but not to remove its surroundings.
    let area = try chosen.resolve { place in
      var guess: Notice?
      let location = try database.resolve(place, languages: languages) { guess = $0 }
      guard guess == nil else {
        throw PlacesError(.notFound, "nothing has exactly that name; the closest is \(location.nameAndPosition)")
      }
      return location
    } defaultRadius: { center in
      try storedRadius(around: center, in: database)
    }.area
    let includesOwnPlaces = invocation.options[.own]
    let summary = try await interruptibly(by: [SIGINT, SIGTERM]) {
      try await database.async.removeArea(
        area, countries: countries, languages: languages, includingOwnPlaces: includesOwnPlaces)
    }
    report(summary)
    if countries.isEmpty, let location = try database.locations().first(where: { area.contains($0.coordinate) }) {
      Terminal.say("\(location) is still one of your locations, so a plain `placesdb ingest` fetches around it again.")
    }
    return summary.shrinkingFailure == nil ? .done : .partlyDone
  }

  /// Someone who names an article may only want it off a list, so no radius is assumed around one.
  private static func storedRadius(around center: Location, in database: PlacesDatabase) throws -> Distance {
    guard let stored = try database.locationStatuses().first(where: { $0.location.coordinate == center.coordinate })
    else {
      throw UsageError(
        "say with --radius how much to free around \(center). To take it off a list, use `placesdb saved remove`")
    }
    return stored.radius
  }

  private static func report(_ summary: RemovalSummary) {
    Terminal.say("Removed \(summary.articleCount.counting("article")), which freed \(summary.freedByteCount.byteText).")
    if summary.savedCount > 0 { Terminal.say("Kept \(summary.savedCount.counting("saved article")).") }
    if summary.ownPlaceCount > 0 {
      Terminal.tell(Notice("Kept \(summary.ownPlaceCount.counting("place")) of your own.", remedy: .removeOwnPlaces))
    }
    if let failure = summary.shrinkingFailure { Terminal.say("The file could not be made smaller: \(failure)") }
  }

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

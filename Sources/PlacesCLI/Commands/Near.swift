import Foundation
import PlacesDB
import PlacesFormats

extension Command {
  static let near = Command(
    name: "near", operands: "[PLACE]", summary: "List the top articles around a place",
    details: """
      \(placeHelp) With none, it answers for each stored location.

        placesdb near 52.35 4.83 --radius 10km
        placesdb near Rijksmuseum --radius 500m --sort distance
      """,
    options: [
      Option("radius", .text("DISTANCE"), "Such as 500m, 10km or 3mi (default: 10km; with --sort distance, any)"),
      Option("feed", .path("FILE"), "Answer for each location in a file; - is standard input"),
    ] + Query.options(sortingBy: ["top", "distance", "title"])
  ) { invocation in
    try invocation.allowOne(of: "", "feed")
    let place = try invocation.phrase.map { text in try asUsage { try Place(parsing: text) } }
    let radius = try invocation.value("radius", Distance.init(parsing:))
    let query = try Query(invocation, input: invocation.text("feed"))
    let origins =
      try place.map { [try query.database.resolve($0, languages: query.filter.languages)] }
      ?? origins(invocation, query)

    let reports = try origins.map { origin in
      if query.wantsNearest {
        let answer = try query.database.nearest(
          query.limit, to: origin.coordinate, within: radius, filter: query.filter)
        return Report(answer, around: origin, radius: radius)
      }
      let radius = try radius ?? .kilometers(10)
      return Report(
        try query.database.top(query.limit, within: radius, of: origin.coordinate, filter: query.filter),
        around: origin, radius: radius)
    }
    try query.deliver(reports)
    for (origin, report) in zip(origins, reports) {
      // The nearest stored articles may be a continent away, while those that were never fetched are not.
      let reach =
        query.wantsNearest
        ? min(report.entries.last?.distance ?? .defaultIngestRadius, try .kilometers(50)) : try .kilometers(10)
      let position = [origin.coordinate.latitude.plainText, origin.coordinate.longitude.plainText]
      try query.warnOfGaps(
        in: report, over: .circle(around: origin.coordinate, radius: radius ?? reach),
        fixedBy: position + ["--radius", (radius ?? reach).argument])
    }
    return .done
  }

  private static func origins(_ invocation: Invocation, _ query: Query) throws -> [Location] {
    if let path = invocation.text("feed") {
      guard URL(string: path)?.isWeb != true else {
        throw UsageError("a query never uses the network; download the feed and give the file")
      }
      return try Feed(path: path).reportingProblems().locations
    }
    let stored = try query.database.locations()
    guard !stored.isEmpty else {
      throw UsageError("no locations are stored, so name a place, as in `placesdb near 52.35 4.83`")
    }
    return stored
  }
}

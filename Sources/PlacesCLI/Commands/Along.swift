import Foundation
import PlacesDB
import PlacesFormats

extension Command {
  static let along = Command(
    name: "along", operands: "FILE", summary: "List the top articles along a route",
    details: """
      FILE is GPX, KML, KMZ or GeoJSON; - is standard input. Gaps between track segments are not part of the route.

        placesdb along hike.gpx --radius 2km --sort route --output hike.html
      """, takesFiles: true,
    options: [Option("radius", .text("DISTANCE"), "How far from the line (default: 1km)")]
      + Query.options(sortingBy: ["top", "route", "distance", "title"])
  ) { invocation in
    let path = try invocation.requiredPhrase("the route's FILE")
    let radius = try invocation.value("radius", Distance.init(parsing:)) ?? .kilometers(1)
    let query = try Query(invocation, input: path)
    let route = try Route(GeoDocument(path: path))
    var answer = try query.database.top(
      query.wantsNearest ? .max : query.limit, within: radius, of: route, filter: query.filter)
    if query.wantsNearest {
      answer = Answer(
        articles: Array(answer.articles.sorted { $0.distance < $1.distance }.prefix(query.limit)),
        coverage: answer.coverage)
    }
    let report = Report(answer, along: route, named: routeName(path), radius: radius)
    try query.deliver([report])
    try query.warnOfGaps(
      in: report, over: .corridor(along: route, radius: radius),
      fixedBy: ["--along", path, "--radius", radius.argument])
    return .done
  }

  static func routeName(_ path: String) -> String {
    path == "-" ? "the route" : URL(fileURLWithPath: path).lastPathComponent
  }
}

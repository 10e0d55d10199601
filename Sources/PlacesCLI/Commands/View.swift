import PlacesDB
import PlacesFormats

extension Command {
  static let view = Command(
    name: "view", operands: "W,S,E,N", summary: "List the top articles in a map's viewport",
    details: """
      The edges are degrees: west, south, east, north. West above east means across longitude 180.

        placesdb view 4.85,52.35,4.95,52.40
        placesdb view 170,-20,-170,-10 --pins
      """,
    options: [
      Option("pins", .none, "Give what a map should draw: the best article of each cell, with the cell's count"),
      Option("zoom", .text("N"), "With --pins: the cells are the map tiles of this zoom (default: 5 to 10 across)"),
    ] + Query.options(sortingBy: ["top", "distance", "title"])
  ) { invocation in
    let box = try asUsage { try BoundingBox(parsing: invocation.requiredPhrase("the box W,S,E,N")) }
    let zoom = try invocation.value("zoom") { text in
      guard let zoom = Int(text), invocation.has("pins") else {
        throw UsageError("--zoom takes a whole number, and goes with --pins")
      }
      return zoom
    }
    let query = try Query(invocation)
    let heading = "In the box \(box)"
    var report: Report
    if invocation.has("pins") {
      guard !query.wantsNearest else { throw UsageError("--pins cannot be sorted by distance") }
      report = Report(
        try asUsage { try query.database.pins(in: box, zoom: zoom, filter: query.filter) }, heading: heading)
      if invocation.has("limit") { report.entries = Array(report.entries.prefix(query.limit)) }
    } else if query.wantsNearest {
      let answer = try query.database.nearest(query.limit, in: box, filter: query.filter)
      report = Report(
        Answer(articles: answer.articles.map(\.article), coverage: answer.coverage),
        heading: heading + ", from its middle outwards")
    } else {
      report = Report(try query.database.top(query.limit, in: box, filter: query.filter), heading: heading)
    }
    try query.deliver([report])
    try query.warnOfGaps(in: report, over: .box(box), fixedBy: ["--bbox", box.description])
    return .done
  }
}

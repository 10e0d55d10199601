import Foundation
import PlacesDB
import PlacesInput
import PlacesService

extension AnyOption {
  fileprivate static let join = Flag(
    "join", "With --feed: carry its own columns along, and keep a row that has no article")
}

extension Command {
  static let near = Command(
    name: "near", operands: "[PLACE]", summary: "List the top articles around a place",
    details: """
      \(Help.place) With none, it answers for each stored location.

        placesdb near Paris --sights
        placesdb near München --kind museum,castle
        placesdb near 52.35 4.83 --radius 10km
        placesdb near 51.5003 -0.1240 --sort here --limit 3
        placesdb near Rijksmuseum --radius 500m --sort distance
        placesdb near --feed shops.csv --join --sort distance --limit 1 --output nearest.csv
      """,
    options: QueryOptions.near + [
      .feed.described(
        as: "Answer for each place in a file, which may be a list of names; - is standard input",
        syntax: .path(placeholder: "FILE")),
      .join, .columns,
    ] + Destination.options
  ) { invocation in
    try invocation.allowOperands(or: .feed)
    try invocation.options.refuse([.join, .columns], without: .feed)
    let place = try invocation.place()
    let reading = ReadingOptions(columns: try invocation.options[.columns], keepsCells: invocation.options[.join])
    let feedPath = invocation.options[.feed]
    guard feedPath.flatMap(URL.init(webAddress:)) == nil else {
      throw UsageError("a query never uses the network; download the feed and give the file")
    }
    try Destination(invocation, inputPath: feedPath).write { responder in
      if let feedPath {
        try responder.nearEachPlace(inFeed: feedPath, options: reading)
      } else {
        try responder.near(place)
      }
    }
    return .done
  }
}

import Foundation
import PlacesDB
import PlacesFormats

extension Command {
  static let near = Command(
    name: "near", operands: "[PLACE]", summary: "List the top articles around a place",
    details: """
      \(Help.place) With none, it answers for each stored location.

        placesdb near Paris --sights
        placesdb near München --kind museum,castle
        placesdb near 52.35 4.83 --radius 10km
        placesdb near Rijksmuseum --radius 500m --sort distance
      """,
    options: QueryOptions.near + [
      Option(
        "feed", .path(placeholder: "FILE"),
        "Answer for each place in a file, which may be a list of names; - is standard input")
    ] + Destination.options
  ) { invocation in
    try invocation.allowOperands(or: "feed")
    let place = try invocation.place()

    let feedPath = invocation.options.text("feed")
    guard feedPath.flatMap(URL.init(webAddress:)) == nil else {
      throw UsageError("a query never uses the network; download the feed and give the file")
    }
    try Destination(invocation, inputPath: feedPath).write { responder in
      if let feedPath { try responder.nearEachPlace(inFeed: feedPath) } else { try responder.near(place) }
    }
    return .done
  }
}

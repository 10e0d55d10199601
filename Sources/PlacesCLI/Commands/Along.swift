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
    options: QueryOptions.along + Destination.options
  ) { invocation in
    let path = try invocation.requiredPhrase("the route's FILE")

    try Destination(invocation, inputPath: path).write { responder in
      try responder.along(Route(GeoDocument(path: path)), named: routeName(path))
    }
    return .done
  }

  static func routeName(_ path: String) -> String {
    path == "-" ? "the route" : URL(fileURLWithPath: path).lastPathComponent
  }
}

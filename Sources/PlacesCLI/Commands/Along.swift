import Foundation
import PlacesDB
import PlacesInput
import PlacesService

extension Command {
  static let along = Command(
    name: "along", operands: "FILE | --via PLACE --via PLACE", summary: "List the top articles along a route",
    details: """
      FILE is GPX, TCX, KML, KMZ, GeoJSON or WKT; - is standard input. Gaps between track segments are not part of the route.

        placesdb along hike.gpx --radius 2km --sort route --output hike.html
        placesdb along --via Paris --via Dijon --via Lyon --every 20km --sights
      """, takesFiles: true,
    options: QueryOptions.along + Destination.options
  ) { invocation in
    try invocation.allowOperands(or: .via)
    if let itinerary = try invocation.options[.via] {
      try Destination(invocation).write { try $0.along(itinerary) }
      return .done
    }
    let path = try invocation.requiredPhrase("the route's FILE")
    guard invocation.operands.count == 1 || FileManager.default.fileExists(atPath: path) else {
      throw UsageError("there is no file '\(path)'; for a route of places, put --via before each")
    }
    try Destination(invocation, inputPath: path).write { responder in
      try responder.along(
        GeoDocument(path: path, options: .route), named: DrawnArea.name(ofFile: path, holding: "the route"))
    }
    return .done
  }
}

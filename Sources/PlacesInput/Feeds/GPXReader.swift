import PlacesCommon
import PlacesDB
import PlacesParsing

/// Reads GPX: waypoints, tracks, and routes with the points that Garmin shapes them by.
struct GPXReader: XMLReceiver {
  private let reader: GeoReader
  /// Those of the open waypoint.
  private var properties: [Property] = []

  init(for reader: GeoReader) { self.reader = reader }

  mutating func open(_ element: XMLElementInfo, path: [XMLElementInfo]) throws {
    switch element.name {
    case "wpt": properties = []
    case "trkpt": try reader.addRoutePoint(line: element.line) { try Self.position(of: element) }
    case "rtept", "rpt": try reader.addRoutePoint(line: element.line, to: .plan) { try Self.position(of: element) }
    case "link" where path.last?.name == "wpt":
      properties.append(Property(name: "link", value: .text(element.attributes["href"] ?? "")))
    default: break
    }
  }

  mutating func close(_ element: XMLElementInfo, text: String, path: [XMLElementInfo]) throws {
    switch element.name {
    case "trkseg", "trk", "rte":
      try reader.endSegment()
    case "wpt":
      try reader.beginEntry { properties }
      let name = properties.first { $0.name == "name" }?.value.text
      try reader.addLocation(line: element.line, name: name) { try Self.position(of: element) }
      try reader.addWaypointDetails(properties)
    case "ele" where path.last?.name == "trkpt": try reader.addElevation(text)
    case "ele" where path.last?.name == "rtept": try reader.addElevation(text, to: .plan)
    default:
      let isOwn = path.last?.name == "wpt" || path.count > 2 && path[1].name == "wpt" && path[2].name == "extensions"
      if isOwn, !text.allSatisfy(\.isWhitespace) { properties.append(Property(name: element.name, value: .text(text))) }
    }
  }

  private static func position(of element: XMLElementInfo) throws -> Coordinate {
    try CoordinateText.coordinate(latitude: element.attributes["lat"], longitude: element.attributes["lon"])
  }
}

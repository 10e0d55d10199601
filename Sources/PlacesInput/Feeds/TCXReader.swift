import PlacesCommon
import PlacesDB
import PlacesParsing

/// Reads Garmin's Training Center XML: the tracks of courses and activities, and course points.
struct TCXReader: XMLReceiver {
  private let reader: GeoReader
  /// The texts inside the open point, by element.
  private var values: [String: String] = [:]
  private var properties: [Property] = []
  private var lastClosed = ""

  init(for reader: GeoReader) { self.reader = reader }

  mutating func open(_ element: XMLElementInfo, path: [XMLElementInfo]) throws {
    // A second track in a lap follows a pause, while the next lap follows at once.
    if element.name == "Track", lastClosed == "Track" { try reader.endSegment() }
    guard element.name == "Trackpoint" || element.name == "CoursePoint" else { return }
    values = [:]
    properties = []
  }

  mutating func close(_ element: XMLElementInfo, text: String, path: [XMLElementInfo]) throws {
    lastClosed = element.name
    switch element.name {
    // A point from a moment without a fix has no position.
    case "Position" where path.last?.name == "Trackpoint":
      try reader.addRoutePoint(line: element.line, position: position)
    case "AltitudeMeters" where path.last?.name == "Trackpoint":
      if values["LatitudeDegrees"] != nil { try reader.addElevation(text) }
    case "Activity", "Course":
      try reader.endSegment()
    case "CoursePoint":
      try reader.beginEntry { properties }
      try reader.addLocation(line: element.line, name: values["Name"], position: position)
      try reader.addWaypointDetails(properties)
    case "LatitudeDegrees", "LongitudeDegrees":
      values[element.name] = text
    case let name where path.last?.name == "CoursePoint" && name != "Position":
      values[name] = text
      properties.append(Property(name: name, value: .text(text)))
    default:
      break
    }
  }

  private func position() throws -> Coordinate {
    try CoordinateText.coordinate(latitude: values["LatitudeDegrees"], longitude: values["LongitudeDegrees"])
  }
}

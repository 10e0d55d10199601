import PlacesDB

/// Reads KML's points, lines, tracks and polygons.
struct KMLReader: XMLReceiver {
  /// A position as the file spells it.
  private struct Point {
    var latitude: String?
    var longitude: String?

    func coordinate() throws -> Coordinate { try CoordinateText.coordinate(latitude: latitude, longitude: longitude) }
  }

  private struct Placemark {
    var name: String?
    var properties: [Property] = []
    var points: [Point] = []
    var hasLine = false
    var hasPolygon = false
  }

  private let reader: GeoReader
  private var placemark = Placemark()
  /// Those of the open polygon. Some programs write several outer rings, or several holes in one element.
  private var outerRings: [[Point]] = []
  private var holes: [[Point]] = []

  init(for reader: GeoReader) { self.reader = reader }

  mutating func open(_ element: XMLElementInfo, path: [XMLElementInfo]) {
    if element.name == "Placemark" { placemark = Placemark() }
  }

  mutating func close(_ element: XMLElementInfo, text: String, path: [XMLElementInfo]) throws {
    let parent = path.last?.name
    switch element.name {
    case "name" where parent == "Placemark":
      placemark.name = text
      add(text, as: "name")
    case "description" where parent == "Placemark", "address" where parent == "Placemark":
      add(text, as: element.name)
    case "value" where parent == "Data": add(text, as: path.last?.attributes["name"])
    case "SimpleData": add(text, as: element.attributes["name"])
    case "coordinates" where parent == "Point":
      placemark.points.append(Self.points(in: text).first ?? Point())
    case "coordinates" where parent == "LineString":
      for point in Self.points(in: text) { try addRoutePoint(point, line: element.line) }
    case "coordinates" where parent == "LinearRing" && reader.readsPolygons:
      let isHole = path.contains { $0.name == "innerBoundaryIs" }
      if isHole { holes.append(Self.points(in: text)) } else { outerRings.append(Self.points(in: text)) }
    case "coord" where parent == "Track":
      let parts = text.words
      // KML leaves a track's position empty for a moment without a fix.
      guard !parts.isEmpty else { break }
      try addRoutePoint(Point(latitude: parts.dropFirst().first, longitude: parts.first), line: element.line)
    case "LineString", "Track": try reader.endSegment()
    case "Polygon": try closePolygon(line: element.line)
    case "LinearRing" where parent?.hasSuffix("BoundaryIs") != true: try closePolygon(line: element.line)
    case "Placemark": try closePlacemark(line: element.line)
    default: break
    }
  }

  private mutating func add(_ text: String, as name: String?) {
    placemark.properties.append(Property(name: name ?? "", value: .text(text)))
  }

  private mutating func addRoutePoint(_ point: Point, line: Int) throws {
    placemark.hasLine = true
    try reader.addRoutePoint(line: line, position: point.coordinate)
  }

  private mutating func closePolygon(line: Int) throws {
    placemark.hasPolygon = true
    for outer in outerRings.isEmpty ? [[]] : outerRings {
      try reader.addPolygon(line: line) {
        guard outerRings.count <= 1 || holes.isEmpty else {
          throw PlacesError(.invalidInput, "a polygon with holes has more than one outer ring")
        }
        return try ([outer] + holes).map { ring in
          try ring.map { try Vertex(latitude: $0.latitude, longitude: $0.longitude) }
        }
      }
    }
    outerRings = []
    holes = []
  }

  private func closePlacemark(line: Int) throws {
    try reader.beginEntry { placemark.properties }
    for point in placemark.points {
      try reader.addLocation(line: line, name: placemark.name, position: point.coordinate)
    }
    if placemark.points.isEmpty, !placemark.hasLine {
      try reader.skip(
        line: line, name: placemark.name, because: placemark.hasPolygon ? "a Polygon is not a point" : "it has no point"
      )
    }
  }

  /// KML's `lon,lat[,height]`, parted by white space. People also put spaces around the commas.
  private static func points(in text: String) -> [Point] {
    var tuples: [String] = []
    for word in text.utf8.split(whereSeparator: { $0 <= UInt8(ascii: " ") }).map(Substring.init) {
      if !tuples.isEmpty, word.utf8.first == UInt8(ascii: ",") || tuples.last?.utf8.last == UInt8(ascii: ",") {
        tuples[tuples.count - 1] += word
      } else {
        tuples.append(String(word))
      }
    }
    return tuples.map { tuple in
      let parts = tuple.utf8.split(separator: UInt8(ascii: ","), omittingEmptySubsequences: false).compactMap(
        String.init)
      // Four or more parts are decimal commas, which cannot be told from separators.
      guard parts.count <= 3 else { return Point(latitude: tuple, longitude: tuple) }
      return Point(latitude: parts.dropFirst().first, longitude: parts.first)
    }
  }
}

extension Vertex {
  init(latitude: String?, longitude: String?) throws {
    try self.init(
      latitude: CoordinateText.single(latitude, as: .latitude),
      longitude: CoordinateText.single(longitude, as: .longitude))
  }
}

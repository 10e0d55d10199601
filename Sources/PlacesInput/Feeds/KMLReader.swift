import PlacesCommon
import PlacesDB
import PlacesParsing

/// Reads KML's points, lines, tracks and polygons.
struct KMLReader: XMLReceiver {
  /// A position as the file spells it.
  private struct Point {
    var latitude: String?
    var longitude: String?
    var elevation: String?

    init(parts: [String] = []) {
      longitude = parts.first
      latitude = parts.dropFirst().first
      elevation = parts.dropFirst(2).first
    }

    func coordinate() throws -> Coordinate { try CoordinateText.coordinate(latitude: latitude, longitude: longitude) }
  }

  /// KML's `lon,lat[,height]`, parted by white space. People also put spaces around the commas.
  ///
  /// One element may hold a whole route, so its points are cut out only as they are asked for.
  private struct Points: Sequence, IteratorProtocol {
    private static let comma = UInt8(ascii: ",")

    private var unread: Substring.UTF8View

    init(in text: String) { unread = text[...].utf8.drop(while: Self.isSpace) }

    mutating func next() -> Point? {
      guard !unread.isEmpty else { return nil }
      var tuple: [UInt8] = []
      repeat {
        let word = unread.prefix { !Self.isSpace($0) }
        tuple += word
        unread = unread[word.endIndex...].drop(while: Self.isSpace)
      } while !unread.isEmpty && (tuple.last == Self.comma || unread.first == Self.comma)
      let parts = tuple.split(separator: Self.comma, maxSplits: 3, omittingEmptySubsequences: false).map {
        String(decoding: $0, as: UTF8.self)
      }
      guard parts.count > 3 else { return Point(parts: parts) }
      // Four or more parts are decimal commas, which cannot be told from separators.
      let whole = String(decoding: tuple, as: UTF8.self)
      return Point(parts: [whole, whole])
    }

    private static func isSpace(_ byte: UInt8) -> Bool { byte <= UInt8(ascii: " ") }
  }

  private struct Placemark {
    var name: String?
    var properties: [Property] = []
    var points: [Point] = []
    var hasLine = false
    var hasPolygon = false
  }

  private let reader: GeoReader
  private let keys = JSONKeys()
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
      var points = Points(in: text)
      placemark.points.append(points.next() ?? Point())
    case "coordinates" where parent == "LineString":
      for point in Points(in: text) { try addRoutePoint(point, line: element.line) }
    case "coordinates" where parent == "LinearRing" && reader.readsPolygons:
      let isHole = path.contains { $0.name == "innerBoundaryIs" }
      let ring = try Points(in: text).map { point in
        try reader.countPoint()
        return point
      }
      if isHole { holes.append(ring) } else { outerRings.append(ring) }
    case "coord" where parent == "Track":
      let parts = text.split(maxSplits: 2, whereSeparator: \.isWhitespace).map(String.init)
      // KML leaves a track's position empty for a moment without a fix.
      guard !parts.isEmpty else { break }
      try addRoutePoint(Point(parts: parts), line: element.line)
    case "LineString", "Track": try reader.endSegment()
    case "Polygon": try closePolygon(line: element.line)
    case "LinearRing" where parent?.hasSuffix("BoundaryIs") != true: try closePolygon(line: element.line)
    case "href" where path.dropLast().last?.name == "NetworkLink": try skipLink(to: text.trimmed, line: element.line)
    case "Placemark": try closePlacemark(line: element.line)
    default: break
    }
  }

  private mutating func add(_ text: String, as name: String?) {
    placemark.properties.append(Property(name: name ?? "", value: .text(text)))
  }

  /// A link within an archive leads to a file that is read anyway.
  private func skipLink(to target: String, line: Int) throws {
    guard target.contains("://") || !reader.isInArchive else { return }
    try reader.skip(
      line: line, name: nil, because: "it only points to another file, and a NetworkLink is not followed",
      remedy: .convert(.linkedKML(target)))
  }

  private mutating func addRoutePoint(_ point: Point, line: Int) throws {
    placemark.hasLine = true
    try reader.addRoutePoint(line: line, position: point.coordinate)
    try reader.addElevation(point.elevation)
  }

  private mutating func closePolygon(line: Int) throws {
    placemark.hasPolygon = true
    for outer in outerRings.isEmpty ? [[]] : outerRings {
      try reader.addPolygon(line: line) {
        guard outerRings.count <= 1 || holes.isEmpty else {
          throw PlacesError(.invalidInput, "a polygon with holes has more than one outer ring")
        }
        return try ([outer] + holes).map { ring in
          try ring.map { try NumberPair(latitude: $0.latitude, longitude: $0.longitude).vertex() }
        }
      }
    }
    outerRings = []
    holes = []
  }

  /// GDAL writes a table's columns as data, and may leave the placemark itself without a name.
  private var nameInData: String? {
    let filled = placemark.properties.prefix(Sample.maximumColumnCount).filter { $0.value.text?.isEmpty == false }
    return keys.name(in: filled.map { JSONEntry.Field(key: $0.name, text: $0.value.text ?? "") })
  }

  private func closePlacemark(line: Int) throws {
    try reader.beginEntry { placemark.properties }
    let name = placemark.name.flatMap { $0.isEmpty ? nil : $0 } ?? nameInData
    for point in placemark.points {
      try reader.addLocation(line: line, name: name, position: point.coordinate)
      try reader.addWaypointDetails(placemark.properties)
    }
    if placemark.points.isEmpty, !placemark.hasLine {
      try reader.skip(
        line: line, name: name, because: placemark.hasPolygon ? "a Polygon is not a point" : "it has no point"
      )
    }
  }
}

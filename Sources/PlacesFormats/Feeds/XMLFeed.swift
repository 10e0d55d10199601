import Foundation
import PlacesDB

#if canImport(FoundationXML)
  import FoundationXML
#endif

/// Reads GPX and KML.
final class XMLFeed: NSObject, XMLParserDelegate {
  /// A position as the file spells it.
  private struct Point {
    var latitude: String?
    var longitude: String?

    func coordinate() throws -> Coordinate { try CoordinateText.coordinate(latitude: latitude, longitude: longitude) }
  }

  /// A GPX waypoint or a KML placemark that is still open.
  private struct Entry {
    let line: Int
    var name: String?
    var points: [Point] = []
    var hasLine = false
  }

  private let reader: GeoReader
  private let firstLine: Int
  private var path: [String] = []
  private var text = ""
  private var entry: Entry?
  private var fault: (any Error)?
  private var isClosed = false

  private init(reader: GeoReader, firstLine: Int) {
    self.reader = reader
    self.firstLine = firstLine
  }

  static func read(_ bytes: UnsafeRawBufferPointer, firstLine: Int, for reader: GeoReader) throws {
    // Foundation's parser crashes on a name that is not UTF-8.
    try bytes.checkUTF8()
    // Neither format uses entities of its own, and they are how XML bombs are made.
    guard
      !bytes.indices.contains(where: { bytes[$0] == UInt8(ascii: "<") && bytes[$0...].starts(with: "<!ENTITY".utf8) })
    else {
      throw PlacesError(.invalidInput, "it declares XML entities, which are not read")
    }

    let feed = XMLFeed(reader: reader, firstLine: firstLine)
    let parser = XMLParser(stream: .borrowing(bytes))
    parser.delegate = feed
    parser.shouldResolveExternalEntities = false
    // `parse` can return true for a file that stops halfway.
    let isParsed = parser.parse() && parser.parserError == nil && feed.isClosed
    parser.delegate = nil
    if let fault = feed.fault { throw fault }
    guard isParsed else {
      throw PlacesError(.invalidInput, "the XML is malformed or ends too soon").at(line: feed.line(of: parser))
    }
  }

  func parser(
    _ parser: XMLParser, didStartElement element: String, namespaceURI: String?, qualifiedName: String?,
    attributes: [String: String]
  ) {
    let name = String(element.split(separator: ":").last ?? "")
    stopping(parser) { try open(name, attributes: attributes, line: line(of: parser)) }
  }

  func parser(_ parser: XMLParser, foundCharacters characters: String) { add(characters, parser) }

  func parser(_ parser: XMLParser, foundCDATA block: Data) { add(String(decoding: block, as: UTF8.self), parser) }

  func parser(_ parser: XMLParser, didEndElement element: String, namespaceURI: String?, qualifiedName: String?) {
    stopping(parser) { try closeElement(line: line(of: parser)) }
  }

  private func add(_ characters: String, _ parser: XMLParser) {
    text += characters
    if text.utf8.count > Feed.greatestByteCount { stopping(parser) { throw PlacesError.entryTooLarge } }
  }

  /// A delegate cannot throw, so its first error is kept.
  private func stopping(_ parser: XMLParser, onErrorIn step: () throws -> Void) {
    guard fault == nil else { return }
    do {
      try step()
      text = ""
    } catch {
      fault = error
      parser.abortParsing()
    }
  }

  private func open(_ name: String, attributes: [String: String], line: Int) throws {
    path.append(name)
    guard path.count > 1 || name == "gpx" || name == "kml" else {
      throw PlacesError(.invalidInput, "it is <\(name.prefix(30))>, not GPX or KML")
    }
    guard path.count <= GeoReader.greatestDepth else { throw PlacesError.tooDeep.at(line: line) }
    let point = Point(latitude: attributes["lat"], longitude: attributes["lon"])
    switch name {
    case "wpt": entry = Entry(line: line, points: [point])
    case "Placemark": entry = Entry(line: line)
    case "trkpt", "rtept": try addRoutePoint(point, line: line)
    default: break
    }
  }

  private func closeElement(line: Int) throws {
    let name = path.popLast()
    let parent = path.last
    switch name {
    case "name" where parent == "wpt" || parent == "Placemark":
      entry?.name = text
    case "coordinates" where parent == "Point":
      entry?.points.append(points(in: text).first ?? Point())
    case "coordinates" where parent == "LineString":
      for point in points(in: text) { try addRoutePoint(point, line: line) }
    case "coord" where parent == "Track":
      let parts = text.split(whereSeparator: \.isWhitespace).map(String.init)
      // KML leaves a track's position empty for a moment without a fix.
      if !parts.isEmpty {
        try addRoutePoint(Point(latitude: parts.dropFirst().first, longitude: parts.first), line: line)
      }
    case "trkseg", "trk", "rte", "LineString", "Track":
      try reader.endSegment()
    case "wpt", "Placemark":
      try closeEntry()
    default:
      isClosed = parent == nil
    }
  }

  private func closeEntry() throws {
    guard let entry else { return }
    self.entry = nil
    for point in entry.points { try reader.addLocation(line: entry.line, name: entry.name, position: point.coordinate) }
    if entry.points.isEmpty, !entry.hasLine {
      try reader.skip(line: entry.line, name: entry.name, because: "it has no point")
    }
  }

  private func addRoutePoint(_ point: Point, line: Int) throws {
    entry?.hasLine = true
    try reader.addRoutePoint(line: line, position: point.coordinate)
  }

  /// KML's `lon,lat[,height]`, parted by white space. People also put spaces around the commas.
  private func points(in text: String) -> [Point] {
    var tuples: [String] = []
    for word in text.utf8.split(whereSeparator: { $0 <= UInt8(ascii: " ") }).map(Substring.init) {
      if !tuples.isEmpty, word.first == "," || tuples.last?.last == "," {
        tuples[tuples.count - 1] += word
      } else {
        tuples.append(String(word))
      }
    }
    return tuples.map { tuple in
      let parts = tuple.split(separator: ",", omittingEmptySubsequences: false).map(String.init)
      // Four or more parts are decimal commas, which cannot be told from separators.
      guard parts.count <= 3 else { return Point(latitude: tuple, longitude: tuple) }
      return Point(latitude: parts.dropFirst().first, longitude: parts.first)
    }
  }

  private func line(of parser: XMLParser) -> Int { parser.lineNumber + firstLine - 1 }
}

import Foundation
import PlacesDB

#if canImport(FoundationXML)
  import FoundationXML
#endif

/// Reads GPX and KML.
final class XMLFeed: NSObject, XMLParserDelegate {
  /// A GPX waypoint or a KML placemark that is still open.
  private struct Entry {
    let line: Int
    var name: String?
    var points: [(latitude: String?, longitude: String?)] = []
    var hasLine = false
  }

  private var document = GeoDocument(name: "")
  private let firstLine: Int
  private var path: [String] = []
  private var text = ""
  private var entry: Entry?
  private var fault: PlacesError?
  private var isClosed = false

  private init(firstLine: Int) { self.firstLine = firstLine }

  static func read(_ bytes: ArraySlice<UInt8>, firstLine: Int, into document: inout GeoDocument) throws {
    // Foundation's parser crashes on a name that is not UTF-8.
    _ = try String(utf8: bytes)
    let data = Data(bytes)
    // Neither format uses entities of its own, and they are how XML bombs are made.
    guard data.range(of: Data("<!ENTITY".utf8)) == nil else {
      throw PlacesError(.invalidInput, "it declares XML entities, which are not read")
    }
    let feed = XMLFeed(firstLine: firstLine)
    let parser = XMLParser(stream: InputStream(data: data))
    swap(&feed.document, &document)
    defer { swap(&feed.document, &document) }
    parser.delegate = feed
    parser.shouldResolveExternalEntities = false
    // `parse` can return true for a file that stops halfway.
    let isParsed = parser.parse() && parser.parserError == nil && feed.isClosed
    if let fault = feed.fault { throw fault }
    guard isParsed else {
      throw PlacesError(.invalidInput, "line \(feed.line(of: parser)): the XML is malformed or ends too soon")
    }
  }

  func parser(
    _ parser: XMLParser, didStartElement element: String, namespaceURI: String?, qualifiedName: String?,
    attributes: [String: String]
  ) {
    let name = String(element.split(separator: ":").last ?? "")
    path.append(name)
    text = ""
    if path.count == 1, name != "gpx", name != "kml" {
      fault = PlacesError(.invalidInput, "it is <\(name.prefix(30))>, not GPX or KML")
    } else if path.count > GeoDocument.greatestDepth {
      fault = PlacesError(
        .limitExceeded, "line \(line(of: parser)) nests deeper than \(GeoDocument.greatestDepth) levels")
    }
    guard fault == nil else { return parser.abortParsing() }
    switch name {
    case "wpt": entry = Entry(line: line(of: parser), points: [(attributes["lat"], attributes["lon"])])
    case "Placemark": entry = Entry(line: line(of: parser))
    case "trkpt", "rtept": addRoutePoint((attributes["lat"], attributes["lon"]), parser)
    default: break
    }
  }

  func parser(_ parser: XMLParser, foundCharacters characters: String) { text += characters }

  func parser(_ parser: XMLParser, foundCDATA block: Data) { text += String(decoding: block, as: UTF8.self) }

  func parser(_ parser: XMLParser, didEndElement element: String, namespaceURI: String?, qualifiedName: String?) {
    switch (path.popLast(), path.last) {
    case ("name", "wpt"), ("name", "Placemark"):
      entry?.name = text
    case ("coordinates", "Point"):
      entry?.points.append(tuples(in: text).first ?? (nil, nil))
    case ("coordinates", "LineString"):
      for point in tuples(in: text) { addRoutePoint(point, parser) }
    case ("coord", "Track"):
      let parts = text.split(whereSeparator: \.isWhitespace).map(String.init)
      // KML leaves a track's position empty for a moment without a fix.
      if !parts.isEmpty { addRoutePoint((parts.dropFirst().first, parts.first), parser) }
    case ("trkseg", _), ("trk", _), ("rte", _), ("LineString", _), ("Track", _):
      document.endSegment()
    case ("wpt", _), ("Placemark", _):
      closeEntry()
    case (_, nil):
      isClosed = true
    default:
      break
    }
    text = ""
  }

  private func closeEntry() {
    guard let entry else { return }
    for point in entry.points {
      document.addLocation(line: entry.line, name: entry.name) {
        try CoordinateText.coordinate(latitude: point.latitude, longitude: point.longitude)
      }
    }
    if entry.points.isEmpty, !entry.hasLine {
      document.skip(line: entry.line, name: entry.name, because: "it has no point")
    }
    self.entry = nil
  }

  private func addRoutePoint(_ point: (latitude: String?, longitude: String?), _ parser: XMLParser) {
    entry?.hasLine = true
    document.addRoutePoint(line: line(of: parser)) {
      try CoordinateText.coordinate(latitude: point.latitude, longitude: point.longitude)
    }
  }

  /// KML's `lon,lat[,height]`, parted by white space. People also put spaces around the commas.
  private func tuples(in text: String) -> [(latitude: String?, longitude: String?)] {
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
      return parts.count > 3 ? (tuple, tuple) : (parts.dropFirst().first, parts.first)
    }
  }

  private func line(of parser: XMLParser) -> Int { parser.lineNumber + firstLine - 1 }
}

import Foundation
import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesIngest
import PlacesInput
import PlacesParsing
import PlacesService
import PlacesStreets

/// Every parser of untrusted bytes, for the seeded tests and for libFuzzer. Each may throw, and none may crash.
package enum Parser: String, CaseIterable, Sendable {
  case place, distance, text, feed, table, archive, dump, link, polygon, join, columns, json, wkt, tiles

  /// Returns whether the input was accepted, and stops the process if a result breaks its type's promise.
  @discardableResult
  package func parse(_ bytes: [UInt8]) -> Bool {
    let text = String(decoding: bytes, as: UTF8.self)
    do {
      switch self {
      case .place, .link:
        _ = try? BoundingBox(parsing: text)
        if let location = try Place(parsing: text).location { Self.checkRoundTrip(location) }
      case .distance:
        let meters = try Distance(parsing: text).meters
        precondition(meters.isFinite && meters >= 0)
      case .text:
        _ = try TextQuery(text)
        _ = (ArticleRecord.normalizedType(text), text.printable.wrapped(to: 20), text.fitted(to: 10))
      case .feed, .archive:
        _ = try? Route(data: Data(bytes))
        try Feed(data: Data(bytes)).locations.prefix(5).forEach(Self.checkRoundTrip)
      case .json:
        try Self.checkRewriting(in: bytes)
      case .polygon, .wkt:
        _ = try? Route(data: Data(bytes))
        let boundary = try Boundary(data: Data(bytes))
        let area = Area.inside(boundary)
        precondition(area.contains(boundary.anchor) && boundary.bounds.contains(boundary.anchor))
        _ = (boundary.outlines, boundary.sketch, area.description)
      case .join:
        _ = try Feed(GeoDocument(bytes, name: "feed", options: ReadingOptions(allowsNames: true, keepsCells: true)))
      case .columns:
        // The first line names the columns of the rest.
        let names = bytes.prefix { $0 != UInt8(ascii: "\n") }
        let choice = try ColumnChoice(parsing: String(decoding: names, as: UTF8.self))
        let options = ReadingOptions(columns: choice, keepsCells: true)
        _ = try Feed(GeoDocument(Array(bytes[names.endIndex...]), name: "feed", options: options))
      case .table:
        var table = try ArticleTableReader(bytes, named: "table")
        while let record = try table.next() { precondition((0...13).contains(record.score)) }
      case .tiles:
        let archive = try PMTilesReader(BytesInMemory(bytes))
        _ = try (archive.tileSet.attribution, archive.bytes(of: MapTile(zoom: 1, column: 1, row: 0)))
        let cut = try StreetCut(from: archive, touching: [.world], zooms: 0...8)
        _ = try cut.fileByteCount()
        try cut.read(report: { _ in }, receive: { extent, bytes in precondition(extent.length == bytes.count) })
      case .dump:
        let whole = try? Self.rows(in: bytes, pieceSize: .max)
        let inPieces = try? Self.rows(in: bytes, pieceSize: 7)
        precondition(whole == inPieces, "the result depends on where the input is cut")
        return whole != nil
      }
      return true
    } catch {
      precondition(error is PlacesError)
      return false
    }
  }

  /// Whatever the reader accepts, the writer must turn into JSON that it accepts again, and then leaves as it is.
  private static func checkRewriting(in bytes: [UInt8]) throws {
    if let once = try? String(oneLineJSON: bytes) {
      precondition((try? String(oneLineJSON: Array(once.utf8))) == once)
    }
    _ = try Feed(GeoDocument(bytes, name: "feed", options: ReadingOptions(keepsCells: true)))
  }

  private static func checkRoundTrip(_ location: Location) {
    guard let again = try? Place(parsing: Location(coordinate: location.coordinate).appLink()).location else {
      preconditionFailure("\(location.coordinate) cannot be read back")
    }
    precondition(again.coordinate == location.coordinate)
  }

  private static func rows(in bytes: [UInt8], pieceSize: Int) throws -> [String] {
    var scanner = SQLDumpScanner(table: "page", columns: ["a"], optional: ["b"])
    var rest = bytes[...]
    var rows = [String]()
    while !rest.isEmpty {
      try scanner.scan(Array(rest.prefix(pieceSize))) {
        rows.append("\($0.integer(0) ?? 0) \($0.text(1) ?? "") \($0.digest(1) ?? 0)")
      }
      rest = rest.dropFirst(pieceSize)
    }
    try scanner.finish()
    return rows
  }
}

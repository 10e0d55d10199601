import Foundation
import PlacesDB
import PlacesFormats
import PlacesIngest

/// Every parser of untrusted bytes, for the seeded tests and for libFuzzer. Each may throw, and none may crash.
package enum Parser: String, CaseIterable, Sendable {
  case place, distance, text, feed, table, archive, dump

  /// Returns whether the input was accepted, and stops the process if a result breaks its type's promise.
  @discardableResult
  package func parse(_ bytes: [UInt8]) -> Bool {
    let text = String(decoding: bytes, as: UTF8.self)
    do {
      switch self {
      case .place:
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
      case .table:
        var table = try ArticleTableReader(bytes, named: "table")
        while let record = try table.next() { precondition((0...13).contains(record.score)) }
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

  /// Valid inputs to start mutating from.
  package var seeds: [[UInt8]] {
    let texts: [String] =
      switch self {
      case .place:
        [
          "52.35, 4.83", "N 45° 25.495' W 075° 41.740'", "51°28′40.1″N 0°0′5.3″W", "38,79 -9,79", "4.7,52.3,5,52.4",
          "geo:0,0?q=52.35,4.83(Home)", "wikipedia://places?lat=52.35&lon=4.83&title=A%26B",
          "wikipedia://places?WMFArticleURL=https://en.wikipedia.org/wiki/Artis",
          "https://www.google.com/maps/place/A/@52.3,4.8,17z/data=!3d52.36!4d4.88", "https://osm.org/#map=9/52.3/4.8",
        ]
      case .distance: ["500m", "1.5 km", "0,5 miles"]
      case .text: ["St. Paul's 東京 Łódź", "city(334,000"]
      case .feed: Self.feeds
      case .table: ["page_id,title,lat,lon,links,popularity,wikidata\n1,\"A, \"\"B\"\"\",52.3,4.8,\"1,200\",1e-6,Q7\n"]
      case .archive: []
      case .dump:
        [
          "CREATE TABLE `page` (\n `a` int,\n `b` blob\n);\nINSERT INTO `page` VALUES (1,'x\\'y'),\n(-2,0x41),(NULL,_binary '');\n"
        ]
      }
    return self == .archive ? [Self.kmz] : texts.map { Array($0.utf8) }
  }

  private static let feeds = [
    #"{"locations": [{"name": "A", "lat": 52.35, "long": "4.83"}]}"#,
    #"{"features": [{"geometry": {"type": "Point", "coordinates": [4.8, 52.3]}, "properties": {"name": "A"}},"#
      + #"{"geometry": {"type": "MultiLineString", "coordinates": [[[4, 52], [5, 53]]]}}]}"#,
    #"<gpx><wpt lat="52.3" lon="4.8"><name>A</name></wpt><trk><trkseg><trkpt lat="1" lon="2"/></trkseg></trk></gpx>"#,
    "<kml><Placemark><name><![CDATA[A]]></name><Point><coordinates>4.8,52.3,0</coordinates></Point></Placemark></kml>",
    "My trip\nName;Lat;Lon\n\"A;B\";52,35;4° 49,8' E\n",
  ]

  /// A KMZ file whose second KML file has one placemark, "A" at 52.3, 4.8.
  package static let kmz = [UInt8](
    Data(
      base64Encoded: """
        UEsDBBQAAAAAAAAAIQDnFxzBGQAAABkAAAAHAAAAZG9jLmttbDxrbWw+PE5ldHdvcmtMaW5rLz48L2ttbD5QSwMEFAAAAAgAAAAh
        ABYjvAJHAAAAYgAAAAsAAABmaWxlcy9hLmttbLPJzs2xswnISUxOzU0syrazyUvMTbVztNEH0zYB+Zl5JXY2yfn5RSmZeYklqcV2
        JnoWOqZGesY2+siiNvpQpfpIZumDDAcAUEsBAhQDFAAAAAAAAAAhAOcXHMEZAAAAGQAAAAcAAAAAAAAAAAAAAIABAAAAAGRvYy5r
        bWxQSwECFAMUAAAACAAAACEAFiO8AkcAAABiAAAACwAAAAAAAAAAAAAAgAE+AAAAZmlsZXMvYS5rbWxQSwUGAAAAAAIAAgBuAAAA
        rgAAAAAA
        """, options: .ignoreUnknownCharacters) ?? Data())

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

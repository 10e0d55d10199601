import Foundation
import PlacesDB
import PlacesInput
import PlacesTestSupport
import Testing

struct FeedTests {
  let scratch = Scratch()

  private func feed(_ text: String) throws -> Feed { try Feed(data: Data(text.utf8)) }

  @Test(arguments: [
    #"{"locations": [{"name": "Café", "lat": 52.5, "long": 0}]}"#, #"[{"Name": "Café", "lat": "52.5", "lng": "0"}]"#,
    "\u{feff}" + #"[{"title": "Café", "latitude": 52.5, "longitude": 0}]"#,
    #"{"type": "Feature", "geometry": {"type": "Point", "coordinates": [0, 52.5, 9]}, "properties": {"name": "Café"}}"#,
    #"{"features": [{"geometry": {"type": "Point", "coordinates": [0, 52.5]}, "properties": {"location": {"name": "Café"}}}]}"#,
    #"<?xml version="1.0"?><gpx><metadata><name>Trip</name></metadata><wpt lat="52.5" lon="0"><name>Café</name></wpt></gpx>"#,
    "\n<k:kml xmlns:k='x'><k:Placemark><k:name><![CDATA[Café]]></k:name><k:Point><k:coordinates> 0, 52.5,0 </k:coordinates></k:Point></k:Placemark></k:kml>",
    "name,lat,lon\nCafé,52.5,0", "\u{feff}LON;Name;Latitude\r\n\r\n0;Café;52,5\r\n;;\r\n",
    "name\tlat\tlon\rCafé\t52.5\t0\r",
    "My trip, 2026\n\nName,Latitude (°),Longitude (°)\n\"Café\",\"52,5\",0\n", "name;lat;lon\nCafé;N 52° 30';0°0'E\n",
    "<gpx><wpt lat='52.5' lon='0'><name>Café</name><extensions><app:icon>hut</app:icon></extensions></wpt></gpx>",
    #"[{"shopName": "Café", "decimalLatitude": 52.5, "decimalLongitude": 0}]"#,
    #"[{"name": "Café", "latitudeE7": 525000000, "longitudeE7": 0}]"#,
    "WKT,name\n\"POINT (0 52.5)\",Café\n", "sep=;\nname;coordinates\n Café ;52.5, 0\n",
  ])
  func everyFormGivesTheSamePlace(text: String) throws {
    #expect(try feed(text).locations == [Location(name: "Café", coordinate: Coordinate(52.5, 0))])
    #expect(try feed(text).problems == [])
  }

  @Test func longNumbersKeepTheirDigits() throws {
    let text = #"[{"lat": 38.862748530612194, "lon": -77.090895999999987}]"#
    #expect(try feed(text).locations.map(\.coordinate) == [Coordinate(38.862748530612194, -77.090895999999987)])
  }

  @Test(arguments: [Parser.kmz, Parser.longKMZ]) func readsKMZ(bytes: [UInt8]) throws {
    #expect(try Feed(data: Data(bytes)).locations == [Location(name: "A", coordinate: Coordinate(52.3, 4.8))])
  }

  @Test(arguments: [
    "name,lat,lon\nGood,1,2\nBad,,2\n", "name,lat,lon\nGood,1,2\nBad,1,east\n", "name,lat,lon\nGood,1,2\nBad,1,5,2,5\n",
    "[\n{\"lat\": 1, \"lon\": 2},\n{\"lat\": null, \"lon\": 2}]",
    "[\n{\"lat\": 1, \"lon\": 2},\n{\"lat\": true, \"lon\": 2}]",
    "<gpx>\n<wpt lat='1' lon='2'/>\n<wpt lat='95' lon='2'/></gpx>",
    """
    {"features": [
    {"geometry": {"type": "Point", "coordinates": [2, 1]}},
    {"geometry": {"type": "Point", "coordinates": [0, 0]}, "properties": {"Comment": "No location information is available"}}]}
    """,
  ])
  func badEntryIsReportedWithItsLine(text: String) throws {
    #expect(try feed(text).locations.map(\.coordinate) == [Coordinate(1, 2)])
    #expect(try feed(text).problems.map(\.line) == [3])
  }

  @Test(
    arguments: [
      ("name;9,38;48,72\n", "either order"), ("", "empty"), ("// Trip\n[]", "remove the lines"),
      ("lat,lon,LAT\n1,2,3", "could be in"),
      ("[{\"lat\": 1,", "ends too soon"),
      ("<gpx><wpt lat='1' lon='2'/>", "line 1: the XML is not valid: Premature end of data"),
      ("<gpx>\n<wpt>\n</gpx>", "line 3: the XML is not valid: Opening and ending tag mismatch: wpt"),
      ("\n\n<gpx>&nbsp;</gpx>", "line 3: the XML is not valid: Entity 'nbsp' not defined"),
      ("<html></html>", "not GPX, KML or TCX"), ("\u{e}\u{10}\0\0.PNG", "not text"),
      (#"{"crs": {"properties": {"name": "EPSG:27700"}}, "features": []}"#, "in EPSG:27700"),
      (#"{"type": "Polygon", "coordinates": []}"#, "polygons but no places"),
      ("<!DOCTYPE gpx [<!ENTITY a SYSTEM 'other.txt'>]><gpx>&a;</gpx>", "entities"),
      (String(repeating: "[", count: 5000), "nests deeper"),
      ("<kml>" + String(repeating: "<a>", count: 200), "nests deeper"),
    ] as [(String, String)])
  func unreadableFileSaysWhy(text: String, cause: String) {
    #expect(failure { try feed(text) }?.description.contains(cause) == true)
  }

  @Test(
    arguments: [String.Encoding.isoLatin1, .utf16],
    ["name,lat,lon\nCafé,1,2", "[{\"name\": \"Café\"}]"])
  func otherEncodingsAreNamedAndNotGuessed(encoding: String.Encoding, text: String) throws {
    let data = try #require(text.data(using: encoding))
    #expect(failure { try Feed(data: data) }?.description.contains("not UTF-8") == true)
  }

  @Test(arguments: zip([String.Encoding.isoLatin1, .windowsCP1252, .utf16], ["ISO-8859-1", "windows-1252", "UTF-16"]))
  func xmlIsReadInItsDeclaredEncoding(encoding: String.Encoding, name: String) throws {
    let document = "<gpx><wpt lat='1' lon='2'><name>Pré</name></wpt></gpx>"
    let data = try #require("<?xml version='1.0' encoding='\(name)'?>\(document)".data(using: encoding))
    #expect(try Feed(data: data).locations.map(\.name) == ["Pré"])
    let undeclared = try #require(document.data(using: .isoLatin1))
    #expect(failure { try Feed(data: undeclared) }?.description.contains("not proper UTF-8") == true)
  }

  @Test func takeoutPlaceWithoutAPositionIsFoundInItsLink() throws {
    let features = ["?q=41.89,12.49", "?cid=7"].map {
      #"{"geometry": {"type": "Point", "coordinates": [0, 0]}, "properties": {"google_maps_url": "http://maps.google.com/\#($0)"}}"#
    }
    let feed = try feed(#"{"features": [\#(features.joined(separator: ","))]}"#)
    #expect(feed.locations.map(\.coordinate) == [Coordinate(41.89, 12.49)] && feed.problems.count == 1)
  }

  @Test func compressedBombsAreRefused() throws {
    let member = try gzipped([String(repeating: "\n", count: 1 << 22)])
    try Data((0..<20).flatMap { _ in member }).write(to: scratch["bomb.gz"])
    #expect(failure { try Feed(contentsOf: scratch["bomb.gz"]) }?.code == .limitExceeded)
    var archive = Data(Parser.kmz)
    let entry = try #require(archive.range(of: Data([0x50, 0x4b, 1, 2])))
    archive[entry.lowerBound + 27] = 0x7f
    #expect(failure { try Feed(data: archive) }?.code == .limitExceeded)
  }

  @Test(arguments: [
    "<gpx><rte><rtept lat='9'/></rte><trk><trkseg><trkpt lat='1' lon='2'/><trkpt lat='3' lon='4'/></trkseg>"
      + "<trkseg><trkpt lat='5' lon='6'/></trkseg></trk></gpx>",
    "<gpx><rte><rtept lat='1' lon='2'><extensions><g:rpt lat='3' lon='4'/></extensions></rtept></rte>"
      + "<rte><rtept lat='5' lon='6'/></rte><trk><trkseg/></trk></gpx>",
    Parser.tcx,
    "<kml><LineString><coordinates>2,1,0\n4,3,0</coordinates></LineString><Track><coord>6 5 0</coord></Track></kml>",
    #"{"type": "MultiLineString", "coordinates": [[[2, 1], [4, 3]], [[6, 5]]]}"#,
    "name,geom\nA,\"MULTILINESTRING ((2 1, 4 3), (6 5))\"",
  ])
  func routeKeepsItsSegmentsApart(text: String) throws {
    #expect(try Route(data: Data(text.utf8)).segments == [[Coordinate(1, 2), Coordinate(3, 4)], [Coordinate(5, 6)]])
  }

  @Test func badPointSpoilsTheRoute() {
    let text = "<gpx><rte><rtept lat='1' lon='2'/>\n<rtept lat='3'/></rte></gpx>"
    #expect(failure { try Route(data: Data(text.utf8)) }?.description == "the route, line 2: the longitude is missing")
  }

  @Test(
    .enabled(if: SharedData.isPresent),
    arguments: [
      ("locations.json", "\"lat\""), ("bookmarks-amsterdam.kml", "<Point>"), ("bookmarks-copenhagen.kml", "<Point>"),
      ("dc-bars.geojson", "\"Point\""), ("track-and-waypoints.gpx", "<wpt"),
    ])
  func realFileGivesEveryEntry(name: String, marker: String) throws {
    let file = SharedData.url("feeds/" + name)
    #expect(
      try Feed(contentsOf: file).locations.count == String(contentsOf: file, encoding: .utf8).ranges(of: marker).count)
  }
}

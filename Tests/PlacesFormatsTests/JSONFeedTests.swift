import Foundation
import PlacesDB
import PlacesExport
import PlacesInput
import PlacesParsing
import PlacesService
import PlacesTestSupport
import Testing

struct JSONFeedTests {
  private static let place = #"{"name": "A", "lat": 1.5, "lon": 2}"#
  private static let point = #"{"type": "Point", "coordinates": [2, 1.5]}"#
  private static let feature = #"{"type": "Feature", "geometry": \#(point), "properties": {"name": "A", "n": NaN}}"#

  @Test(arguments: [
    place, feature, "\u{1e}\(feature)\n", #"{"lat": 9, "lng": 9, "tags": ["a"], "pins": [\#(place)]}"#,
    #"{"response": {"docs": [\#(place)], "facets": [{"count": 3}]}}"#, #"{"routes": [], "stops": [\#(place),],}"#,
    #"{"locations": [\#(place)], "others": [{"lat": 9, "lon": 9}]}"#,
    #"[{"name": "A", "location": {"lat": 1.5, "lng": 2}}]"#, #"[{"name": "A", "where": \#(point)}]"#,
    #"[{"name": "A", "geometry": {"location": {"lat": 1.5, "lng": 2}}}]"#,
    #"[{"lat": 1.5, "lon": 2, "tags": {"name": "\u0041"}, "owner": {"lat": 9, "lon": 9}}]"#,
    #"[{"name": "A", "type": "shop", "coordinates": "?", "geometry": "round", "lat": 1.5, "lon": 2}]"#,
    #"[{"name": "A", "lat": 1.5, "lon": 2, "geometry": {"type": "Polygon", "coordinates": []}}]"#,
    #"{"crs": {"properties": {"name": "WGS 84"}}, "features": [\#(feature)]}"#,
    "<kml><Placemark><ExtendedData><SchemaData><SimpleData name='stop_name'>A</SimpleData></SchemaData></ExtendedData>"
      + "<Point><coordinates>2,1.5</coordinates></Point></Placemark></kml>",
  ])
  func placeIsFoundWhereverItIs(text: String) throws {
    let feed = try Feed(text: text)
    #expect(feed.locations == [Location(name: "A", coordinate: Coordinate(1.5, 2))] && feed.problems == [])
  }

  @Test(arguments: [
    place, feature, #"{"origin": {"lat": 9, "lon": 9}, "articles": [\#(place)]}"#, "[\(place)]",
    #"{"name": "A", "lat": 1.5, "lon": 2, "doors": [{"lat": 9, "lon": 9}]}"#,
    #"{"type": "FeatureCollection", "features": [\#(feature)]}"#,
  ])
  func eachLineOfJSONLinesIsRead(line: String) throws {
    let text = String(repeating: line + "\r\n", count: 20_000)
    let scratch = Scratch()
    var streamed: [Coordinate?] = []
    let receiver = FeedReceiver(notify: { _ in }, receive: { streamed.append($0.location?.coordinate) })
    try FeedStream(options: ReadingOptions(), to: receiver).read(
      path: scratch.write("\u{feff}" + text, to: "lines").path)
    #expect(streamed == Array(repeating: Coordinate(1.5, 2), count: 20_000))
    #expect(try Feed(text: text).coordinates == streamed)
  }

  @Test func entryWithoutThePositionsKeysIsNotReadByOthers() throws {
    let feed = try Feed(text: #"[{"x": 3, "y": 4}, {"lat": 1, "lon": 2, "x": 3, "y": 4}, 7, {"lat": 0, "lon": 0}]"#)
    #expect(feed.coordinates == [Coordinate(1, 2)] && feed.problems.count == 3)
  }

  @Test func entriesMaySpellTheirKeysDifferently() throws {
    let feed = try Feed(text: #"[{"lat": 1, "long": 2}, {"lat": 3, "lon": 4}, {"Latitude": 5, "Longitude": 6}]"#)
    #expect(feed.coordinates == [Coordinate(1, 2), Coordinate(3, 4), Coordinate(5, 6)])
  }

  @Test func listBesideOnePlaceIsNamed() throws {
    let feed = try Feed(text: #"{"lat": 1, "lon": 2, "data": {"items": [{"Noord": 3.5, "Oost": 4.5}]}}"#)
    #expect(feed.coordinates == [Coordinate(1, 2)])
    #expect(feed.notices.first?.hasSuffix("read the top-level object as one place, and not 'data.items'.") == true)
  }

  @Test func placesFarDownAListAreFound() throws {
    let entries = Array(repeating: #"{"type": "way"}"#, count: 500) + Array(repeating: Self.place, count: 100)
    let feed = try Feed(text: #"{"elements": [\#(entries.joined(separator: ","))]}"#)
    #expect(feed.locations.count == 100 && feed.problems.count == 500)
  }

  @Test func escapesAreDecoded() throws {
    let feed = try Feed(text: #"[{"name": "\"\\\/\u00e9é\ud83d\ude00\ud83dx", "lat": 1, "lon": 2}]"#)
    #expect(feed.locations.map(\.name) == ["\"\\/éé😀\u{fffd}x"])
  }

  @Test(
    arguments: [
      ("[\n{\"lat\": 1 \"lon\": 2}]", "line 2: the JSON is not valid: it needs ',' or '}' before '\"lon\": 2}]'"),
      ("[{lat: 1}]", "a key in quotation marks"), ("[1.]", "a digit"), ("[01]", "',' or ']'"), ("[1, nul]", "a value"),
      (#"["\x"]"#, "an escape"), (#"["\u12"]"#, "four digits"), ("[\"a\n\"]", "a closing quotation mark"),
      ("[1, tr", "ends too soon"), ("[\"a", "ends too soon"), ("[,]", "a value"), (#"{"a": 1}"#, "its keys are 'a'"),
    ] as [(String, String)])
  func faultIsNamed(text: String, cause: String) {
    #expect(failure { try Feed(text: text) }?.description.contains(cause) == true)
  }
}

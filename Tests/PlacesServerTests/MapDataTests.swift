import Foundation
import PlacesDB
import PlacesServer
import PlacesTestSupport
import Testing

/// What the page is given. `PageTests` has what it makes of it.
struct MapDataTests {
  @Test func aScreenHasTheViewsPinsAndList() throws {
    let served = try Served()
    let area = "bbox=4.7,52.3,4.9,52.4&sights=1"
    let screen = try served.json("/map/screen?\(area)&cells=13&limit=7")
    let pins = try served.json("/v1/view?\(area)&pins=1&zoom=13").articles
    #expect(pins.elements.count > 7 && screen.pins.strings("title") == pins.strings("title"))
    #expect(screen.pins.elements.map(\.count) == pins.elements.map(\.count))
    #expect(try screen.articles.strings("title") == served.json("/v1/view?\(area)&limit=7").articles.strings("title"))
  }

  @Test func aFilterByKindNamesWhatItPassedOver() throws {
    let served = try Served([ArticleRecord(pageID: 1, title: "Aa", coordinate: Served.home)])
    let area = "bbox=4.7,52.3,4.9,52.4"
    #expect(try served.json("/map/screen?\(area)&sights=1").passed_over.strings("title") == ["Aa"])
    #expect(try served.json("/map/screen?\(area)").passed_over.elements.isEmpty)
    let messages = try served.json("/v1/view?\(area)&sights=1").notices.strings("message")
    #expect(messages.contains("The filter passed over 1 well-ranked article for having no kind:"))
  }

  @Test(arguments: [(9, 262, 168), (12, 2102, 1346), (0, 0, 0), (7, 127, 70), (7, 0, 70)])
  func groundIsFetchedExactlyWhereEveryWikiIs(zoom: Int, column: Int, row: Int) throws {
    let served = try Served()
    let english: [Area] = [
      .circle(around: Served.home, radius: Distance(kilometers: 5)),
      .corridor(along: try Route(segments: [[Served.home, Coordinate(52.5, 4.6)]]), radius: Distance(kilometers: 2)),
      .box(try BoundingBox(west: 179, south: -18, east: -179, north: -17)),
      .box(try BoundingBox(west: 20, south: 0, east: 60, north: 40)),
    ]
    let danish = Area.box(try BoundingBox(west: 4.8, south: -50, east: -179.5, north: 60))
    try served.database.cover(english)
    try served.database.cover([danish], language: "da")

    let tile = try MapTile(zoom: zoom, column: column, row: row)
    let steps = stride(from: 0.0, to: 1, by: 1.0 / 128)
    let corners: [SIMD2<Double>] = steps.flatMap { y in steps.map { SIMD2($0, y) } }
    let middles = corners.map { tile.bounds(from: $0, to: $0 + SIMD2(repeating: 1.0 / 128)).center }
    for languages in ["en", "en,da"] {
      let runs = try served.json("/map/ground?z=\(zoom)&x=\(column)&y=\(row)&lang=\(languages)").runs.elements
      let cells = runs.enumerated().flatMap { repeatElement($0 % 2 == 1, count: $1.int ?? 0) }
      let truth = middles.map { point in
        english.contains { $0.contains(point) } && (languages == "en" || danish.contains(point))
      }
      #expect(cells == truth && Set(truth).count == 2)
    }
  }

  @Test func searchPrefersWhatIsNearAndKeepsTheBestAnywhere() throws {
    var paris = ArticleRecord(pageID: 1, title: "Paris", coordinate: Coordinate(48.85, 2.35))
    paris.links = 90_000
    let cafes = (2...30).map { (id: Int) in
      ArticleRecord(pageID: id, title: "Café Paris \(id)", coordinate: Served.home)
    }
    let served = try Served([paris] + cafes)
    func find(_ text: String) throws -> JSONValue {
      try served.json("/map/find?lat=52.35&lon=4.83&q=" + text.percentEncoded())
    }
    #expect(try find("paris").articles[0].title.string == "Paris")
    let titles = try find("pari").articles.strings("title")
    #expect(titles.count == 8 && titles[0] == "Paris" && titles.dropFirst().allSatisfy { $0.hasPrefix("Café") })
    #expect(try find("Parsi").articles.strings("title").contains("Paris"))
    #expect(try find("https://en.wikipedia.org/wiki/Paris").articles.strings("title") == ["Paris"])
    #expect(try find("https://www.openstreetmap.org/#map=9/52.3/4.8").places[0].lat.double == 52.3)
    #expect(try find("151.2, -33.8").problem.string?.contains("swapped") == true)
  }

  @Test func aLongRouteIsDrawnWithFewerPointsAndBothEnds() throws {
    let served = try Served()
    let track = Synthetic.track(from: Coordinate(52.35, 4.7), meters: 20_000, pointCount: 30_001)
    let points: [[Double]] = track.map { [$0.longitude, $0.latitude] }
    let file = "{\"type\": \"LineString\", \"coordinates\": \(points)}"
    let answer = try served.client.send("POST", "/map/route?radius=2km", body: file).json
    let line = answer.route.lines[0].elements
    #expect(
      (10_000...20_001).contains(line.count) && line.last?[1].double == track.last?.longitude)
    let marks = answer.articles.elements.compactMap(\.along_m.double)
    #expect(marks.count > 10 && marks == marks.sorted())
  }

  private func tileFile(in scratch: Scratch, holding image: [UInt8]) throws -> String {
    try scratch.tileFile(
      [(MapTile(zoom: 10, column: 4, row: 2), image)], attribution: #"<a href="x">&copy; Surveyors</a>"#)
  }

  @Test func streetsComeFromAFileWithItsAttribution() throws {
    let scratch = Scratch()
    let served = try Served {
      $0.streets = try StreetTiles(tileFile(in: scratch, holding: Array(FakeWiki.picture)), attribution: nil)
    }
    let tile = try served.client.get("/map/streets?z=10&x=4&y=2")
    #expect(tile.body == Array(FakeWiki.picture) && tile.headers["content-type"] == "image/png")
    #expect(try served.client.get("/map/streets?z=10&x=4&y=1021").status == 204)
    let hasDots = try ["z=10&x=4&y=2", "z=13&x=33&y=17", "z=14&x=66&y=34", "z=10&x=5&y=2"].map {
      try served.json("/map/ground?" + $0).dots != .null
    }
    #expect(hasDots == [false, false, true, true])
    #expect(try served.json("/map/settings").streets.attribution.string == "© Surveyors")
  }

  @Test func onlyATileServerIsAddedToThePagesPolicy() throws {
    let served = try Served {
      $0.streets = try StreetTiles("https://{s}.tiles.invalid:8443/{z}/{x}/{y}.png?key=1", attribution: "A")
    }
    let policy = try served.client.get("/").headers["content-security-policy"]
    #expect(policy?.contains("img-src 'self' data: https://*.tiles.invalid:8443;") == true)
  }

  @Test func unusableTilesAreRefusedWithTheCause() throws {
    let scratch = Scratch()
    let sources = [
      try tileFile(in: scratch, holding: [1, 2, 3]): "neither Mapbox Vector Tiles",
      try scratch.write("text", to: "a.txt").path: "nor an MBTiles file", scratch["absent"].path: "No such file",
      try scratch.database().url.path: "nor an MBTiles file", "https://tiles.invalid/a.png": "not a tile address",
      "https://tiles.invalid/{z}/{x}/{y}.pbf": "only from a PMTiles",
      "https://a; script-src */{z}/{x}/{y}": "not a tile address",
      "https://tiles.invalid/{z}/{x}/{y}?{key}": "not a tile address",
    ]
    for (source, cause) in sources {
      #expect(failure { try StreetTiles(source, attribution: nil) }?.description.contains(cause) == true, "\(source)")
    }
  }
}

import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct WithinTests {
  private static let land = "/usr/share/magics/50m/ne_50m_land.shp"
  private static let rings = [0.07, 0.02].map { Synthetic.outline(around: Shell.home, degrees: $0, pointCount: 60) }

  let shell: Shell
  let borough: String

  init() throws {
    shell = try Shell(articleCount: 400)
    borough = #"{"type": "Polygon", "coordinates": \#(Self.rings.map { $0.map { [$0.x, $0.y] } })}"#
    try shell.scratch.write(borough, to: "borough.geojson")
  }

  @Test func polygonIsFetchedAskedPackedAndServed() throws {
    try shell.run("locations add 1 1")
    #expect(try shell.run("within @borough.geojson").errors.contains("placesdb ingest --within "))
    try shell.run("ingest --within @borough.geojson")
    let answer = try shell.answer("within @borough.geojson --limit all")
    #expect(answer.ids == shell.wiki.truth.top(.max, inside: [Self.rings]).map(\.pageID))
    #expect(answer.articles.count > 100 && answer.coverage == "full")
    #expect(try shell.run("locations").output.contains("borough.geojson"))

    shell.wiki.change { $0.calls = [] }
    try shell.run("ingest --within @borough.geojson")
    #expect(shell.wiki.calls.isEmpty)

    try shell.run("extract --within @borough.geojson --output @pack.db")
    #expect(try shell.answer("within @borough.geojson --limit all --db @pack.db") == answer)
    #expect(try shell.answer("view -180,-90,180,90 --limit all --db @pack.db").ids == answer.ids)
    #expect(try shell.answer("near 52.35 4.83 --radius 200m --db @pack.db").coverage == "none")

    let server = try RunningServer(in: shell)
    let posted = try server.client.send("POST", "/v1/within?pins=1&zoom=0&exact-counts=1", body: borough)
    #expect(
      try posted.text == shell.run("within - --pins --zoom 0 --exact-counts --format json", input: borough).output)
    #expect(posted.json.articles[0]["count"].int == answer.articles.count)
    #expect(try shell.answer("within @borough.geojson --pins --zoom 0").articles.map(\.count) == [99])
  }

  @Test func packIsCutAlongARoute() throws {
    try shell.scratch.write(WorkflowTests.hike, to: "hike.gpx")
    try shell.run("ingest")
    try shell.run("extract --along @hike.gpx --radius 2km --output @pack.db")
    let along = try shell.answer("along @hike.gpx --radius 2km --limit all").ids
    #expect(try along.count > 10 && shell.answer("view -180,-90,180,90 --limit all --db @pack.db").ids == along)
  }

  @Test func fileOfAnotherKindIsPointedToItsCommand() throws {
    try shell.run("ingest --sample")
    #expect(try shell.run("along @borough.geojson", status: 1).errors.contains("`within`"))
    #expect(try shell.run("near --feed @borough.geojson", status: 1).errors.contains("`within`"))
    #expect(try shell.run("within -", input: WorkflowTests.hike, status: 1).errors.contains("`along`"))
  }

  @Test(
    .enabled(if: isInstalled("ogr2ogr") && FileManager.default.fileExists(atPath: land)), arguments: ["geojson", "kml"])
  func agreesWithGDALOnNaturalEarthsLand(format: String) throws {
    var random = SeededRandom(seed: 11)
    let coasts = [
      Coordinate(-16.8, 180), Coordinate(66, -179), Coordinate(-78, 180), Coordinate(42, 50), Coordinate(-89, 0),
    ]
    let records = (1...1500).map { pageID in
      let anywhere = Coordinate(random.number(-90...90), random.number(-180...180))
      let position = random.chance(0.5) ? anywhere : random.point(near: random.pick(coasts), within: 300_000)
      return ArticleRecord(pageID: pageID, title: "\(pageID)", coordinate: position)
    }
    try shell.scratch.database(records)
    let clipped = try shell.output(
      ofScript: """
        ogr2ogr land.\(format) \(Self.land); placesdb view -180,-90,180,90 --limit all --output all.gpkg
        ogr2ogr -f CSV /vsistdout/ all.gpkg -select page_id,rank -clipsrc land.\(format) -lco STRING_QUOTING=IF_NEEDED
        """)
    let right = clipped.split(whereSeparator: \.isNewline).compactMap { Int($0.prefix { $0 != "," }) }
    #expect(try right.count > 400 && shell.answer("within @land.\(format) --limit all").ids == right)
  }
}

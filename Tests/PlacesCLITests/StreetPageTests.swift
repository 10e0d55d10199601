import Foundation
import PlacesCommon
import PlacesDB
import PlacesStreets
import PlacesTestSupport
import Testing

/// The served map as someone in the street uses it.
@Suite(.enabled(if: Browser.isAvailable), .serialized)
struct StreetPageTests {
  /// Whether any letter of a street's name lies on a pin or its label, and whether there are any letters.
  private static let namesAndPins = """
    const names = document.getElementById("street-names");
    const corner = names.getBoundingClientRect();
    const context = new OffscreenCanvas(corner.width, corner.height).getContext("2d");
    context.drawImage(names, 0, 0, corner.width, corner.height);
    const hasInk = ({ left, top, width, height }) =>
      context.getImageData(left - corner.left, top - corner.top, width, height).data.some((value) => value > 0);
    const boxes = [...document.querySelectorAll(".pin.is-full, .label[data-align]")].map((one) => one.getBoundingClientRect());
    return hasInk(corner) && boxes.length > 0 && !boxes.some(hasInk);
    """

  @Test func streetsAreSharpFollowTheThemeAndKeepTheirNamesOffThePins() throws {
    let shell = try Town.shell()
    let server = try RunningServer("--tiles @streets.mbtiles", in: shell)
    let browser = try Browser(width: 390, pixelRatio: 2)
    for zoom in [15, 19] {
      try browser.open(server.url + "#map=\(zoom)/52.35/4.83")
      #expect(try browser.streetsCome(toShow: "major-road", at: Coordinate(52.3501, 4.83)))
    }
    try browser.open(server.url + "#map=17/52.35/4.83")
    #expect(try browser.streetNamesCome(toInclude: "Long Street") && browser.streetNamesCome(toInclude: "Bent Lane"))
    #expect(try eventually { try browser.run(Self.namesAndPins) == .flag(true) })
    #expect(try browser.comesTrue("all('.vector-streets canvas').some((one) => one.width === 512)"))
    try browser.devTools(
      "Emulation.setEmulatedMedia", ["features": [["name": "prefers-color-scheme", "value": "dark"]]])
    #expect(try browser.streetsCome(toShow: "sea", at: Coordinate(52.3505, 4.8279)))
    #expect(try browser.texts("#attribution").joined().hasPrefix("Surveyors © OpenStreetMap"))
    #expect(try browser.faults(allowing: server.url) == [])
  }

  @Test func aDamagedTileIsLeftBlankAndTheOthersAreDrawn() throws {
    let shell = try Shell()
    try shell.run("ingest")
    let home = try MapTile(zoom: 13, holding: Shell.home)
    let good = try #require(Town.streets().first { $0.0.id == home.id }?.1)
    let plain = try GzipUnpacker.unpack(whole: good, limit: .max)
    let corners = [home.bounds(from: .zero, to: .zero).center, home.bounds(from: .one, to: .one).center]
    let scribble = StreetFeature(.area, in: "water", [:], points: (0..<20_000).map { corners[$0 % 2] })
    let damaged: [[UInt8]] = try [
      good.dropLast(20), plain.dropLast(3), [UInt8](repeating: 0, count: 40 << 20).gzipped(),
      [0x1a, 0xff, 0xff, 0xff, 0xff, 0x7f], [scribble].encoded(as: home),
      [StreetFeature(.line, in: "roads", ["kind": "path"], points: [Shell.home, Coordinate(0, 0)])].encoded(as: home),
    ]
    let others = try damaged.enumerated().map { (try MapTile(zoom: 13, column: $0, row: 0), $1) }
    _ = try shell.scratch.tileFile([(home, good)] + others)
    let server = try RunningServer("--tiles @streets.mbtiles", in: shell)
    let browser = try Browser()
    try browser.open(server.url + "#map=16/52.35/4.83")
    #expect(try browser.streetsCome(toShow: "sea", at: Coordinate(52.35, 4.826)))
    let statements = """
      const { tileAt } = await module("streets/tile-store.js");
      const { decodeTile } = await module("streets/vector-tile.js");
      const isBlank = await Promise.all(input.columns.map(async (x) => !(await tileAt(`map/streets?z=13&x=${x}&y=0`))));
      // No single wrong byte may hang the decoder, or have it fail in any way but its own.
      const failures = new Set();
      for (const [index, byte] of input.bytes.flatMap((_, at) => [0, 9, 127, 255].map((value) => [at, value]))) {
        try { decodeTile(Uint8Array.from(input.bytes).fill(byte, index, index + 1)); } catch (error) { failures.add(error.name); }
      }
      return { isBlank, failures: [...failures] };
      """
    let outcome = try browser.run(statements, input: ["columns": Array(damaged.indices), "bytes": plain])
    #expect(
      outcome.isBlank.elements == damaged.map { _ in .flag(true) } && outcome.failures == .array([.text("Error")]))
  }

  @Test(
    .enabled(if: SharedData.isPresent),
    arguments: [
      ("firenze-protomaps.pmtiles", "43.7700/11.2545", "Lungarno"),
      ("perth-protomaps.pmtiles", "-31.9480/115.8240", "Rokeby"),
      ("monaco-openmaptiles.mbtiles", "43.7365/7.4230", "Grimaldi"),
      ("monaco-shortbread.mbtiles", "43.7365/7.4230", "Grimaldi"),
    ])
  func realTilesOfEachSchemaHaveEverySortOfFeature(file: String, middle: String, street: String) throws {
    let shell = try Shell()
    try shell.run("ingest")
    let server = try RunningServer("--tiles " + SharedData.url("streets/" + file).path, in: shell)
    let browser = try Browser()
    try browser.open(server.url + "#map=16/" + middle)
    #expect(try browser.streetNamesCome(toInclude: street))
    let statements = """
      const { tileAt } = await module("streets/tile-store.js");
      const { x, y } = (await module("map.js")).map.project(input.split("/").map(Number), 14).divideBy(256).floor();
      const tiles = [-1, 0, 1].flatMap((a) => [-1, 0, 1].map((b) => tileAt(`map/streets?z=14&x=${x + a}&y=${y + b}`)));
      return (await Promise.all(tiles)).flatMap((tile) => [...(tile?.features.keys() ?? [])]);
      """
    let styles = Set(try browser.run(statements, input: middle).elements.compactMap(\.string))
    #expect(
      styles.isSuperset(of: ["water", "park", "building", "majorRoad", "mediumRoad", "minorRoad", "path", "rail"]))
  }

  @Test(arguments: [390, 1280]) func theBestTwentyHavePinsWhoseSizesFollowTheirRanks(width: Int) throws {
    let shell = try Town.shell()
    let server = try RunningServer(in: shell)
    let browser = try Browser(width: width)
    try browser.open(server.url + "#map=10/52.35/4.83&sights=0")
    #expect(try browser.comesTrue("all('#list .row').length === 50"))
    let sizes = try browser.evaluate(
      "all('#list .row-title').slice(0, 20).map((row) => all('.pin.is-full').find((pin) => pin.title === row.textContent)?.offsetWidth)"
    ).elements.compactMap(\.int)
    #expect(sizes.count == 20 && sizes == sizes.sorted(by: >) && Set(sizes).count > 10)
  }

  @Test func thePositionIsFollowedAndATapAsksAboutASpot() throws {
    let shell = try Town.shell()
    let server = try RunningServer(in: shell)
    let browser = try Browser(width: 390)
    func lists(around position: String) throws -> Bool {
      try browser.rowsCome(toBe: shell.answer("near \(position) --sort here --radius 50km").articles.map(\.title))
    }
    try browser.open(server.url + "#map=12/52.3/4.8&sights=0")
    try browser.stand(at: Coordinate(52.35, 4.8285))
    try browser.click("#here")
    #expect(try lists(around: "52.35 4.8285") && browser.texts("#list .way").first == "100 m E 2 min walk")
    try browser.stand(at: Coordinate(52.353, 4.83))
    #expect(try lists(around: "52.353 4.83") && browser.comesTrue("location.hash.includes('/52.353')"))

    // Whoever has panned away is left there.
    try browser.drag(from: SIMD2(60, 420), to: SIMD2(200, 340))
    #expect(try browser.comesTrue("!location.hash.includes('/52.3530') && !all('.is-following').length"))
    let panned = try browser.evaluate("location.hash")
    try browser.stand(at: Coordinate(52.354, 4.83))
    #expect(try lists(around: "52.354 4.83") && browser.evaluate("location.hash") == panned)

    try browser.tap(at: SIMD2(30, 180))
    #expect(try browser.comesTrue("all('.position.spot').length"))
    let spot = try browser.evaluate("new URLSearchParams(location.hash).get('spot')").string ?? ""
    #expect(try lists(around: spot) && browser.faults(allowing: server.url) == [])
  }

  @Test func aRouteKeepsItsWaypointsAndElevationsAndExportsAreNamed() throws {
    let shell = try Town.shell()
    try shell.run("import -", input: "title,lat,lon,links,description\nTownside,52.3502,4.83,9000000,City in Holland\n")
    let server = try RunningServer(in: shell)
    let browser = try Browser()
    try browser.open(server.url + "#map=15/52.35/4.83")
    #expect(try browser.comesTrue("all('#list .row').length"))
    #expect(
      try String(contentsOf: browser.export(as: "Townside.gpx"), encoding: .utf8).contains("<name>In Townside</name>"))
    try browser.type(shell.scratch["walk.gpx"].path, into: "#route-file")
    #expect(try eventually { try browser.texts(".route-mark") == ["Start", "End", "Coffee & cake"] })
    #expect(try browser.comesTrue("all('.route-arrow').length > 2"))
    let gpx = try String(contentsOf: browser.export(as: "walk.gpx"), encoding: .utf8)
    #expect(
      ["<ele>12</ele></trkpt>", "<ele>3.5</ele><name>Coffee &amp; cake</name><desc>Open at 9"].allSatisfy(gpx.contains))
  }
}

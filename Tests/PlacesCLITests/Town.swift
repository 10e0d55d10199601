import Foundation
import PlacesCommon
import PlacesDB
import PlacesStreets
import PlacesTestSupport
import Testing

/// An invented town around ``Shell/home``, with articles in two languages, streets and a walk.
enum Town {
  static let tower = "<img src=x onerror=alert(1)> Tower & \"Co\""
  static let walk = """
    <gpx><wpt lat="52.3495" lon="4.829"><ele>3.5</ele><name>Coffee &amp; cake</name><desc>Open at 9</desc></wpt>
    <trk><trkseg><trkpt lat="52.349" lon="4.826"><ele>1.5</ele></trkpt><trkpt lat="52.35" lon="4.83"><ele>12</ele></trkpt>
    <trkpt lat="52.352" lon="4.834"/></trkseg></trk></gpx>
    """

  /// A shell whose database has the town. `@streets.mbtiles` and `@walk.gpx` are in its folder.
  static func shell(articleCount: Int = 300) throws -> Shell {
    let shell = try Shell(articleCount: articleCount)
    shell.wiki.change { state in
      state.pages[0].title = tower
      state.pages[0].description = "Tower in the town"
      state.pages[0].coordinate = Shell.home
      state.pages[0].links = 1_000_000
      state.otherNames[2] = ["Österport"]
      state.pages[2].title = "Salem, Townside"
      state.pages[2].coordinate = Coordinate(52.351, 4.832)
      state.pages[3].title = "Salem"
      state.pages[3].coordinate = Coordinate(52.39, 4.87)
    }
    try shell.run("ingest --extracts --thumbnails --top 20")
    let danish = shell.wiki.truth.records.prefix(articleCount / 10).map { record in
      var record = record
      record.title = record.pageID == 1 ? "Tårnet" : "Dansk " + record.title
      return record
    }
    try shell.run("import - --lang da", input: danish.table)
    _ = try shell.scratch.tileFile(streets(), attribution: "<b>Surveyors</b>")
    try shell.scratch.write(walk, to: "walk.gpx")
    return shell
  }

  /// A lake west of the middle, and two streets that cross in it, in the Protomaps schema.
  static func streets() throws -> [(MapTile, [UInt8])] {
    let lake = [(52.3485, 4.824), (52.3485, 4.828), (52.3515, 4.828), (52.3515, 4.824)].map { Coordinate($0.0, $0.1) }
    let features = [
      StreetFeature(.area, in: "water", ["kind": "water"], points: lake),
      StreetFeature(
        .line, in: "roads", ["kind": "major_road", "name": "Long Street"],
        points: [Coordinate(52.34, 4.83), Coordinate(52.36, 4.83)]),
      StreetFeature(
        .line, in: "roads", ["kind": "minor_road", "name": "Bent Lane"],
        points: (0...20).map { Coordinate(52.349 + (Double($0) / 3).sine / 2500, 4.828 + Double($0) / 2500) }),
    ]
    let area = Area.circle(around: Shell.home, radius: Distance(kilometers: 3))
    return try TileSelection(touching: [area], zooms: 10...13).tiles.map {
      ($0, try features.encoded(as: $0).gzipped())
    }
  }
}

extension Browser {
  static let rows = "#list .row-title"

  /// Whether the streets have the theme's colour of that name at a position, as the worker has drawn them.
  func streetsCome(toShow color: String, at position: Coordinate) throws -> Bool {
    let statements = """
      const { map } = await module("map.js");
      if (!document.querySelector(".vector-streets")) return false;
      const corner = map.getContainer().getBoundingClientRect();
      const { x, y } = map.latLngToContainerPoint([input[0], input[1]]).add([corner.left, corner.top]);
      const context = new OffscreenCanvas(2, 1).getContext("2d");
      for (const tile of document.querySelectorAll(".vector-streets canvas")) {
        const box = tile.getBoundingClientRect();
        context.drawImage(tile, box.left - x, box.top - y, box.width, box.height);
      }
      context.fillStyle = getComputedStyle(document.body).getPropertyValue("--\(color)");
      context.fillRect(1, 0, 1, 1);
      const [drawn, wanted] = new Uint32Array(context.getImageData(0, 0, 2, 1).data.buffer);
      return drawn === wanted;
      """
    return try eventually { try run(statements, input: [position.latitude, position.longitude]) == .flag(true) }
  }

  func streetNamesCome(toInclude name: String) throws -> Bool {
    try comesTrue("all('#street-names')[0]?.ariaLabel?.includes('\(name)')")
  }

  func rowsCome(toBe titles: [String]) throws -> Bool { try eventually { try texts(Self.rows) == titles } }
}

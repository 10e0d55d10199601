import Foundation
import PlacesDB
import PlacesStreets
import PlacesTestSupport
import Testing

/// A small planet: every tile down to zoom 7, with its own name as its bytes. That is too many for a root directory.
struct Planet {
  static let lastZoom = 7
  static let tiles = (0..<21_845).compactMap(MapTile.init(id:))
  static let bytes = Result {
    let scratch = Scratch()
    let source = try openTileArchive(path: scratch.tileFile(tiles.map { ($0, content(of: $0)) }, attribution: "Ours"))
    try StreetCut(from: source, touching: [.world]).write(to: scratch["planet.pmtiles"]) { _ in }
    return try Data(contentsOf: scratch["planet.pmtiles"])
  }

  static func content(of tile: MapTile) -> [UInt8] {
    var random = SeededRandom(seed: tile.id)
    return [0x1a] + "\(tile.zoom)/\(tile.column)/\(tile.row)".utf8 + repeatElement(0, count: random.integer(below: 600))
  }
}

struct ArchiveTests {
  let scratch = Scratch()

  private func planet() throws -> any TileArchive {
    try Planet.bytes.get().write(to: scratch["planet.pmtiles"])
    return try openTileArchive(path: scratch["planet.pmtiles"].path)
  }

  /// The numbers are those of the format's specification.
  @Test(arguments: [
    [0, 0, 0, 0], [1, 0, 0, 1], [1, 0, 1, 2], [1, 1, 1, 3], [1, 1, 0, 4], [2, 0, 0, 5], [12, 3423, 1763, 19_078_479],
  ])
  func tilesAreNumberedAlongTheCurve(numbers: [Int]) throws {
    #expect(try MapTile(zoom: numbers[0], column: numbers[1], row: numbers[2]).id == numbers[3])
    #expect(MapTile(id: numbers[3]).map { [$0.zoom, $0.column, $0.row] } == Array(numbers.prefix(3)))
  }

  @Test func aFileWithLeavesHasEveryTile() throws {
    let archive = try planet()
    let leafBytes = try Planet.bytes.get()[48..<56]
    #expect(leafBytes.contains { $0 > 0 } && archive.tileSet.attribution == "Ours" && archive.tileSet.zooms == 0...7)
    #expect(try Planet.tiles.allSatisfy { try archive.bytes(of: $0) == Planet.content(of: $0) })
    #expect(try archive.bytes(of: MapTile(zoom: 8, column: 0, row: 0)) == nil)
  }

  @Test(arguments: 0..<5) func aCutHasTheTilesOfItsAreaAndFewOthers(shape: Int) throws {
    let area = try [
      Area.circle(around: Coordinate(48, 9), radius: Distance(kilometers: 900)),
      .circle(around: Coordinate(-17, 179), radius: Distance(kilometers: 700)),
      .box(BoundingBox(west: 170, south: 40, east: -160, north: 89)),
      .corridor(along: Route(segments: [[Coordinate(60, -10), Coordinate(0, 70)]]), radius: Distance(kilometers: 50)),
      .inside(Boundary(plane: [[[SIMD2(1, 1), SIMD2(50, 1), SIMD2(1, 50)]]])),
    ][shape]
    func isNear(_ tile: MapTile, margin: Double) -> Bool {
      let box = tile.bounds
      guard area.shape.depth(at: box.center) > -2 * box.reach else { return false }
      let steps = stride(from: 0, through: 1, by: 1.0 / 16)
      let points = steps.flatMap { x in steps.map { tile.bounds(from: SIMD2(x, $0), to: SIMD2(x, $0)).center } }
      return points.contains { margin == 0 ? area.contains($0) : area.shape.depth(at: $0) > -margin * box.reach }
    }
    let near = Planet.tiles.filter { isNear($0, margin: 0.3) }
    let mbTiles = try openTileArchive(path: scratch.tileFile(near.map { ($0, Planet.content(of: $0)) }))
    for source in try [planet(), mbTiles] {
      let cut = try StreetCut(from: source, touching: [area])
      try cut.write(to: scratch["cut.pmtiles"]) { _ in }
      let result = try openTileArchive(path: scratch["cut.pmtiles"].path)
      let kept = try near.filter { try result.bytes(of: $0) == Planet.content(of: $0) }
      #expect(try kept.count == cut.tileCount && Data(contentsOf: scratch["cut.pmtiles"]).count == cut.fileByteCount())
      #expect(Set(kept.map(\.id)).isSuperset(of: near.filter { isNear($0, margin: 0) }.map(\.id)))
    }
  }

  @Test func anAreaWithoutTilesAndAFileOfAnotherKindAreRefused() throws {
    let rome = Area.circle(around: Coordinate(41.9, 12.5), radius: Distance(kilometers: 5))
    #expect(failure { try StreetCut(from: SampleStreets(), touching: [rome]) }?.reason.contains("4.82") == true)
    let database = try scratch.database(Synthetic.articles(3))
    let cut = try StreetCut(from: SampleStreets(), touching: [.world])
    #expect(try failure { try cut.write(to: database.url) { _ in } }?.code == .conflict && database.check() == [])
  }

  @Test(arguments: [
    (7, 2, "version 2"), (97, 3, "Brotli"), (98, 4, "Zstandard"), (99, 6, "neither"), (63, 255, "offset"),
  ])
  func aHeaderThatCannotBeUsedIsNamed(offset: Int, value: UInt8, cause: String) throws {
    var bytes = [UInt8](try Planet.bytes.get())
    bytes[offset] = value
    #expect(failure { try PMTilesReader(BytesInMemory(bytes)) }?.reason.contains(cause) == true)
  }

  @Test func aDownloadThatWasCutShortIsRefusedAtOnce() throws {
    let bytes = [UInt8](try Planet.bytes.get())
    #expect(failure { try PMTilesReader(BytesInMemory(bytes.dropLast())) }?.reason.contains("truncated") == true)
  }

  @Test func anEndlessViewIsRefused() throws {
    let path = try scratch.tileFile([])
    try Connection(path: path, creating: false).execute(
      """
      DROP TABLE tiles;
      CREATE VIEW tiles (zoom_level, tile_column, tile_row, tile_data) AS
        WITH counter (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM counter) SELECT n, 0, 0, x'00' FROM counter
      """)
    #expect(failure { try openTileArchive(path: path) }?.reason.contains("recursive view") == true)
  }

  @Test(.enabled(if: SharedData.isPresent), arguments: ["firenze-protomaps.pmtiles", "monaco-shortbread.mbtiles"])
  func aRealArchiveIsCopiedTileForTile(name: String) throws {
    let source = try openTileArchive(path: SharedData.url("streets/" + name).path)
    let cut = try StreetCut(from: source, touching: [.world])
    try cut.write(to: scratch["copy.pmtiles"]) { _ in }
    let copy = try openTileArchive(path: scratch["copy.pmtiles"].path)
    let tiles = cut.entries.flatMap(\.ids).compactMap(MapTile.init(id:))
    #expect(tiles.count == (name.hasPrefix("firenze") ? 108 : 22) && copy.tileSet.isFromOpenStreetMap)
    #expect(try tiles.allSatisfy { try copy.bytes(of: $0) != nil && copy.bytes(of: $0) == source.bytes(of: $0) })
  }
}

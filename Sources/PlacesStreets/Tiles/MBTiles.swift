import Foundation
import PlacesCommon
import PlacesDB
import PlacesParsing

/// An SQLite file of tiles. An extent's offset is its tile's number.
final class MBTiles: TileArchive {
  let name: String
  let tileSet: TileSet
  private let connection: Locked<Connection>

  init(path: String) throws {
    func refusal(_ cause: String) -> PlacesError { PlacesError(.invalidInput, cause).at(file: path) }
    let connection = try Connection(path: path, creating: false)
    guard connection.holdsDatabase,
      try connection.integer("SELECT count(*) FROM sqlite_master WHERE name IN ('tiles', 'metadata')") == 2
    else { throw refusal("it is neither a PMTiles nor an MBTiles file") }
    try connection.execute("PRAGMA query_only = ON")
    connection.refuseRecursion()

    // The metadata need not state the zooms or the format, and may state them wrongly.
    let present = try MapTile.zooms.filter {
      try connection.integer("SELECT 1 FROM tiles WHERE zoom_level = ?", $0) != nil
    }
    let examples = try connection.rows("SELECT tile_data FROM tiles WHERE length(tile_data) > 0 LIMIT 20") {
      $0.bytes(0).map { Array($0.prefix(16)) } ?? []
    }
    guard let first = present.first, let last = present.last, !examples.isEmpty else {
      throw refusal("it has no tiles")
    }
    guard let format = examples.lazy.compactMap(TileSet.Format.init(of:)).first else {
      throw refusal("its tiles are neither Mapbox Vector Tiles, plain or with gzip, nor PNG, JPEG or WebP")
    }
    let pairs = try connection.rows("SELECT name, value FROM metadata") { ($0.text(0) ?? "", $0.text(1) ?? "") }
    let metadata = Dictionary(pairs) { first, _ in first }
    name = path
    tileSet = TileSet(
      format: format, isGzipped: examples.contains { $0.starts(with: GzipUnpacker.signature) }, zooms: first...last,
      bounds: metadata["bounds"].flatMap { try? BoundingBox(parsing: $0) }, metadata: try Self.json(of: metadata))
    self.connection = Locked(connection)
  }

  func bytes(of tile: MapTile) throws -> [UInt8]? {
    try connection.withLock { connection in
      try connection.rows(
        """
        SELECT tile_data FROM tiles
        WHERE zoom_level = ? AND tile_column = ? AND tile_row = ? AND length(tile_data) BETWEEN 1 AND ?
        """, tile.zoom, tile.column, Self.flipped(tile.row, zoom: tile.zoom), TileEntry.maximumLength
      ) { $0.bytes(0).map(Array.init) }.first ?? nil
    }
  }

  func entries(in selection: TileSelection) throws -> [TileEntry] {
    var entries: [TileEntry] = []
    for zoom in selection.zooms {
      for box in selection.boxes {
        try checkCancellation()
        entries += try self.entries(in: box, zoom: zoom).filter { !selection.parts(of: $0.ids).isEmpty }
        try TileEntry.check(count: entries.count)
      }
    }
    return entries.distinct(by: \.ids).sorted { $0.ids.lowerBound < $1.ids.lowerBound }
  }

  func read(_ extents: [TileEntry.Extent], receive: (TileEntry.Extent, ArraySlice<UInt8>) throws -> Void) throws {
    for extent in extents {
      try checkCancellation()
      guard let bytes = try MapTile(id: extent.offset).flatMap(bytes(of:)), bytes.count == extent.length else {
        throw PlacesError(.conflict, "it was changed while it was read").at(file: name)
      }
      try receive(extent, bytes[...])
    }
  }

  private func entries(in box: BoundingBox, zoom: Int) throws -> [TileEntry] {
    let northWest = try MapTile(zoom: zoom, holding: Coordinate(latitude: box.north, longitude: box.west))
    let southEast = try MapTile(zoom: zoom, holding: Coordinate(latitude: box.south, longitude: box.east))
    return try connection.withLock { connection in
      try connection.rows(
        """
        SELECT tile_column, tile_row, length(tile_data) FROM tiles
        WHERE zoom_level = ? AND tile_column BETWEEN ? AND ? AND tile_row BETWEEN ? AND ?
          AND length(tile_data) BETWEEN 1 AND ?
        LIMIT ?
        """, zoom, northWest.column, southEast.column, Self.flipped(southEast.row, zoom: zoom),
        Self.flipped(northWest.row, zoom: zoom), TileEntry.maximumLength, TileEntry.maximumCount + 1
      ) { row in
        let id = try MapTile(zoom: zoom, column: row.int(0) ?? 0, row: Self.flipped(row.int(1) ?? 0, zoom: zoom)).id
        return TileEntry(ids: id..<id + 1, extent: TileEntry.Extent(offset: id, length: row.int(2) ?? 0))
      }
    }
  }

  /// The file counts its rows from the south.
  private static func flipped(_ row: Int, zoom: Int) -> Int { (1 << zoom) - 1 - row }

  /// The table as one object, with the members of its row `json` at the top, where PMTiles has them.
  private static func json(of rows: [String: String]) throws -> [UInt8] {
    let nested = rows["json"].flatMap { try? JSONSerialization.jsonObject(with: Data($0.utf8)) as? [String: Any] }
    // These are in the header, and would be wrong for a cut.
    let dropped = ["json", "bounds", "center", "minzoom", "maxzoom", "scheme"]
    let members = (nested ?? [:]).merging(rows.filter { !dropped.contains($0.key) }) { _, own in own }
    return [UInt8](try JSONSerialization.data(withJSONObject: members, options: .sortedKeys))
  }
}

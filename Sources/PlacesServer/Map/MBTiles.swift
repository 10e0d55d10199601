import Foundation
import PlacesCommon
import PlacesDB

/// An SQLite file of raster tiles.
final class MBTiles: Sendable {
  let zooms: ClosedRange<Int>
  /// The credit for the tiles, as HTML.
  let attribution: String?
  private let connection: Locked<Connection>

  init(path: String) throws {
    func refusal(_ cause: String) -> PlacesError { PlacesError(.invalidInput, cause).at(file: path) }
    let connection = try Connection(path: path, creating: false)
    guard connection.holdsDatabase,
      try connection.integer("SELECT count(*) FROM sqlite_master WHERE name IN ('tiles', 'metadata')") == 2
    else { throw refusal("it is not an MBTiles file") }
    try connection.execute("PRAGMA query_only = ON")

    // The metadata need not state the zooms or the format, and may state them wrongly.
    let present = try MapTile.zooms.filter {
      try connection.integer("SELECT 1 FROM tiles WHERE zoom_level = ?", $0) != nil
    }
    guard let first = present.first, let last = present.last else { throw refusal("it has no tiles") }
    let example = try connection.rows("SELECT tile_data FROM tiles LIMIT 1") {
      Array($0.bytes(0) ?? .init(start: nil, count: 0))
    }
    guard example.first.flatMap(ImageType.mediaType) != nil else {
      throw refusal("its tiles are not pictures; vector tiles have to be rendered to PNG, JPEG or WebP first")
    }
    zooms = first...last
    attribution = try connection.rows("SELECT value FROM metadata WHERE name = 'attribution'") { $0.text(0) ?? "" }
      .first
    self.connection = Locked(connection)
  }

  /// The file counts its rows from the south.
  func image(of tile: MapTile) throws -> [UInt8]? {
    try connection.withLock { connection in
      try connection.rows(
        "SELECT tile_data FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?", tile.zoom, tile.column,
        (1 << tile.zoom) - 1 - tile.row
      ) { $0.bytes(0).map(Array.init) }.first ?? nil
    }
  }
}

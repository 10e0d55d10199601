import Foundation
import PlacesDB
import PlacesStreets

extension Scratch {
  /// Writes an MBTiles file, and returns its path.
  package func tileFile(
    _ tiles: [(MapTile, [UInt8])], attribution: String? = nil, named name: String = "streets.mbtiles"
  )
    throws -> String
  {
    let connection = try Connection(path: self[name].path, creating: true)
    try connection.execute(
      """
      CREATE TABLE metadata (name, value);
      CREATE TABLE tiles (zoom_level, tile_column, tile_row, tile_data, PRIMARY KEY (zoom_level, tile_column, tile_row))
      """)
    try connection.transaction {
      if let attribution { try connection.run("INSERT INTO metadata VALUES ('attribution', ?)", attribution) }
      for (tile, bytes) in tiles {
        try connection.run(
          "INSERT INTO tiles VALUES (?, ?, ?, ?)", tile.zoom, tile.column, (1 << tile.zoom) - 1 - tile.row, bytes)
      }
    }
    return self[name].path
  }
}

/// A PMTiles file in memory.
package struct BytesInMemory: ByteRanges {
  package let name = "tiles"
  private let bytes: [UInt8]

  package init(_ bytes: [UInt8]) { self.bytes = bytes }

  package func read(_ range: Range<Int>) -> [UInt8] { Array(bytes[range.clamped(to: bytes.indices)]) }
  package func checkUnchanged() {}
}

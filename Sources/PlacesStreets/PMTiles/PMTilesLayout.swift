import PlacesCommon
import PlacesDB

/// Where everything goes in a new PMTiles file. That is settled before any tile has been read.
struct PMTilesLayout {
  private static let firstLeafEntryCount = 4096

  /// All that comes before the tiles: the header, the root, the metadata and the leaves.
  let index: [UInt8]
  let byteCount: Int
  /// By a tile's extent in the archive that it comes from, its offset in the tiles' section.
  private var offsets: [TileEntry.Extent: Int] = [:]

  /// The entries must be in the order of their numbers. Those with one extent share their bytes here too.
  init(of sourceEntries: [TileEntry], tileSet: TileSet) throws {
    var entries: [TileEntry] = []
    var tileBytes = 0
    for var entry in sourceEntries {
      if offsets[entry.extent] == nil {
        offsets[entry.extent] = tileBytes
        tileBytes += entry.extent.length
      }
      entry.extent.offset = offsets[entry.extent] ?? 0
      entries.append(entry)
    }

    let (root, leaves) = try Self.directories(of: entries)
    let metadata = try tileSet.metadata.gzipped()
    var end = PMTilesHeader.byteCount
    func section(_ length: Int) -> TileEntry.Extent {
      defer { end += length }
      return TileEntry.Extent(offset: end, length: length)
    }
    let header = PMTilesHeader(
      root: section(root.count), metadata: section(metadata.count), leaves: section(leaves.count),
      tiles: section(tileBytes), tileCount: entries.map(\.ids.count).reduce(0, +), entryCount: entries.count,
      contentCount: offsets.count, isIndexGzipped: true, areTilesGzipped: tileSet.isGzipped, format: tileSet.format,
      zooms: tileSet.zooms, bounds: tileSet.bounds)
    index = header.bytes + root + metadata + leaves
    byteCount = end
  }

  func offsetInFile(of sourceExtent: TileEntry.Extent) -> Int { index.count + (offsets[sourceExtent] ?? 0) }

  /// The root has all entries if it then fits at the start of the file, and else leads to leaves that have them.
  private static func directories(of entries: [TileEntry]) throws -> (root: [UInt8], leaves: [UInt8]) {
    var root = entries
    var leaves: [UInt8] = []
    var leafEntryCount = firstLeafEntryCount
    while true {
      let packed = try PMTilesDirectory(root).bytes.gzipped()
      if PMTilesHeader.byteCount + packed.count <= PMTilesHeader.startByteCount { return (packed, leaves) }
      leaves = []
      root = try entries.batches(of: leafEntryCount).map { batch in
        let leaf = try PMTilesDirectory(batch).bytes.gzipped()
        defer { leaves += leaf }
        let first = batch[0].ids.lowerBound
        return TileEntry(ids: first..<first, extent: TileEntry.Extent(offset: leaves.count, length: leaf.count))
      }
      leafEntryCount *= 2
    }
  }
}

import PlacesCommon
import PlacesDB

/// A PMTiles file: a header, a tree of directories, and the tiles.
package final class PMTilesReader: TileArchive {
  private typealias Extent = TileEntry.Extent

  /// A directory, and the numbers that its parent has left to it.
  private struct Branch {
    let directory: PMTilesDirectory
    let ids: Range<Int>
  }

  /// The root and up to three levels of leaves. Real files have one.
  private static let maximumDepth = 4
  private static let maximumUnpackedBytes = 16 << 20
  private static let maximumKeptEntryCount = 1_000_000

  package let tileSet: TileSet
  private let file: any ByteRanges
  private let header: PMTilesHeader
  private let root: PMTilesDirectory
  private let keptLeaves = Locked<[Extent: PMTilesDirectory]>([:])

  package var name: String { file.name }

  package init(_ file: any ByteRanges) throws {
    self.file = file
    do {
      let start = try file.read(0..<PMTilesHeader.startByteCount)
      let header = try PMTilesHeader(reading: start)
      func part(_ extent: Extent) throws -> [UInt8] {
        let stored = extent.end <= start.count ? Array(start[extent.offset..<extent.end]) : try file.read(whole: extent)
        return try Self.unpack(stored[...], as: header)
      }
      self.header = header
      root = try PMTilesDirectory(reading: part(header.root))
      tileSet = TileSet(
        format: header.format, isGzipped: header.areTilesGzipped, zooms: header.zooms, bounds: header.bounds,
        metadata: header.metadata.length == 0 ? Array("{}".utf8) : try part(header.metadata))
      // A download that was cut short would otherwise show only as missing streets.
      if header.tiles.length > 0 { _ = try file.read(whole: Extent(offset: header.tiles.end - 1, length: 1)) }
    } catch let error as PlacesError {
      throw error.at(file: file.name)
    }
  }

  package func bytes(of tile: MapTile) throws -> [UInt8]? {
    try blamingFile {
      var directory = root
      for _ in 0..<Self.maximumDepth {
        guard let entry = directory.entry(for: tile.id) else { return nil }
        guard entry.leadsToLeaf else { return try file.read(whole: extentInFile(of: entry)) }
        directory = try leaf(at: extentInFile(of: entry))
      }
      throw PlacesError.damagedTiles("its directories are nested too deeply")
    }
  }

  package func entries(in selection: TileSelection) throws -> [TileEntry] {
    try blamingFile {
      var found: [TileEntry] = []
      var leaves: [Extent: Range<Int>] = [:]
      func search(_ branch: Branch) throws {
        let entries = branch.directory.entries
        let ends = entries.dropFirst().map(\.ids.lowerBound) + [PMTilesDirectory.numberLimit]
        for (entry, end) in zip(entries, ends) where entry.extent.length > 0 {
          let ids = (entry.leadsToLeaf ? entry.ids.lowerBound..<end : entry.ids).clamped(to: branch.ids)
          guard !ids.isEmpty, case let parts = selection.parts(of: ids), !parts.isEmpty else { continue }
          let extent = try extentInFile(of: entry)
          if !entry.leadsToLeaf {
            found += parts.map { TileEntry(ids: $0, extent: extent) }
          } else if leaves.updateValue(ids, forKey: extent) != nil {
            throw PlacesError.damagedTiles("two entries lead to one directory")
          }
        }
        try TileEntry.check(count: found.count)
      }

      try search(Branch(directory: root, ids: 0..<PMTilesDirectory.numberLimit))
      for _ in 1..<Self.maximumDepth {
        let level = exchange(&leaves, with: [:])
        try readMerging(Array(level.keys)) { extent, bytes in
          let directory = try PMTilesDirectory(reading: Self.unpack(bytes, as: header))
          try search(Branch(directory: directory, ids: level[extent] ?? 0..<0))
        }
      }
      guard leaves.isEmpty else { throw PlacesError.damagedTiles("its directories are nested too deeply") }
      return found.sorted { $0.ids.lowerBound < $1.ids.lowerBound }
    }
  }

  package func read(_ extents: [TileEntry.Extent], receive: (TileEntry.Extent, ArraySlice<UInt8>) throws -> Void) throws
  {
    try readMerging(extents, receive: receive)
    try blamingFile(file.checkUnchanged)
  }

  private func readMerging(_ extents: [Extent], receive: (Extent, ArraySlice<UInt8>) throws -> Void) throws {
    for read in MergedRead.plan(for: extents) {
      try checkCancellation()
      let start = read.range.lowerBound
      let bytes = try blamingFile { try file.read(whole: Extent(offset: start, length: read.range.count)) }
      for extent in read.extents { try receive(extent, bytes[extent.offset - start..<extent.end - start]) }
    }
  }

  /// A directory counts its offsets from the start of the leaves, or of the tiles.
  private func extentInFile(of entry: TileEntry) throws -> Extent {
    let section = entry.leadsToLeaf ? header.leaves : header.tiles
    guard entry.extent.end <= section.length else { throw PlacesError.damagedTiles("an entry leads out of the file") }
    guard entry.extent.length <= TileEntry.maximumLength else { throw PlacesError.tooLargeForTile }
    return Extent(offset: section.offset + entry.extent.offset, length: entry.extent.length)
  }

  private func leaf(at extent: Extent) throws -> PMTilesDirectory {
    if let kept = keptLeaves.withLock({ $0[extent] }) { return kept }
    let leaf = try PMTilesDirectory(reading: Self.unpack(file.read(whole: extent)[...], as: header))
    keptLeaves.withLock { kept in
      if kept.values.map(\.entries.count).reduce(0, +) > Self.maximumKeptEntryCount { kept = [:] }
      kept[extent] = leaf
    }
    return leaf
  }

  private static func unpack(_ bytes: ArraySlice<UInt8>, as header: PMTilesHeader) throws -> [UInt8] {
    header.isIndexGzipped ? try GzipUnpacker.unpack(whole: Array(bytes), limit: maximumUnpackedBytes) : Array(bytes)
  }

  private func blamingFile<Value>(_ work: () throws -> Value) throws -> Value {
    do {
      return try work()
    } catch let error as PlacesError {
      throw error.at(file: name)
    }
  }
}

extension ByteRanges {
  fileprivate func read(whole extent: TileEntry.Extent) throws -> [UInt8] {
    guard extent.length <= TileEntry.maximumLength else { throw PlacesError.tooLargeForTile }
    let bytes = try read(extent.offset..<extent.end)
    guard bytes.count == extent.length else { throw PlacesError(.invalidInput, "it is truncated; download it again") }
    return bytes
  }
}

extension PlacesError {
  fileprivate static let tooLargeForTile = PlacesError(
    .limitExceeded, "a tile or a directory is larger than \(TileEntry.maximumLength >> 20) MiB")
}

/// Which cells of a map tile were completely fetched, for a map to shade the rest.
package struct CoverageMask {
  /// Cells of the tile that form a square.
  private struct Block {
    let x: Int
    let y: Int
    let side: Int

    var quarters: [Block] {
      let half = side / 2
      return [0, half].flatMap { down in [0, half].map { Block(x: x + $0, y: y + down, side: half) } }
    }
  }

  package static let side = 128

  private let tile: MapTile
  /// Row by row, from the north.
  private var cells = [Bool](repeating: true, count: side * side)

  /// A cell counts if its middle was fetched in all of these wikis; by default, in all that the file has.
  package init(of tile: MapTile, languages: [String], in database: PlacesDatabase) throws {
    self.tile = tile
    let patchesOfWikis: [[Patch]] = try database.readCached { snapshot in
      let selection = WikiSelection(languages, in: snapshot)
      guard !selection.lacksWiki, !selection.wikis.isEmpty else { return [[]] }
      return try selection.wikis.map { try snapshot.coverage.patches(near: tile.bounds, in: $0) }
    }
    for patches in patchesOfWikis {
      try clearGaps(in: Block(x: 0, y: 0, side: Self.side), between: patches.filter { $0.state == .complete })
    }
  }

  /// A cell counts if its middle is in any of the patches.
  package init(of tile: MapTile, patches: [Patch]) throws {
    self.tile = tile
    try clearGaps(in: Block(x: 0, y: 0, side: Self.side), between: patches)
  }

  /// How many cells in turn are not fetched and fetched. The first number may be zero.
  package var runs: [Int] {
    var runs = [0]
    for isFetched in cells {
      if isFetched != runs.count.isMultiple(of: 2) { runs.append(0) }
      runs[runs.count - 1] += 1
    }
    return runs
  }

  private mutating func clearGaps(in block: Block, between patches: [Patch]) throws {
    let corner = SIMD2(Double(block.x), Double(block.y))
    let part = Subregion(
      tile.bounds(from: corner / Double(Self.side), to: (corner + Double(block.side)) / Double(Self.side)))
    var crossing: [Patch] = []
    for patch in patches {
      switch GapFinder.relation(of: patch.shapes.map(\.shape), to: part) {
      case .inside: return
      case .straddling: crossing.append(patch)
      case .outside: break
      }
    }
    if block.side > 1, !crossing.isEmpty {
      try Cancellation.check()
      for quarter in block.quarters { try clearGaps(in: quarter, between: crossing) }
    } else if !crossing.contains(where: { $0.contains(part.center) }) {
      for y in block.y..<block.y + block.side {
        for x in block.x..<block.x + block.side { cells[y * Self.side + x] = false }
      }
    }
  }
}

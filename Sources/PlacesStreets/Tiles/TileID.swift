import PlacesDB

// PMTiles numbers all tiles in one row: zoom after zoom, and within a zoom along a Hilbert curve. So neighbours have
// close numbers, and a tile's descendants of one zoom have consecutive ones.

extension MapTile {
  /// The tile with this number, or `nil` if it lies deeper than ``zooms``.
  package init?(id: Int) {
    guard id >= 0, let zoom = Self.zooms.first(where: { id < Self.firstID(ofZoom: $0 + 1) }) else { return nil }
    var rest = id - Self.firstID(ofZoom: zoom)
    var cell = SIMD2<Int>.zero
    for level in 0..<zoom {
      let east = (rest >> 1) & 1
      let quadrant = SIMD2(east, (rest ^ east) & 1)
      cell = Self.turned(cell, in: quadrant, side: 1 << level) &+ quadrant &* (1 << level)
      rest >>= 2
    }
    try? self.init(zoom: zoom, column: cell.x, row: cell.y)
  }

  package var id: Int { Self.firstID(ofZoom: zoom) + placeOnCurve }

  /// The numbers of the tiles that make up this one at a zoom that is no less than its own.
  func ids(atZoom deeper: Int) -> Range<Int> {
    let count = 1 << (2 * (deeper - zoom))
    let first = Self.firstID(ofZoom: deeper) + placeOnCurve * count
    return first..<first + count
  }

  /// The four tiles of the next zoom.
  func children() throws -> [MapTile] {
    try (0..<4).map { try MapTile(zoom: zoom + 1, column: 2 * column + $0 % 2, row: 2 * row + $0 / 2) }
  }

  /// The tile that holds this one at a zoom that is no greater than its own.
  package func ancestor(atZoom coarser: Int) throws -> MapTile {
    try MapTile(zoom: coarser, column: column >> (zoom - coarser), row: row >> (zoom - coarser))
  }

  static func firstID(ofZoom zoom: Int) -> Int { ((1 << (2 * zoom)) - 1) / 3 }

  private var placeOnCurve: Int {
    var place = 0
    var cell = SIMD2(column, row)
    for level in (0..<zoom).reversed() {
      let quadrant = (cell &>> level) & 1
      place = (place << 2) | ((3 * quadrant.x) ^ quadrant.y)
      cell = Self.turned(cell & ((1 << level) - 1), in: quadrant, side: 1 << level)
    }
    return place
  }

  /// The curve runs through the two northern quadrants mirrored, each along another diagonal.
  private static func turned(_ cell: SIMD2<Int>, in quadrant: SIMD2<Int>, side: Int) -> SIMD2<Int> {
    guard quadrant.y == 0 else { return cell }
    let swapped = SIMD2(cell.y, cell.x)
    return quadrant.x == 0 ? swapped : (side - 1) &- swapped
  }
}

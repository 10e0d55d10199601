import PlacesDB

/// The tiles of some zooms that touch any of some areas. Its size follows the areas' outlines, and not their insides.
package struct TileSelection: Sendable {
  private static let maximumEdgeTileCount = 2_000_000
  /// How often a tile on an area's edge is halved to see whether the area really reaches it.
  private static let refinementCount = 6

  package let zooms: ClosedRange<Int>
  /// Boxes around the areas, none of which crosses longitude 180.
  let boxes: [BoundingBox]
  /// The tiles' numbers, in order. No two ranges touch.
  private var ranges: [Range<Int>] = []
  private var edgeTileCount = 0

  package init(touching areas: [Area], zooms: ClosedRange<Int>) throws {
    self.zooms = zooms
    boxes = areas.flatMap(\.shape.bounds.pieces)
    try add(MapTile(zoom: 0, column: 0, row: 0), among: areas.map(\.shape))
    ranges = ranges.sorted { $0.lowerBound < $1.lowerBound }.reduce(into: []) { joined, range in
      guard let last = joined.last, last.upperBound == range.lowerBound else { return joined.append(range) }
      joined[joined.count - 1] = last.lowerBound..<range.upperBound
    }
  }

  package var count: Int { ranges.map(\.count).reduce(0, +) }

  package var tiles: [MapTile] { ranges.joined().compactMap(MapTile.init(id:)) }

  /// The parts of a range of numbers that are selected.
  func parts(of ids: Range<Int>) -> some Collection<Range<Int>> {
    let first = ranges.partitionPoint { $0.upperBound <= ids.lowerBound }
    let end = ranges.partitionPoint { $0.lowerBound < ids.upperBound }
    return ranges[first..<max(first, end)].lazy.map { $0.clamped(to: ids) }
  }

  private mutating func add(_ tile: MapTile, among shapes: [any Shape]) throws {
    let part = Subregion(tile.bounds)
    let relations = shapes.map { $0.relation(to: part) }
    guard !relations.contains(.inside) else {
      ranges += zooms.filter { $0 >= tile.zoom }.map(tile.ids(atZoom:))
      return
    }
    let crossing = zip(shapes, relations).filter { $1 == .straddling }.map(\.0)
    guard crossing.contains(where: { Self.reaches($0, part, refinementCount: Self.refinementCount) }) else { return }
    edgeTileCount += 1
    guard edgeTileCount <= Self.maximumEdgeTileCount else {
      throw PlacesError(.limitExceeded, "the area has too many tiles down to zoom \(zooms.upperBound)")
    }
    try checkCancellation()
    if zooms.contains(tile.zoom) { ranges.append(tile.ids(atZoom: tile.zoom)) }
    guard tile.zoom < zooms.upperBound else { return }
    for child in try tile.children() { try add(child, among: crossing) }
  }

  /// A shape judges a box by the circle around it, and so takes many that it only comes near.
  private static func reaches(_ shape: any Shape, _ part: Subregion, refinementCount: Int) -> Bool {
    let relation = shape.relation(to: part)
    guard relation == .straddling, refinementCount > 0 else { return relation != .outside }
    return part.halves().contains { reaches(shape, $0, refinementCount: refinementCount - 1) }
  }
}

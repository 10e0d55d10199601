/// Decides whether patches together cover an area, by halving it until each cell lies within one patch.
///
/// It only ever errs towards a gap: where patches overlap by less than half a metre, or the cells run out.
package struct Patchwork {
  static let greatestCellCount = 1_000_000
  private static let widestLevel = 512
  private static let smallestReach = 0.25

  private let area: Area
  /// Each patch's shapes, less those that enclose the area: their edges may coincide with its own.
  private let patches: [[Area]]

  package init(_ patches: [Patch], over area: Area) {
    self.area = area
    self.patches = patches.map { $0.shapes.filter { !$0.encloses(area) } }
  }

  /// An uncovered point of the area, or of its part in `box`: of the widest gaps, the point farthest from any patch.
  package func gap(in box: BoundingBox? = nil) -> Coordinate? {
    let region = area.region
    let regions = patches.map { $0.map(\.region) }
    var levels = [(box ?? region.bounds).pieces.map { (cell: Cell($0), nearby: Array(patches.indices)) }]
    var cellCount = 0
    while let level = levels.popLast() {
      var next: [(cell: Cell, nearby: [Int])] = []
      var widest: (point: Coordinate, depth: Double)?
      cells: for (cell, candidates) in level where region.relation(to: cell) != .outside {
        var nearby: [Int] = []
        for index in candidates {
          switch Self.relation(of: regions[index], to: cell) {
          case .inside: continue cells
          case .straddling: nearby.append(index)
          case .outside: break
          }
        }
        cellCount += 1
        let depth =
          nearby.lazy.map { regions[$0].lazy.map { $0.depth(at: cell.center) }.min() ?? 0 }.max() ?? -.infinity
        let isLast = cell.reach < Self.smallestReach || cellCount > Self.greatestCellCount
        if isLast || depth < 0 && region.depth(at: cell.center) >= 0 {
          if depth < widest?.depth ?? .infinity { widest = (cell.center, depth) }
        } else if widest == nil {
          let edges = nearby.flatMap { patches[$0].compactMap(\.box) }
          next += cell.halves(along: edges).map { ($0, nearby) }
        }
      }
      if let widest { return widest.point }
      // A wide level is followed a part at a time, or an edge shared with a patch would be refined along all its length.
      levels += next.batches(of: Self.widestLevel)
    }
    return nil
  }

  private static func relation(of shapes: [any Region], to cell: Cell) -> Cell.Relation {
    var result = Cell.Relation.inside
    for shape in shapes {
      switch shape.relation(to: cell) {
      case .outside: return .outside
      case .straddling: result = .straddling
      case .inside: break
      }
    }
    return result
  }
}

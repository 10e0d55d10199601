/// Decides whether patches together cover an area, by halving it until each part lies within one patch.
///
/// Corridors that lie side by side would be halved all along their seams, so a ``CorridorSweep`` tries each part first.
/// The finder only ever errs towards a gap: where patches overlap by less than half a metre, or the parts run out.
package struct GapFinder {
  /// A part of the area that is not yet known to be covered, with the patches whose edges run through it.
  private struct OpenPart {
    let part: Subregion
    let nearby: [Int]
  }

  private struct Gap {
    let point: Coordinate
    /// Negative: the metres to the nearest patch.
    let depth: Double
  }

  static let maximumPartCount = 1_000_000
  private static let widestLevel = 512
  private static let smallestReach = 0.25

  /// After this many parts, whatever is still open counts as a gap.
  var partLimit = maximumPartCount

  private let area: Area
  /// Each patch's shapes, less those that enclose the area: their edges may coincide with its own.
  private let patches: [[Area]]
  /// For each patch, the corridor that is its only shape.
  private let corridors: [Corridor?]

  package init(_ patches: [Patch], over area: Area) {
    self.area = area
    self.patches = patches.map { $0.shapes.filter { !$0.encloses(area) } }
    corridors = self.patches.map { $0.count == 1 ? $0[0].corridor : nil }
  }

  /// An uncovered point of the area, or of its part in `box`: of the widest gaps, the point farthest from any patch.
  package func gap(in box: BoundingBox? = nil) throws -> Coordinate? {
    let region = area.shape
    let regions = patches.map { $0.map(\.shape) }
    var levels = [(box ?? region.bounds).pieces.map { OpenPart(part: Subregion($0), nearby: Array(patches.indices)) }]
    var partCount = 0
    while let level = levels.popLast() {
      try Cancellation.check()
      var next: [OpenPart] = []
      var widest: Gap?
      parts: for open in level where region.relation(to: open.part) != .outside {
        let part = open.part
        var nearby: [Int] = []
        for index in open.nearby {
          switch Self.relation(of: regions[index], to: part) {
          case .inside: continue parts
          case .straddling: nearby.append(index)
          case .outside: break
          }
        }
        partCount += 1
        let depth =
          nearby.lazy.map { regions[$0].lazy.map { $0.depth(at: part.center) }.min() ?? 0 }.max() ?? -.infinity
        let isLast = part.reach < Self.smallestReach || partCount > partLimit
        if isLast || depth < 0 && region.depth(at: part.center) >= 0 {
          if depth < widest?.depth ?? .infinity { widest = Gap(point: part.center, depth: depth) }
        } else if widest == nil, !corridorsCover(part, among: nearby) {
          let edges = nearby.flatMap { patches[$0].compactMap(\.box) }
          next += part.halves(along: edges).map { OpenPart(part: $0, nearby: nearby) }
        }
      }
      if let widest { return widest.point }
      // A wide level is followed a part at a time, or an edge shared with a patch would be refined along all its length.
      levels += next.batches(of: Self.widestLevel)
    }
    return nil
  }

  /// Whether those of the patches that are plain corridors are proved to cover the area within the part.
  private func corridorsCover(_ part: Subregion, among nearby: [Int]) -> Bool {
    let corridors = nearby.compactMap { self.corridors[$0] }
    guard corridors.count > 1 else { return false }
    let whole = area.enclosingCircle
    let (center, radius) = whole.radius < part.reach ? (whole.center, whole.radius) : (part.center, part.reach)
    return CorridorSweep(over: center, radius: radius, among: corridors)?.coversCircle == true
  }

  static func relation(of shapes: [any Shape], to part: Subregion) -> Subregion.Relation {
    var result = Subregion.Relation.inside
    for shape in shapes {
      switch shape.relation(to: part) {
      case .outside: return .outside
      case .straddling: result = .straddling
      case .inside: break
      }
    }
    return result
  }
}

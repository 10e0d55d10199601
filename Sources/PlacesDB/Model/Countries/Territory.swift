/// The part of the globe that some countries take up, shores included.
struct Territory: Sendable {
  /// In metres: how far a country may reach beyond its extents, by its shore and by the rounding of the atlas.
  private static let margin = Shores.seaReach + 6000
  /// In degrees. Smaller boxes would claim more than the borders know.
  private static let smallestBoxSide = 1.0 / 128
  /// A border is followed with about this many boxes at most, so a long one gets larger boxes.
  private static let maximumBorderBoxCount = 16_000

  private let countries: Set<Country>
  /// Together they hold all of the territory. None crosses longitude 180.
  private let extents: [GridBox]

  init(_ countries: Set<Country>) {
    self.countries = countries
    extents = Self.boxes(around: countries).map(GridBox.init)
  }

  static func boxes(around countries: Set<Country>) -> [BoundingBox] {
    countries.flatMap(\.extents).flatMap { $0.widened(by: margin).pieces }
  }

  /// The exact test.
  func contains(_ point: Coordinate) -> Bool { Division(at: point).map(includes) == true }

  /// The quick test. It may say yes wrongly, but never no.
  func mayTouch(_ box: GridBox) -> Bool {
    extents.contains { $0.south <= box.north && box.south <= $0.north && $0.west <= box.east && box.west <= $0.east }
  }

  /// Boxes that lie wholly in the territory, and fill what a region has of it but for a strip along the borders.
  func interior(touching region: any Region) throws -> [BoundingBox] {
    var inside: [BoundingBox] = []
    var open = [BoundingBox.world]
    while let first = open.first, open.count <= Self.maximumBorderBoxCount, first.width > Self.smallestBoxSide {
      try Cancellation.check()
      let parts = open.flatMap { Subregion($0).halves() }.filter { region.relation(to: $0) != .outside }
      open = []
      for part in parts where mayTouch(GridBox(part.box)) {
        switch relation(to: part) {
        case .inside: inside.append(part.box)
        case .straddling: open.append(part.box)
        case .outside: break
        }
      }
    }
    return inside
  }

  private func includes(_ division: Division) -> Bool { countries.contains(division.country) }

  /// `inside` is certain. `outside` may overlook a little water, which only makes the interior smaller.
  private func relation(to part: Subregion) -> Subregion.Relation {
    let side = AtlasCell.side(at: part.center)
    let within = borders(touching: part.box)
    if let land = side.division, !within.hasShore {
      return includes(land) ? (within.hasForeign ? .straddling : .inside) : (within.hasOwn ? .straddling : .outside)
    }
    let reach = side == .lake && !within.hasShore ? Shores.lakeReach : Shores.seaReach
    // No water in the part is farther than this from land. The excess covers the errors of a flat Earth.
    let toShore = Shores.nearest(to: part.center, within: reach + part.reach)?.meters
    let farthest = ((toShore ?? .infinity) + part.reach) * 1.1
    let around = borders(touching: part.box.widened(by: min(farthest, reach)))
    guard around.hasOwn else { return .outside }
    return farthest < reach && !around.hasForeign ? .inside : .straddling
  }

  private struct Borders {
    var hasShore = false
    var hasOwn = false
    var hasForeign = false
  }

  private func borders(touching box: BoundingBox) -> Borders {
    var found = Borders()
    func note(_ division: Division) {
      if includes(division) { found.hasOwn = true } else { found.hasForeign = true }
    }
    AtlasCell.forEachSegment(touching: box) { segment in
      note(segment.land)
      if let other = segment.otherSide.division { note(other) } else { found.hasShore = true }
    }
    return found
  }
}

/// A region of which a walk need visit only what may lie in a territory. The filter makes the exact test.
struct RegionInTerritory: Region {
  let region: any Region
  let territory: Territory

  var bounds: BoundingBox { region.bounds }
  var anchor: Coordinate { region.anchor }

  func measure(_ point: Coordinate) -> Proximity? { region.measure(point) }
  func mayTouch(_ box: GridBox) -> Bool { territory.mayTouch(box) && region.mayTouch(box) }
  func depth(at point: Coordinate) -> Double { region.depth(at: point) }
}

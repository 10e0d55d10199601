/// The grid that a pack's coverage is drawn on, so that it says no more of where the user has been than a cell does.
package enum CoarseGrid {
  /// In degrees: about 870 m from south to north.
  static let cellSide = 1.0 / 128
  /// In metres. No point is as far as this from the middle of its cell.
  static let cellReach = 700.0

  /// A circle around the middle of the cell that this one's centre lies in, wide enough to hold this one.
  static func blurring(_ circle: Circle) -> Circle {
    func middle(_ degrees: Double, below limit: Double) -> Double {
      edge(before: min(degrees, limit - cellSide)) + cellSide / 2
    }
    let center = Coordinate(
      validLatitude: middle(circle.center.latitude, below: 90), longitude: middle(circle.center.longitude, below: 180))
    return Circle(center: center, radius: min(circle.radius + cellReach, Earth.halfCircumference))
  }

  /// The box of whole cells around a box.
  package static func cells(around box: BoundingBox) -> BoundingBox {
    BoundingBox(
      validWest: edge(before: box.west), south: edge(before: box.south), east: -edge(before: -box.east),
      north: -edge(before: -box.north))
  }

  private static func edge(before degrees: Double) -> Double { (degrees / cellSide).rounded(.down) * cellSide }
}

/// Redraws patches as the cells of the ``CoarseGrid`` that they cover whole, as far as those touch a pack's area.
struct CoveredCells {
  /// A rectangle of the grid's cells, which may reach beyond the globe.
  private struct Block {
    static let world = Block(west: -256, south: -256, width: 512, height: 512)

    let west: Double
    let south: Double
    let width: Double
    let height: Double

    /// `nil` if none of it is on the globe.
    var box: BoundingBox? {
      guard west < 180, west + width > -180, south < 90, south + height > -90 else { return nil }
      return BoundingBox(
        validWest: max(west, -180), south: max(south, -90), east: min(west + width, 180), north: min(south + height, 90)
      )
    }

    /// The block's halves or quarters, or the block itself if it is one cell. Towards a pole a cell spans more degrees
    /// of longitude.
    var parts: [Block] {
      let partWidth = width * (box?.widestCosine ?? 0) > CoarseGrid.cellSide ? width / 2 : width
      let partHeight = height > CoarseGrid.cellSide ? height / 2 : height
      return stride(from: south, to: south + height, by: partHeight).flatMap { south in
        stride(from: west, to: west + width, by: partWidth).map { west in
          Block(west: west, south: south, width: partWidth, height: partHeight)
        }
      }
    }
  }

  private enum Finding {
    case cutAway
    case covered(BoundingBox, since: Timestamp)
    case notWhollyCovered
  }

  /// In metres. A box this small that still holds an omitted article is given up.
  private static let smallestReach = 0.25

  private let area: Area
  /// What the cells are cut to: the area, or a box around an area that must not be stored.
  private let outline: Area
  private let state: Patch.State
  private(set) var patches: [Patch] = []

  /// `omitted` are the positions of the articles that the pack lacks in the cells on the area's edge. It is empty if
  /// the cells are cut to the area itself.
  init(of fetched: [Patch], in area: Area, cutTo outline: Area, omitting omitted: [Coordinate], as state: Patch.State)
    throws
  {
    self.area = area
    self.outline = outline
    self.state = state
    keep(try examine(.world, among: fetched, omitted: omitted))
  }

  /// A covered block is left for the caller to keep, so that it can join its siblings in one.
  private mutating func examine(_ block: Block, among fetched: [Patch], omitted: [Coordinate]) throws -> Finding {
    guard let box = block.box else { return .cutAway }
    let part = Subregion(box)
    let relationToArea = area.shape.relation(to: part)
    guard relationToArea != .outside else { return outline == area ? .cutAway : .notWhollyCovered }
    let relations = fetched.map { GapFinder.relation(of: $0.shapes.map(\.shape), to: part) }
    let newestEnclosing = zip(fetched, relations).filter { $1 == .inside }.map(\.0.fetchedAt).max()
    if let newestEnclosing, outline == area || relationToArea == .inside {
      return .covered(box, since: newestEnclosing)
    }

    let touching = zip(fetched, relations).filter { $1 != .outside }.map(\.0)
    guard let oldest = touching.map(\.fetchedAt).min() else { return .notWhollyCovered }
    let omitted = omitted.filter(box.contains)
    let parts = block.parts
    guard parts.count == 1 else {
      try Cancellation.check()
      return join(try parts.map { try examine($0, among: touching, omitted: omitted) }, as: box)
    }
    guard try GapFinder(touching, over: outline).gap(in: box) == nil else { return .notWhollyCovered }
    return cut(part, around: omitted, since: newestEnclosing ?? oldest)
  }

  /// Halves a covered cell until each part that the area needs is free of omitted articles.
  private mutating func cut(_ part: Subregion, around omitted: [Coordinate], since date: Timestamp) -> Finding {
    let omitted = omitted.filter(part.box.contains)
    guard !omitted.isEmpty else { return .covered(part.box, since: date) }
    guard part.reach > Self.smallestReach else { return .notWhollyCovered }
    for half in part.halves() where area.shape.relation(to: half) != .outside {
      keep(cut(half, around: omitted, since: date))
    }
    return .notWhollyCovered
  }

  /// Makes one of a block's parts if all are covered, and else keeps those that are.
  private mutating func join(_ findings: [Finding], as box: BoundingBox) -> Finding {
    var dates: [Timestamp] = []
    for finding in findings {
      switch finding {
      case .cutAway: break
      case .covered(_, let since): dates.append(since)
      case .notWhollyCovered:
        for sibling in findings { keep(sibling) }
        return .notWhollyCovered
      }
    }
    return dates.min().map { .covered(box, since: $0) } ?? .cutAway
  }

  private mutating func keep(_ finding: Finding) {
    guard case .covered(let box, let since) = finding else { return }
    patches.append(Patch(shapes: [.box(box), outline], state: state, fetchedAt: since))
  }
}

// What keeps the user out of a pack: their own places, the points that they ingested around, and their routes.

/// Tells the user's own places, which a pack leaves out, from the articles that it is cut for.
struct OwnPlaces {
  private let reader: Reader
  /// Whether the wikis have any coverage or page id. If not, their table is all that the pack can be meant for.
  private let hasArticles: Bool

  init(among wikis: [StoredWiki], in reader: Reader) throws {
    self.reader = reader
    hasArticles = try wikis.contains { try $0.hasCoverage || reader.hasPageIDs(in: $0) }
  }

  /// A table's row with a page id passes for an article, except where the wiki was asked and did not confirm it.
  func contains(_ article: Article) throws -> Bool {
    guard article.pageID != nil else { return hasArticles }
    guard article.numbers.fetchedAt == nil, article.storedWiki.hasCoverage else { return false }
    return try reader.hasCompletePatch(containing: article.coordinate, in: article.storedWiki) { _ in true }
  }

  /// Whether every row of the wiki is an own place. Then even its name is left out.
  func isAllOwn(_ wiki: StoredWiki) throws -> Bool {
    try hasArticles && !wiki.hasCoverage && !reader.hasPageIDs(in: wiki)
  }
}

/// The grid that a pack's coverage is drawn on, so that it says no more of where the user has been than a cell does.
enum CoarseGrid {
  /// In degrees: about 870 m from south to north.
  static let cellSide = 1.0 / 128
  /// In metres. No point is as far as this from the middle of its cell.
  private static let maximumShift = 700.0

  /// A circle or a corridor around the middles of the cells that the area's own points lie in, wide enough to hold it.
  static func blurring(_ area: Area) throws -> Area {
    if let circle = area.circle {
      let radius = min(circle.radius + maximumShift, Earth.halfCircumference)
      return Area(Circle(center: middle(ofCellAt: circle.center), radius: radius))
    }
    guard let corridor = area.corridor else { return area }
    let segments = corridor.route.segments.map { points in
      points.map(middle).reduce(into: [Coordinate]()) { middles, next in
        if middles.last != next { middles.append(next) }
      }
    }
    return Area(Corridor(route: try Route(segments: segments), radius: corridor.radius + maximumShift))
  }

  private static func middle(ofCellAt point: Coordinate) -> Coordinate {
    func middle(_ degrees: Double, below limit: Double) -> Double {
      (min(degrees, limit - cellSide) / cellSide).rounded(.down) * cellSide + cellSide / 2
    }
    return Coordinate(validLatitude: middle(point.latitude, below: 90), longitude: middle(point.longitude, below: 180))
  }
}

/// Redraws patches as the cells of the ``CoarseGrid`` that they cover whole, as far as those lie in an area.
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

    /// Its halves or quarters, or itself if it is one cell. Towards a pole a cell spans more degrees of longitude.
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
    case outsideArea
    case covered(BoundingBox, since: Timestamp)
    case notWhollyCovered
  }

  private let area: Area
  private let state: Patch.State
  /// Each is a block of cells, cut to the area.
  private(set) var patches: [Patch] = []

  init(of fetched: [Patch], in area: Area, as state: Patch.State) throws {
    self.area = area
    self.state = state
    keep(try examine(.world, among: fetched))
  }

  /// A covered block is left for the caller to keep, so that it can join its siblings in one.
  private mutating func examine(_ block: Block, among fetched: [Patch]) throws -> Finding {
    guard let box = block.box else { return .outsideArea }
    let part = Subregion(box)
    guard area.shape.relation(to: part) != .outside else { return .outsideArea }
    let relations = fetched.map { GapFinder.relation(of: $0.shapes.map(\.shape), to: part) }
    if let newest = zip(fetched, relations).filter({ $1 == .inside }).map(\.0.fetchedAt).max() {
      return .covered(box, since: newest)
    }
    let crossing = zip(fetched, relations).filter { $1 == .straddling }.map(\.0)
    guard let oldest = crossing.map(\.fetchedAt).min() else { return .notWhollyCovered }
    let parts = block.parts
    guard parts.count > 1 else {
      return try GapFinder(crossing, over: area).gap(in: box) == nil ? .covered(box, since: oldest) : .notWhollyCovered
    }
    try Cancellation.check()
    let findings = try parts.map { try examine($0, among: crossing) }
    var dates: [Timestamp] = []
    for finding in findings {
      switch finding {
      case .outsideArea: break
      case .covered(_, let since): dates.append(since)
      case .notWhollyCovered:
        for sibling in findings { keep(sibling) }
        return .notWhollyCovered
      }
    }
    return dates.min().map { .covered(box, since: $0) } ?? .outsideArea
  }

  private mutating func keep(_ finding: Finding) {
    guard case .covered(let box, let since) = finding else { return }
    patches.append(Patch(shapes: [.box(box), area], state: state, fetchedAt: since))
  }
}

import PlacesDB

/// A circle around an area or a part of it, and whether searching all of that circle pays.
struct SweepPlan {
  /// Roughly, once the circles overlap and most articles have to be listed before they are fetched.
  static let articlesPerRequestWhenSplit = 100

  private static let samplesPerSide = 16
  private static let smallestSplitRadius = 2000.0

  let circle: Circle
  private let bounds: BoundingBox
  /// The shares of the circle that lie in the area, and that do and are not covered.
  private let areaShare: Double
  private let gapShare: Double

  init(over area: Area, patches: [Patch]) {
    var enclosing = area.enclosingCircle
    // A route's bounds have corners that the route need not reach.
    if let corridor = area.corridor, enclosing.radius < Earth.radius {
      let farthest = corridor.route.segments.joined().map(enclosing.center.meters).max() ?? 0
      enclosing = Circle(center: enclosing.center, radius: min(enclosing.radius, farthest + corridor.radius))
    }
    self.init(enclosing, around: area.shape.bounds, of: area, patches: patches)
  }

  init(over part: Subregion, of area: Area, patches: [Patch]) {
    self.init(Circle(center: part.center, radius: part.reach), around: part.box, of: area, patches: patches)
  }

  private init(_ enclosing: Circle, around bounds: BoundingBox, of area: Area, patches: [Patch]) {
    // The wiki is told the centre to eight decimals, and the radius in whole metres.
    let circle = Circle(
      center: enclosing.center.rounded, radius: (enclosing.radius + ProbePlanner.probeExcess).rounded(.up))
    let samples = enclosing.bounds.grid(perSide: Self.samplesPerSide).filter { enclosing.measure($0) != nil }
    let inArea = samples.filter(area.contains)
    let open = inArea.count { point in bounds.contains(point) && !patches.contains { $0.contains(point) } }
    self.circle = circle
    self.bounds = bounds
    areaShare = Double(inArea.count) / Double(max(samples.count, 1))
    gapShare = Double(open) / Double(max(samples.count, 1))
  }

  /// Geosearch is quicker for a narrow corridor, or for the rim that a wider radius adds.
  var isWorthwhile: Bool { gapShare >= 0.25 }
  var hasGap: Bool { gapShare > 0 }
  var isMostlyInArea: Bool { areaShare >= 0.4 }
  var canSplit: Bool { circle.radius > Self.smallestSplitRadius }

  /// A few deleted pages spoil the proof of a wide circle, but only of a few of its parts.
  func isWorthSplitting(missingCount: Int) -> Bool {
    let tileCount = Double.pi * (circle.radius / Tile.side).raised(to: 2)
    return Double(max(missingCount, 1)) * 16 < tileCount
  }

  var quarters: [Subregion] { bounds.pieces.flatMap { Subregion($0).halves() }.flatMap { $0.halves() } }
}

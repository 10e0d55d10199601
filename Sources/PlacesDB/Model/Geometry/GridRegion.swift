/// A region as the index sees it: it tells from a box of the grid alone whether what lies there is inside.
///
/// The grid rounds positions, so a point very near the edge straddles it, and only its record can tell.
struct GridRegion {
  /// Decides a circle in single precision, which is many times quicker than measuring.
  struct Disc {
    /// Closer to a pole or to longitude 180, a ``DistanceBound`` understates by metres.
    private static let safeBounds = BoundingBox(validWest: -179.9, south: -85, east: 179.9, north: 85)
    /// Elsewhere it understates by less than these together: metres, and a share of the haversine.
    private static let slack = (meters: 0.3, share: Float(3e-4))

    let bound: DistanceBound
    /// A point whose bound is at most this is inside, and one whose bound exceeds `edge` is outside.
    let core: Float
    let edge: Float

    init?(_ circle: Circle) {
      guard !circle.bounds.wraps, Self.safeBounds.encloses(box: circle.bounds) else { return nil }
      bound = circle.distanceBound
      edge = DistanceBound.haversine(meters: circle.radius)
      let coreRadius = circle.radius - Self.slack.meters
      core = coreRadius > 0 ? DistanceBound.haversine(meters: coreRadius) * (1 - Self.slack.share) : -1
    }

    @inline(__always)
    fileprivate func holds(latitude: Int32, longitude: Int32) -> Bool {
      bound.leastHaversine(toPoint: GridBox(south: latitude, north: latitude, west: longitude, east: longitude)) <= core
    }
  }

  let region: any Region
  let window: GridWindow
  let disc: Disc?

  /// Inlined, the cast costs nothing where the region is known to be a circle.
  @inline(__always)
  init(_ region: some Region) {
    self.region = region
    window = GridWindow(region.bounds)
    disc = (region as? Circle).flatMap(Disc.init)
  }

  /// The box must overlap the window.
  @inline(__always)
  func relation(to box: GridBox) -> Subregion.Relation {
    guard let disc else { return measuredRelation(to: box) }
    guard disc.bound.leastHaversine(to: box) <= disc.edge else { return .outside }
    // The farthest point of a box is a corner, if the box is within a quarter turn of the centre.
    let isInside =
      window.main.encloses(box) && disc.holds(latitude: box.south, longitude: box.west)
      && disc.holds(latitude: box.north, longitude: box.east) && disc.holds(latitude: box.south, longitude: box.east)
      && disc.holds(latitude: box.north, longitude: box.west)
    return isInside ? .inside : .straddling
  }

  private func measuredRelation(to box: GridBox) -> Subregion.Relation {
    guard region.mayTouch(box) else { return .outside }
    func degrees(_ units: Int32, plus steps: Double, within limit: Double) -> Double {
      max(-limit, min(GridBox.degrees(units) + steps * GridBox.step, limit))
    }
    let unrounded = BoundingBox(
      validWest: degrees(box.west, plus: -1, within: 180), south: degrees(box.south, plus: -1, within: 90),
      east: degrees(box.east, plus: 1, within: 180), north: degrees(box.north, plus: 1, within: 90))
    let relation = region.relation(to: Subregion(unrounded))
    // A point at longitude 180 is also at -180, which a box does not show.
    let isOnSeam = unrounded.west == -180 || unrounded.east == 180
    return relation == .outside && isOnSeam ? .straddling : relation
  }
}

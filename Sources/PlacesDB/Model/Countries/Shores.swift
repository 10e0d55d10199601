/// Gives water to the nearest land, since harbours, piers and islets often lie beyond a simplified coast.
enum Shores {
  struct Nearest {
    let land: Division
    let meters: Double
  }

  /// In metres: twelve nautical miles, as far as a territorial sea goes.
  static let seaReach = 22_224.0
  /// In metres. No point of a lake is this far from its shore.
  static let lakeReach = 150_000.0
  /// In metres. Most of what lies in the water is this close to land, and a small box has few segments.
  private static let firstReach = 3000.0

  /// The nearest shore to a position in this water, or `nil` on the high seas.
  static func nearest(to position: Coordinate, in water: AtlasSide) -> Nearest? {
    nearest(to: position, within: firstReach) ?? nearest(to: position, within: water == .lake ? lakeReach : seaReach)
  }

  static func nearest(to position: Coordinate, within reach: Double) -> Nearest? {
    let plane = LocalPlane(around: position)
    var nearest: Nearest?
    AtlasCell.forEachSegment(touching: BoundingBox(position).widened(by: reach)) { segment in
      guard segment.isShore else { return }
      let meters = plane.meters(to: segment)
      if meters < nearest?.meters ?? reach { nearest = Nearest(land: segment.land, meters: meters) }
    }
    return nearest
  }
}

/// Measures short distances from one position as if the Earth were flat there.
struct LocalPlane {
  private let origin: SIMD2<Double>
  private let metersPerDegree: SIMD2<Double>

  init(around position: Coordinate) {
    origin = SIMD2(position.longitude, position.latitude)
    metersPerDegree = SIMD2(position.latitude.radians.cosine, 1) * Earth.metersPerDegree
  }

  func meters(to segment: BorderSegment) -> Double {
    var offset = segment.start - origin
    if abs(offset.x) > 180 { offset.x -= offset.x > 0 ? 360 : -360 }
    let start = offset * metersPerDegree
    let course = (segment.end - segment.start) * metersPerDegree
    let squaredLength = (course * course).sum()
    let share = squaredLength > 0 ? max(0, min(1, -(start * course).sum() / squaredLength)) : 0
    let nearest = start + course * share
    return (nearest * nearest).sum().squareRoot()
  }
}

/// A part of the globe that the index can be searched in and coverage can be judged for.
package protocol Region: Sendable {
  /// A box around all of the region.
  var bounds: BoundingBox { get }
  /// Some point of the region.
  var anchor: Coordinate { get }

  var quickTest: QuickTest { get }

  /// The exact test: `nil` for a point outside.
  func measure(_ point: Coordinate) -> Proximity?

  /// The quick test, for a box that overlaps `bounds`. It may say yes wrongly, but never no.
  func mayTouch(_ box: GridBox) -> Bool

  /// Metres to the edge: positive inside and negative outside. It may understate the distance, never overstate it.
  func depth(at point: Coordinate) -> Double

  func relation(to part: Subregion) -> Subregion.Relation
}

extension Region {
  package var quickTest: QuickTest { .own }

  package func relation(to part: Subregion) -> Subregion.Relation {
    let depth = depth(at: part.center)
    return depth >= part.reach ? .inside : depth < -part.reach ? .outside : .straddling
  }
}

/// What a region's `mayTouch` comes to, so that a walk can do the usual ones without a call.
package enum QuickTest {
  case alwaysYes
  case within(haversine: Float, of: DistanceBound)
  case own
}

/// What a region can tell about a point in it.
package struct Proximity {
  /// From the region's centre or line.
  package var distance: Distance?
  package var distanceAlong: Distance?
}

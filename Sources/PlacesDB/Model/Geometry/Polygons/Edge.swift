/// A straight line in the plane of longitude (x) and latitude (y).
struct Edge: Hashable {
  let start: SIMD2<Double>
  let end: SIMD2<Double>

  var reversed: Edge { Edge(start: end, end: start) }
  var extent: Extent { Extent(low: pointwiseMin(start, end), high: pointwiseMax(start, end)) }

  /// 1 if it passes east of the point going north, -1 going south, and otherwise 0.
  func crossing(eastOf point: SIMD2<Double>) -> Int {
    guard (start.y > point.y) != (end.y > point.y), side(of: point) > 0 else { return 0 }
    return start.y < end.y ? 1 : -1
  }

  func contains(_ point: SIMD2<Double>) -> Bool { extent.contains(point) && side(of: point) == 0 }

  func reaches(_ part: Extent.Part, of box: Extent) -> Bool {
    guard extent.reaches(part, of: box) else { return false }
    let sides = SIMD4(
      side(of: box.low), side(of: box.high), side(of: SIMD2(box.low.x, box.high.y)),
      side(of: SIMD2(box.high.x, box.low.y)))
    return part == .interior ? sides.min() < 0 && sides.max() > 0 : sides.min() <= 0 && sides.max() >= 0
  }

  /// Positive to the west. It is worked out from the southern end, so that an edge and its reverse round alike.
  private func side(of point: SIMD2<Double>) -> Double {
    let upward = start.y <= end.y ? self : reversed
    let span = upward.end - upward.start
    let offset = point - upward.start
    return span.x * offset.y - offset.x * span.y
  }
}

/// A rectangle in the plane of longitude and latitude.
struct Extent {
  enum Part { case whole, interior }

  var low: SIMD2<Double>
  var high: SIMD2<Double>

  var middle: SIMD2<Double> { (low + high) / 2 }

  func contains(_ point: SIMD2<Double>) -> Bool {
    low.x <= point.x && point.x <= high.x && low.y <= point.y && point.y <= high.y
  }

  func reaches(_ part: Part, of box: Extent) -> Bool {
    guard part == .interior else {
      return low.x <= box.high.x && box.low.x <= high.x && low.y <= box.high.y && box.low.y <= high.y
    }
    return low.x < box.high.x && box.low.x < high.x && low.y < box.high.y && box.low.y < high.y
  }

  func isClearInside(_ box: Extent) -> Bool {
    box.low.x < low.x && high.x < box.high.x && box.low.y < low.y && high.y < box.high.y
  }

  func union(_ other: Extent) -> Extent {
    Extent(low: pointwiseMin(low, other.low), high: pointwiseMax(high, other.high))
  }
}

extension Extent {
  /// The box must not cross longitude 180.
  init(_ box: BoundingBox) { self.init(low: SIMD2(box.west, box.south), high: SIMD2(box.east, box.north)) }
}

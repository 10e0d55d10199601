/// Every point of space within `stray` of a straight line.
struct Capsule {
  let start: Vector
  let span: Vector
  private let inverseSquaredSpan: Double
  var stray = 0.0

  init(from start: Vector, to end: Vector) {
    self.start = start
    span = end - start
    inverseSquaredSpan = 1 / max(span.squaredLength, 1e-300)
  }

  var end: Vector { start + span }
  var center: Vector { start + span * 0.5 }

  @inline(__always)
  func squaredDistanceFromAxis(to point: Vector) -> Double {
    let offset = point - start
    return (offset - span * min(max(offset.dot(span) * inverseSquaredSpan, 0), 1)).squaredLength
  }

  /// Nothing in the capsule is nearer to the point than this, which is negative from within.
  @inline(__always)
  func leastChord(to point: Vector) -> Double { squaredDistanceFromAxis(to: point).squareRoot() - stray }
}

extension Capsule {
  /// A capsule that holds all of the others, of which there must be one at least.
  init(around others: [Capsule]) {
    let (first, last) = (others.map(\.start) + others.map(\.end)).distantPair
    var long = Capsule(from: first, to: last)
    long.widen(toHold: others)
    // The round ends reach out as far as the sides do, so the axis can be shorter by that much.
    let inset = long.span * min(0.5, long.stray * long.inverseSquaredSpan.squareRoot())
    self.init(from: first + inset, to: last - inset)
    widen(toHold: others)
  }

  private mutating func widen(toHold others: [Capsule]) {
    for other in others {
      let farthest = max(squaredDistanceFromAxis(to: other.start), squaredDistanceFromAxis(to: other.end))
      stray = max(stray, farthest.squareRoot() + other.stray)
    }
  }
}

extension [Vector] {
  /// Two of the points, at least half as far apart as any two are. The array must not be empty.
  var distantPair: (Vector, Vector) {
    func farthest(from origin: Vector) -> Vector {
      self.max { ($0 - origin).squaredLength < ($1 - origin).squaredLength } ?? origin
    }
    let first = farthest(from: self[0])
    return (first, farthest(from: first))
  }
}

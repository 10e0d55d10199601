/// How near a box of the index can be to a point at the least, as a haversine.
///
/// The bound has no branch and works in single precision, so that a node's entries are measured four at a time. It
/// understates by more than all its rounding: a few centimetres and a hundred-thousandth, or metres at a pole and
/// across longitude 180.
package struct DistanceBound: Hashable, Sendable {
  /// 90° in units of the grid, reduced by more than single precision can lose of so large an angle.
  private static var leastQuarterCircle: Float { 900_000_000 - 256 }
  private static var radiansPerUnit: Float { Float(Double.pi / 180e7) }

  private let latitude: Int32
  /// Longitudes are halved, so that their differences fit.
  private let halfLongitude: Int32
  private let cosine: Float

  init(from point: Coordinate) {
    latitude = GridBox.units(point.latitude)
    halfLongitude = GridBox.units(point.longitude) >> 1
    cosine = Float(max(0, point.latitude.radians.cosine))
  }

  /// Never less than the haversine of that distance, so that no point at exactly that distance is lost.
  static func haversine(meters: Double) -> Float {
    let sine = (min(meters, Earth.halfCircumference) / Earth.radius / 2).sine
    return Float(sine * sine).nextUp
  }

  /// Each term of the haversine formula is taken at its own least.
  @inline(__always)
  func leastHaversine(to box: GridBox) -> Float {
    let west = box.west >> 1
    let east = box.east >> 1
    return leastHaversine(
      rise: Self.greater(Float(box.south &- latitude), Float(latitude &- box.north)),
      halfRun: Self.greater(Float(west &- halfLongitude), Float(halfLongitude &- east)),
      halfWidth: Float(east &- west), fromEquator: Self.greater(Float(box.north), -Float(box.south)))
  }

  /// The least haversine to a box that is a point, in two thirds of the steps that any other box takes.
  @inline(__always)
  func leastHaversine(toPoint point: GridBox) -> Float {
    leastHaversine(
      rise: abs(Float(point.south &- latitude)), halfRun: abs(Float(point.west >> 1 &- halfLongitude)), halfWidth: 0,
      fromEquator: abs(Float(point.south)))
  }

  /// The square of the distance to a point on a flat map, in units of the grid. It is no bound, but is cheap to compare.
  @inline(__always)
  func flatSquare(toPoint point: GridBox) -> Float {
    let rise = Float(point.south &- latitude)
    let run = Float(point.west >> 1 &- halfLongitude) * (2 * cosine)
    return rise * rise + run * run
  }

  /// The rise and the run are negative from within the box.
  @inline(__always)
  private func leastHaversine(rise: Float, halfRun: Float, halfWidth: Float, fromEquator: Float) -> Float {
    let roundTheBack = 2 * Self.leastQuarterCircle - halfWidth - halfRun
    let shorterRun = halfRun < roundTheBack ? halfRun : roundTheBack
    let up = Self.leastSine(Self.greater(rise - 2, 0) * (Self.radiansPerUnit / 2))
    let across = Self.leastSine(Self.greater(shorterRun - 3, 0) * Self.radiansPerUnit)
    let narrowest = Self.leastSine(Self.greater(Self.leastQuarterCircle - fromEquator, 0) * Self.radiansPerUnit)
    return (up * up + cosine * narrowest * across * across) * (1 - 1e-5)
  }

  /// The greater of two numbers. Written like this it is one instruction, which `max` is not.
  @inline(__always)
  private static func greater(_ first: Float, _ second: Float) -> Float { first > second ? first : second }

  /// Taylor's series cut after a negative term: just under the sine up to π/2, and far cheaper.
  @inline(__always)
  private static func leastSine(_ angle: Float) -> Float {
    let square = angle * angle
    return angle * ((1 - square * (1 / 6)) + square * square * (1 / 120 - square * (1 / 5040)))
  }
}

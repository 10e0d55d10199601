/// How near a box of the index can be to a point at the least, as a haversine.
///
/// It has no branch and works in integers and single precision, so that a node's entries are measured four at a time.
/// It understates by a few centimetres and a hundred-thousandth, which is more than all its rounding.
package struct DistanceBound: Hashable, Sendable {
  private static var quarterCircle: Int32 { 900_000_000 }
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
    let rise = max(max(box.south &- latitude, latitude &- box.north) &- 2, 0)
    let direct = max(west &- halfLongitude, halfLongitude &- east, 0)
    let roundTheBack = 2 * Self.quarterCircle &- (east &- west) &- direct
    let halfRun = max(min(direct, roundTheBack) &- 3, 0)
    let toPole = max(Self.quarterCircle &- 1 &- max(box.north, 0 &- box.south), 0)
    let up = Self.leastSine(Float(rise) * (Self.radiansPerUnit / 2))
    let across = Self.leastSine(Float(halfRun) * Self.radiansPerUnit)
    let narrowest = Self.leastSine(Float(toPole) * Self.radiansPerUnit)
    return (up * up + cosine * narrowest * across * across) * (1 - 1e-5)
  }

  /// Taylor's series cut after a negative term: just under the sine up to π/2, and far cheaper.
  @inline(__always)
  private static func leastSine(_ angle: Float) -> Float {
    let square = angle * angle
    return angle * ((1 - square * (1 / 6)) + square * square * (1 / 120 - square * (1 / 5040)))
  }
}

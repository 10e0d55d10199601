/// A circle on a flat map of its surroundings, where a distance takes a few multiplications and no sine.
///
/// The map's *square* of a distance is the haversine formula with each sine replaced by its angle, and the cosine of the
/// point's latitude by its tangent at the centre. Both only overstate. Within a circle that reaches `w` radians of
/// longitude to each side, they do so by less than a share of `w²`. A point in the thin ring that this leaves must be measured.
struct FlatDisc {
  /// Beyond these, the grid's longitudes wrap around, or its rounding is no longer small.
  private static let safeBounds = BoundingBox(validWest: -179.9, south: -85, east: 179.9, north: 85)
  private static let maximumReachInRadians = 0.2
  /// The grid moves a distance by less than these metres, and single precision a square by less than this share.
  private static let rounding = (meters: 0.03, share: 1e-5)

  /// A point whose square is at most this is inside.
  let core: Float
  /// A point whose square exceeds this is outside.
  let edge: Float

  private let latitude: Int32
  private let longitude: Int32
  /// What a squared difference of longitude is multiplied by at the centre, and how that grows with each unit northward.
  private let weight: Float
  private let weightSlope: Float
  /// How far the weight strays from the centre's within the circle.
  private let weightSpread: Float

  /// `nil` if the circle is too large, or too near a pole or longitude 180.
  init?(_ circle: Circle) {
    let reach = (circle.bounds.width / 2).radians
    guard !circle.bounds.wraps, Self.safeBounds.encloses(box: circle.bounds), reach <= Self.maximumReachInRadians
    else { return nil }
    let radiansPerUnit = GridBox.step.radians
    let chord = 2 * (circle.radius / Earth.radius / 2).sine / radiansPerUnit
    let slack = Self.rounding.meters / Earth.radius / radiansPerUnit
    core = chord > slack ? Float((chord - slack) * (chord - slack) * (1 - Self.rounding.share)) : -1
    edge = Float((chord + slack) * (chord + slack) / (1 - reach * reach - Self.rounding.share))
    latitude = GridBox.units(circle.center.latitude)
    longitude = GridBox.units(circle.center.longitude)
    let cosine = circle.center.latitude.radians.cosine
    weight = Float(cosine * cosine)
    weightSlope = Float(-cosine * circle.center.latitude.radians.sine * radiansPerUnit)
    weightSpread = abs(weightSlope) * edge.squareRoot()
  }

  /// In units of the grid. A difference of longitude that overflows is still longer than the shorter way round.
  @inline(__always)
  func square(toPoint point: GridBox) -> Float {
    let rise = Float(point.south &- latitude)
    let run = Float(point.west &- longitude)
    return rise * rise + abs(weight + weightSlope * rise) * run * run
  }

  @inline(__always)
  func relation(to box: GridBox) -> Subregion.Relation {
    let rise = Self.gaps(from: latitude, to: box.south, box.north)
    let run = Self.gaps(from: longitude, to: box.west, box.east)
    if rise.greatest * rise.greatest + (weight + weightSpread) * run.greatest * run.greatest <= core { return .inside }
    return rise.least * rise.least + (weight - weightSpread) * run.least * run.least > edge ? .outside : .straddling
  }

  /// How far a number is from the nearest and the farthest of a range.
  @inline(__always)
  private static func gaps(from middle: Int32, to low: Int32, _ high: Int32) -> (least: Float, greatest: Float) {
    let below = Int(low) &- Int(middle)
    let above = Int(middle) &- Int(high)
    return (Float(max(below, above, 0)), Float(-min(below, above)))
  }
}

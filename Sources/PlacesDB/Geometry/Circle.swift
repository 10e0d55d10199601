/// Every point within a distance of a centre, the edge included.
package struct Circle: Region, Hashable {
  /// Twice as far as anything is.
  private static let unboundedRadius = 2 * Earth.halfCircumference

  package let center: Coordinate
  package let radius: Double
  package let bounds: BoundingBox
  private let cosine: Double
  private let edgeHaversine: Double

  package init(center: Coordinate, radius: Double) {
    self.center = center
    self.radius = radius
    bounds = BoundingBox(center).widened(by: radius)
    cosine = center.latitude.radians.cosine
    edgeHaversine = Self.haversine(meters: radius)
  }

  /// The whole globe, as seen from a point.
  init(unboundedAround center: Coordinate) { self.init(center: center, radius: Self.unboundedRadius) }

  package var isUnbounded: Bool { radius == Self.unboundedRadius }
  package var anchor: Coordinate { center }

  package func measure(_ point: Coordinate) -> Proximity? {
    let meters = center.meters(to: point, ownCosine: cosine)
    return meters <= radius ? Proximity(distance: Distance(validMeters: meters)) : nil
  }

  package func mayTouch(_ box: GridBox) -> Bool { leastHaversine(to: box) <= edgeHaversine }

  package func depth(at point: Coordinate) -> Double {
    radius >= Earth.halfCircumference ? .infinity : radius - center.meters(to: point, ownCosine: cosine)
  }

  /// No point of the box is nearer than this. Each term of the haversine formula is taken at its own least.
  @inline(__always)
  func leastHaversine(to box: GridBox) -> Double {
    let south = GridBox.degrees(box.south) - GridBox.step
    let north = GridBox.degrees(box.north) + GridBox.step
    let west = GridBox.degrees(box.west) - GridBox.step
    let east = GridBox.degrees(box.east) + GridBox.step
    // Swift's own `max` must mind NaN, and so is not one instruction.
    @inline(__always) func larger(_ left: Double, _ right: Double) -> Double { left > right ? left : right }
    let rise = larger(larger(south - center.latitude, center.latitude - north), 0)
    let direct = larger(larger(west - center.longitude, center.longitude - east), 0)
    let run = -larger(-direct, -larger(360 - (east - west) - direct, 0))
    let up = Self.leastSine(rise.radians / 2)
    let across = Self.leastSine(run.radians / 2)
    let narrowest = Self.leastSine(larger(90 - larger(north, -south), 0).radians)
    return up * up + cosine * narrowest * across * across
  }

  /// Rounded up, so that comparing a lower bound with it never loses a point at exactly that distance.
  static func haversine(meters: Double) -> Double {
    let sine = (min(meters, Earth.halfCircumference) / Earth.radius / 2).sine
    return sine * sine * (1 + 1e-12)
  }

  /// Taylor's series cut after a negative term: just under the sine up to π/2, and far cheaper.
  @inline(__always)
  private static func leastSine(_ angle: Double) -> Double {
    let square = angle * angle
    return angle * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040))))
  }
}

extension Circle: Shape {
  package static var kind: String { "circle" }

  package init(_ stored: StoredShape) throws {
    self.init(center: try stored.required(\.center), radius: try stored.required(\.radius))
  }

  package var stored: StoredShape { StoredShape(center: center, radius: radius) }

  package var phrase: String { "\(Distance(validMeters: radius)) around \(center)" }

  package func heading(name: String?) -> String {
    let place = Location(name: name, coordinate: center).nameAndPosition
    return isUnbounded ? "Nearest to \(place)" : "Within \(Distance(validMeters: radius)) of \(place)"
  }

  package var dimensions: [ShapeDimension] {
    [.number(name: "lat", center.latitude), .number(name: "lon", center.longitude), .number(name: "radius_m", radius)]
  }

  package var distanceCircle: Circle? { self }
  package var enclosingCircle: Circle { self }
  package func encloses(_ other: any Shape) -> Bool { encloses(circleAround: other) }
}

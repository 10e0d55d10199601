/// Every point within a distance of a centre, the edge included.
package struct Circle: Region, Hashable {
  /// The radius of a circle that holds the whole globe: twice the greatest distance on it.
  static let unboundedRadius = 2 * Earth.halfCircumference

  package let center: Coordinate
  package let radius: Double
  package let bounds: BoundingBox
  let distanceBound: DistanceBound
  let edgeHaversine: Float

  package init(center: Coordinate, radius: Double) {
    self.center = center
    self.radius = radius
    bounds = BoundingBox(center).widened(by: radius)
    distanceBound = DistanceBound(from: center)
    edgeHaversine = DistanceBound.haversine(meters: radius)
  }

  /// The whole globe, as seen from a point.
  init(unboundedAround center: Coordinate) { self.init(center: center, radius: Self.unboundedRadius) }

  package var isUnbounded: Bool { radius == Self.unboundedRadius }
  package var anchor: Coordinate { center }

  package func measure(_ point: Coordinate) -> Proximity? {
    let meters = center.meters(to: point)
    return meters <= radius ? Proximity(distance: Distance(validMeters: meters)) : nil
  }

  package var quickTest: QuickTest { .within(haversine: edgeHaversine, of: distanceBound) }

  package func mayTouch(_ box: GridBox) -> Bool { distanceBound.leastHaversine(to: box) <= edgeHaversine }

  package func depth(at point: Coordinate) -> Double {
    radius >= Earth.halfCircumference ? .infinity : radius - center.meters(to: point)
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

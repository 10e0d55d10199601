/// Every point within a distance of a route.
package struct Corridor: Region, Hashable {
  package let route: Route
  package let radius: Double
  package let bounds: BoundingBox

  package init(route: Route, radius: Double) {
    self.route = route
    self.radius = radius
    bounds = route.bounds.widened(by: radius)
  }

  package var anchor: Coordinate { route.segments[0][0] }

  package func measure(_ point: Coordinate) -> Proximity? {
    route.tree.proximity(of: point, within: radius)
  }

  package func mayTouch(_ box: GridBox) -> Bool {
    let box = BoundingBox(
      validWest: GridBox.degrees(box.west), south: GridBox.degrees(box.south), east: GridBox.degrees(box.east),
      north: GridBox.degrees(box.north))
    let center = Vector(latitude: (box.south + box.north) / 2, longitude: (box.west + box.east) / 2)
    // An arc is longer than its chord, and the metre covers the grid's rounding.
    return route.tree.mayReach(center, chord: (radius + box.reach + 1) / Earth.radius)
  }

  package func depth(at point: Coordinate) -> Double {
    radius - (route.tree.proximity(of: point, within: .infinity)?.distance?.meters ?? Earth.halfCircumference)
  }
}

extension Corridor: Shape {
  package static var kind: String { "corridor" }

  package init(_ stored: StoredShape) throws {
    self.init(route: try Route(stored.required(\.lines)), radius: try stored.required(\.radius))
  }

  package var stored: StoredShape { StoredShape(radius: radius, lines: route.lines) }

  package var phrase: String {
    let width = Distance(validMeters: radius)
    let isPlaces = route.segments.count > 1 && route.length.meters == 0
    return isPlaces
      ? "\(width) around \(route.segments.count.counting("place"))"
      : "\(width) either side of a route of \(route.length)"
  }

  package func heading(name: String?) -> String {
    "Within \(Distance(validMeters: radius)) of \(name ?? "the route") (\(route.length) long)"
  }

  package var dimensions: [ShapeDimension] {
    [.number(name: "radius_m", radius), .number(name: "length_m", route.length.meters.rounded(decimals: 1))]
  }

  package var distanceCircle: Circle? { nil }

  package func encloses(_ other: any Shape) -> Bool {
    guard let inner = other as? Corridor, route.includes(inner.route) else { return encloses(circleAround: other) }
    return inner.radius <= radius
  }
}

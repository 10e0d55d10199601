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

  package func measure(_ point: Coordinate) -> (offset: Double, along: Double)? {
    route.tree.position(of: point, within: radius)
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
    radius - (route.tree.position(of: point, within: .infinity)?.offset ?? Earth.halfCircumference)
  }
}

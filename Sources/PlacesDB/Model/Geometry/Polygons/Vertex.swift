/// A corner of a polygon. Its longitude may lie beyond ±180, as 190 does for -170.
package struct Vertex: Equatable, Sendable {
  /// Exports round the map's edge to such as 180.00000000000006.
  private static let slack = 1e-9

  let position: Coordinate
  /// How many times 360° to add to the position's longitude.
  var turn: Int

  init(_ position: Coordinate, turn: Int = 0) {
    self.position = position
    self.turn = turn
  }

  package init(latitude: Double, longitude: Double) throws {
    func snapped(_ degrees: Double, to edge: Double) -> Double {
      abs(degrees) > edge && abs(degrees) < edge + Self.slack ? (degrees < 0 ? -edge : edge) : degrees
    }
    let longitude = snapped(longitude, to: 180)
    turn = abs(longitude) > 180 && abs(longitude) <= 360 ? (longitude < 0 ? -1 : 1) : 0
    position = try Coordinate(latitude: snapped(latitude, to: 90), longitude: longitude - 360 * Double(turn))
  }

  var x: Double { x(shiftedBy: 0) }
  var y: Double { position.latitude }

  func x(shiftedBy turns: Int) -> Double { position.longitude + 360 * Double(turn + turns) }

  package static func == (left: Vertex, right: Vertex) -> Bool { left.x == right.x && left.y == right.y }

  /// The positions that cut an edge into equal steps, without the edge's ends.
  static func positions(between start: Vertex, and end: Vertex, stepCount: Int) -> [Coordinate] {
    (1..<stepCount).map { step in
      let share = Double(step) / Double(stepCount)
      let longitude = (start.x + (end.x - start.x) * share).remainder(dividingBy: 360)
      return Coordinate(validLatitude: start.y + (end.y - start.y) * share, longitude: longitude)
    }
  }
}

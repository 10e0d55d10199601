import PlacesDB

/// A line or a ring whose edges are straight in longitude and latitude, and that does not cross longitude 180.
struct Outline: Sendable {
  struct Point {
    let x: Double
    let y: Double

    func moved(towards other: Point, by share: Double) -> Point {
      Point(x: x + (other.x - x) * share, y: y + (other.y - y) * share)
    }
  }

  private let points: [Point]
  private var west = Double.infinity
  private var south = Double.infinity
  private var east = -Double.infinity
  private var north = -Double.infinity

  init(_ points: [Point]) {
    self.points = points
    for point in points {
      west = min(west, point.x)
      south = min(south, point.y)
      east = max(east, point.x)
      north = max(north, point.y)
    }
  }

  /// The outline's part in the box, by Sutherland and Hodgman's method: where it leaves, it goes on along the edge.
  func clipped(to box: BoundingBox, isClosed: Bool, longestEdge: Double) -> [Coordinate] {
    guard west <= box.east, east >= box.west, south <= box.north, north >= box.south else { return [] }
    var rest = points
    if west < box.west { rest = Self.cut(rest, isClosed: isClosed) { $0.x - box.west } }
    if east > box.east { rest = Self.cut(rest, isClosed: isClosed) { box.east - $0.x } }
    if south < box.south { rest = Self.cut(rest, isClosed: isClosed) { $0.y - box.south } }
    if north > box.north { rest = Self.cut(rest, isClosed: isClosed) { box.north - $0.y } }

    var positions: [Coordinate] = []
    guard var previous = isClosed ? rest.last : rest.first else { return [] }
    for point in rest {
      let stepCount = 1 + Int(max(abs(point.x - previous.x), abs(point.y - previous.y)) / longestEdge)
      for step in 1...stepCount {
        let stop = previous.moved(towards: point, by: Double(step) / Double(stepCount))
        positions.append(Coordinate(validLatitude: stop.y, longitude: stop.x))
      }
      previous = point
    }
    return positions
  }

  /// Keeps the side on which the depth is not negative.
  private static func cut(_ points: [Point], isClosed: Bool, depth: (Point) -> Double) -> [Point] {
    guard var previous = isClosed ? points.last : points.first else { return [] }
    var previousDepth = depth(previous)
    var kept: [Point] = []
    for point in points {
      let ownDepth = depth(point)
      if (ownDepth < 0) != (previousDepth < 0) {
        kept.append(previous.moved(towards: point, by: previousDepth / (previousDepth - ownDepth)))
      }
      if ownDepth >= 0 { kept.append(point) }
      previous = point
      previousDepth = ownDepth
    }
    return kept
  }
}

/// Finds the few packed articles of which one is the closest to a point, without reading a record.
///
/// The walk goes depth first, and each article that it meets shrinks the circle that is left to search. Given a small
/// circle to start with, that is several times quicker than the ordering that ``DistanceWalk`` does.
struct ClosestWalk {
  private struct Finalist {
    let candidate: Candidate
    let leastHaversine: Float
  }

  /// The grid moves a position by less than this many metres.
  private static let gridError = 0.02
  /// So many articles at one spot take long enough to check for cancellation.
  private static let crowdCount = 1024

  private let forest: Forest
  private var circle = Circle(unboundedAround: Coordinate(validLatitude: 0, longitude: 0))
  private var window = GridWindow(.world)
  /// Kept from one point to the next for its memory.
  private var finalists: [Finalist] = []

  init(in forest: Forest) { self.forest = forest }

  /// Hands over candidates among which are all of the closest articles in the circle.
  mutating func forEachFinalist(in start: Circle, _ body: (Candidate) throws -> Void) throws {
    finalists.removeAll(keepingCapacity: true)
    narrow(to: start)
    for index in forest.roots.indices { try visit(forest.roots[index]) }
    for finalist in finalists where finalist.leastHaversine <= circle.edgeHaversine { try body(finalist.candidate) }
  }

  private mutating func visit(_ node: Node) throws {
    var rest = node.entries(in: window)
    while rest != 0 {
      let (index, haversine) = closestEntry(among: rest, of: node)
      guard haversine <= circle.edgeHaversine else { return }
      rest &= ~(1 &<< index)
      let radius = circle.radius
      if node.height == 0 {
        try meet(index, of: node, leastHaversine: haversine)
      } else {
        try visit(forest.nodes.child(index, of: node))
      }
      if circle.radius < radius, rest != 0 { rest &= node.entries(in: window) }
    }
  }

  /// Of equally close entries it takes the last, whose band has the most articles and so probably the closest.
  @inline(__always)
  private func closestEntry(among entries: UInt64, of node: Node) -> (index: Int, haversine: Float) {
    var closest = (index: entries.trailingZeroBitCount, haversine: Float.infinity)
    var rest = entries
    while rest != 0 {
      let index = rest.trailingZeroBitCount
      rest &= rest &- 1
      let haversine = circle.distanceBound.leastHaversine(to: node.box(index))
      if haversine <= closest.haversine { closest = (index, haversine) }
    }
    return closest
  }

  private mutating func meet(_ index: Int, of leaf: Node, leastHaversine: Float) throws {
    finalists.append(Finalist(candidate: leaf.candidate(index), leastHaversine: leastHaversine))
    if finalists.count.isMultiple(of: Self.crowdCount) { try Cancellation.check() }
    let point = leaf.point(index)
    let position = Coordinate(validLatitude: GridBox.degrees(point.south), longitude: GridBox.degrees(point.west))
    let reach = circle.center.meters(to: position) + Self.gridError
    if reach < circle.radius { narrow(to: Circle(center: circle.center, radius: reach)) }
  }

  private mutating func narrow(to smaller: Circle) {
    circle = smaller
    window = GridWindow(smaller.bounds)
  }
}

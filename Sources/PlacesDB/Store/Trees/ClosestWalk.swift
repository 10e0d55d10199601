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
  private var centerOnGrid = GridBox(.world)
  /// Kept from one point to the next for its memory.
  private var finalists: [Finalist] = []

  init(in forest: Forest) { self.forest = forest }

  /// Hands over candidates among which are all of the closest articles in the circle.
  mutating func forEachFinalist(in start: Circle, _ body: (Candidate) throws -> Void) throws {
    finalists.removeAll(keepingCapacity: true)
    centerOnGrid = GridBox(BoundingBox(start.center))
    narrow(to: start)
    for index in forest.roots.indices { try visit(forest.roots[index]) }
    for finalist in finalists where finalist.leastHaversine <= circle.edgeHaversine { try body(finalist.candidate) }
  }

  private mutating func visit(_ node: Node) throws {
    var rest = node.entries(in: window)
    while let (index, haversine) = takeClosestEntry(from: &rest, of: node) {
      let radius = circle.radius
      if node.height == 0 {
        try meet(index, of: node, leastHaversine: haversine)
      } else {
        try visit(forest.nodes.child(index, of: node))
      }
      if circle.radius < radius, rest != 0 { rest &= node.entries(in: window) }
    }
  }

  /// Takes the closest out of a set of entries, and drops those that it finds to lie outside the circle.
  ///
  /// It starts with the last, whose band has the most articles, and takes at once one whose box has the centre.
  @inline(__always)
  private func takeClosestEntry(from entries: inout UInt64, of node: Node) -> (index: Int, haversine: Float)? {
    var closest = (index: 0, haversine: Float.infinity)
    var rest = entries
    while rest != 0, closest.haversine > 0 {
      let index = UInt64.bitWidth &- 1 &- rest.leadingZeroBitCount
      rest &= ~(1 &<< index)
      let box = node.box(index)
      let haversine = box.encloses(centerOnGrid) ? 0 : circle.distanceBound.leastHaversine(to: box)
      if haversine > circle.edgeHaversine { entries &= ~(1 &<< index) }
      if haversine < closest.haversine { closest = (index, haversine) }
    }
    guard entries != 0 else { return nil }
    entries &= ~(1 &<< closest.index)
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

/// Finds the few packed articles of which one is the closest to a point, without reading a record.
///
/// The walk goes depth first, and each leaf that it meets shrinks the circle that is left to search. Given a small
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
    guard rest != 0 else { return }
    guard node.height > 0 else { return try meet(rest, of: node) }
    while let index = takeClosestEntry(from: &rest, of: node) {
      let radius = circle.radius
      try visit(forest.nodes.child(index, of: node))
      if circle.radius < radius, rest != 0 { rest &= node.entries(in: window) }
    }
  }

  /// Takes the closest out of a set of entries, and drops those that it finds to lie outside the circle.
  ///
  /// It starts with the last, whose band has the most articles, and takes at once one whose box has the centre.
  @inline(__always)
  private func takeClosestEntry(from entries: inout UInt64, of node: Node) -> Int? {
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
    return closest.index
  }

  /// Shrinks the circle to what seems the closest of a leaf's entries, and makes finalists of those that are left.
  @inline(never)
  private mutating func meet(_ entries: UInt64, of leaf: Node) throws {
    let point = leaf.point(roughlyClosest(among: entries, of: leaf))
    var rest = entries
    if circle.distanceBound.leastHaversine(toPoint: point) <= circle.edgeHaversine {
      let position = Coordinate(validLatitude: GridBox.degrees(point.south), longitude: GridBox.degrees(point.west))
      let reach = circle.center.meters(to: position) + Self.gridError
      if reach < circle.radius { narrow(to: Circle(center: circle.center, radius: reach)) }
      if rest.nonzeroBitCount > 2 { rest &= leaf.entries(in: window) }
    }
    while rest != 0 {
      let index = rest.trailingZeroBitCount
      rest &= rest &- 1
      let haversine = circle.distanceBound.leastHaversine(toPoint: leaf.point(index))
      guard haversine <= circle.edgeHaversine else { continue }
      finalists.append(Finalist(candidate: leaf.candidate(index), leastHaversine: haversine))
    }
    if finalists.count > Self.crowdCount { try Cancellation.check() }
  }

  /// The closest entry on a flat map. A wrong one, as near a pole, only leaves the circle wider.
  @inline(__always)
  private func roughlyClosest(among entries: UInt64, of leaf: Node) -> Int {
    // Squares are ordered as their bits are, so the least of these keys can be kept without a branch.
    var leastKey = UInt64.max
    var rest = entries
    while rest != 0 {
      let index = rest.trailingZeroBitCount
      rest &= rest &- 1
      let square = circle.distanceBound.flatSquare(toPoint: leaf.point(index))
      leastKey = min(leastKey, UInt64(square.bitPattern) &<< 8 | UInt64(truncatingIfNeeded: index))
    }
    return Int(UInt8(truncatingIfNeeded: leastKey))
  }

  private mutating func narrow(to smaller: Circle) {
    circle = smaller
    window = GridWindow(smaller.bounds)
  }
}

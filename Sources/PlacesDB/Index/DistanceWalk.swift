/// Gives the articles of both R*Trees that may lie in a circle, nearest first.
///
/// Every key is a lower bound on the distance of all that lies under its entry, so nothing nearer is left behind.
struct DistanceWalk {
  private struct Step {
    let node: Node
    let index: Int32
    let isRecent: Bool
  }

  private let packed: StoredTree
  private let recent: StoredTree
  private let circle: Circle
  private let window: GridWindow
  private let packedIDs: [Range<Int>]
  private var open = Heap<Double, Step>()
  private var limit: Double

  /// Only what overlaps `bounds` is given and, of the packed articles, only those in `packedIDs`.
  init(packed: Forest, recent: StoredTree, from circle: Circle, bounds: BoundingBox, packedIDs: [Range<Int>]) throws {
    self.packed = packed.nodes
    self.recent = recent
    self.circle = circle
    self.packedIDs = packedIDs
    window = GridWindow(bounds)
    limit = Circle.haversine(meters: circle.radius)
    for root in packed.roots { enter(root, isRecent: false) }
    enter(try recent.root(), isRecent: true)
  }

  mutating func stop(beyond meters: Double) { limit = Circle.haversine(meters: meters) }

  mutating func nextID() throws -> Int? {
    while let nearest = open.first, nearest.key <= limit {
      let step = nearest.payload
      open.removeFirst()
      let entry = step.node[Int(step.index)]
      guard step.isRecent || packedIDs.contains(where: { entry.best < $0.upperBound && entry.worst >= $0.lowerBound })
      else { continue }
      if step.node.height == 0 { return Int(entry.id) }
      let tree = step.isRecent ? recent : packed
      enter(try tree.child(Int(step.index), of: step.node), isRecent: step.isRecent)
    }
    return nil
  }

  private mutating func enter(_ node: Node, isRecent: Bool) {
    var entries = node.entries(in: window)
    while entries != 0 {
      let index = entries.trailingZeroBitCount
      entries &= entries &- 1
      let haversine = circle.leastHaversine(to: node[index].box)
      if haversine <= limit { open.insert(Step(node: node, index: Int32(index), isRecent: isRecent), key: haversine) }
    }
  }
}

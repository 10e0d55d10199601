/// Gives the articles of both R*Trees that may lie in a circle, nearest first.
///
/// Every key is a lower bound on the distance of all that lies under its entry, so nothing nearer is left behind. Only
/// the nearest remaining entry of each open node is in the heap, since few of the others are ever reached.
struct DistanceWalk {
  private struct OpenNode {
    let node: Node
    /// Where its entries' keys start in `keys`.
    let firstKey: Int32
    /// Its nearest remaining entry.
    var index: Int16
    let isRecent: Bool
  }

  private let packed: StoredTree
  private let recent: StoredTree
  private let bound: DistanceBound
  private let window: GridWindow
  private let packedIDs: [Range<Int>]
  private var open = Heap<Float, OpenNode>()
  /// A column for each open node. An entry that is not to be visited, or has been, has infinity.
  private var keys: [Float] = []
  /// Where the columns of closed nodes start.
  private var vacancies: [Int32] = []
  private var limit: Float

  /// Only what overlaps `bounds` is given and, of the packed articles, only those in `packedIDs`.
  init(packed: Forest, recent: StoredTree, from circle: Circle, bounds: BoundingBox, packedIDs: [Range<Int>]) throws {
    self.packed = packed.nodes
    self.recent = recent
    bound = circle.distanceBound
    self.packedIDs = packedIDs
    window = GridWindow(bounds)
    limit = DistanceBound.haversine(meters: circle.radius)
    keys.reserveCapacity(32 * Node.columnLength)
    for root in packed.roots { enter(root, isRecent: false) }
    enter(try recent.root(), isRecent: true)
  }

  mutating func stop(beyond meters: Double) { limit = DistanceBound.haversine(meters: meters) }

  mutating func nextID() throws -> Int? {
    while let nearest = open.first, nearest.key <= limit {
      let step = nearest.payload
      let index = Int(step.index)
      keys[Int(step.firstKey) &+ index] = .infinity
      if let next = advanced(step) { open.replaceFirst(with: next.payload, key: next.key) } else { open.removeFirst() }
      let entry = step.node[index]
      guard step.isRecent || packedIDs.contains(where: { entry.best < $0.upperBound && entry.worst >= $0.lowerBound })
      else { continue }
      if step.node.height == 0 { return Int(entry.id) }
      let tree = step.isRecent ? recent : packed
      enter(try tree.child(index, of: step.node), isRecent: step.isRecent)
    }
    return nil
  }

  private mutating func enter(_ node: Node, isRecent: Bool) {
    let entries = node.entries(in: window)
    guard entries != 0 else { return }
    let firstKey = vacancies.popLast() ?? Int32(keys.count)
    if firstKey == keys.count { keys.append(contentsOf: repeatElement(0, count: Node.columnLength)) }
    keys.withUnsafeMutableBufferPointer { [bound] keys in
      let column = UnsafeMutableBufferPointer(rebasing: keys[Int(firstKey)...])
      // Measuring them all without a branch is quicker than picking some.
      for index in 0..<Node.columnLength { column[index] = bound.leastHaversine(to: node.box(index)) }
      var others = ~entries & (1 << Node.columnLength - 1)
      while others != 0 {
        column[others.trailingZeroBitCount] = .infinity
        others &= others &- 1
      }
    }
    guard let first = advanced(OpenNode(node: node, firstKey: firstKey, index: 0, isRecent: isRecent)) else { return }
    open.insert(first.payload, key: first.key)
  }

  /// The node at its nearest remaining entry. If it has none within the limit, it is closed.
  private mutating func advanced(_ step: OpenNode) -> Heap<Float, OpenNode>.Element? {
    // Without its sign a key's bits are in its order. The lowest can carry the index, and it stays a lower bound.
    let least = keys.withUnsafeBufferPointer { keys in
      var least = Int32.max
      for index in 0..<Node.columnLength {
        let bits = Int32(bitPattern: keys[Int(step.firstKey) &+ index].bitPattern & 0x7fff_ffc0)
        least = min(least, bits | Int32(truncatingIfNeeded: index))
      }
      return least
    }
    let key = Float(bitPattern: UInt32(bitPattern: least & ~63))
    guard key <= limit else {
      vacancies.append(step.firstKey)
      return nil
    }
    var next = step
    next.index = Int16(least & 63)
    return Heap.Element(key: key, payload: next)
  }
}

/// Gives the articles of some trees that may lie in a circle: the nearest first, or those of least ``Remoteness``.
///
/// Every key is a lower bound on that measure of all that lies under its entry, so nothing nearer is left behind. Only
/// the nearest remaining entry of each open node is in the tournament, since few of the others are ever reached.
/// A walk must not be copied, since the copies would share their progress.
struct DistanceWalk {
  /// Trees to walk.
  struct Source {
    let forest: Forest
    /// The least ``Remoteness/penalty(for:)`` of the articles that are wanted from these trees.
    var penalty = 0.0
  }

  private struct OpenNode {
    let node: Node
    /// Where the keys of the node's entries start in `keys`.
    let firstKey: Int32
    /// The index of the node's nearest remaining entry.
    var index: Int16
    let table: StoredTree.Table
    /// The factor for the penalty of the node's ``Source``.
    let stretch: Float
  }

  private let nodes: NodeReader
  /// `nil` if the walk goes by distance alone. Its keys are then haversines, and otherwise metres.
  private let stretches: RankStretches?
  /// The haversine of the circle's radius.
  private let edge: Float
  private let bound: DistanceBound
  /// The bounds that entries must overlap, or `nil` for the whole world.
  private let window: GridWindow?
  private let packedIDs: [Range<Int>]
  /// Keyed by the bits of each node's least key, which are in the same order as the keys.
  private let open = Tournament<OpenNode>()
  /// A column for each open node. An entry that is not to be visited, or has been, has infinity.
  private var keys: [Float] = []
  /// Where the columns of closed nodes start.
  private var vacancies: [Int32] = []
  /// The largest key that the walk still visits, as its bits.
  private var limit: Int32
  private(set) var openedCount = 0
  /// Leaves of packed articles that are opened from now on give only the ids in it.
  var filterIDs: IDSet?
  /// If set, only what may lie in it is given.
  var territory: Territory?

  /// Only what overlaps `bounds` is given and, of the packed articles, only those in `packedIDs`.
  ///
  /// With `stretches`, the order is that of remoteness. An article that is in two sources is given twice.
  init(
    _ packed: [Source], recent: StoredTree, from circle: Circle, bounds: BoundingBox, packedIDs: [Range<Int>],
    stretches: RankStretches? = nil
  ) throws {
    nodes = recent.nodes
    bound = circle.distanceBound
    self.packedIDs = packedIDs
    self.stretches = stretches
    window = bounds == .world ? nil : GridWindow(bounds)
    edge = DistanceBound.haversine(meters: circle.radius)
    limit = Self.bits(of: stretches == nil ? edge : .greatestFiniteMagnitude)
    keys.reserveCapacity(32 * Node.columnLength)
    for source in packed {
      let stretch = stretches == nil ? 1 : Float(Remoteness.stretch(points: source.penalty))
      for root in source.forest.roots { enter(root, of: source.forest.nodes.table, stretch: stretch) }
    }
    enter(try recent.root(), of: .recent, stretch: 1)
  }

  /// The metres are a distance or a remoteness, as the walk's order is.
  mutating func stop(beyond meters: Double) {
    limit = Self.bits(of: stretches == nil ? DistanceBound.haversine(meters: meters) : Float(meters).nextUp)
  }

  /// Whether nothing within the limit remains.
  var isAtEnd: Bool { open.firstKey.map { $0 > limit } ?? true }

  /// Fills the batch with the next candidates. Stops early once the walk has opened `maximumCount` nodes in all.
  mutating func fill(_ batch: inout CandidateBatch, openingAtMost maximumCount: Int) throws {
    while !batch.isFull, openedCount < maximumCount, !isAtEnd, let step = open.first {
      let index = Int(step.index)
      keys[Int(step.firstKey) &+ index] = .infinity
      var next = step
      if let nextKey = advance(&next) { open.replaceFirst(with: next, key: nextKey) } else { open.removeFirst() }
      let entry = step.node[index]
      guard
        step.table == .recent
          || packedIDs.contains(where: { entry.best < $0.upperBound && entry.worst >= $0.lowerBound })
      else { continue }
      if territory?.mayTouch(entry.box) == false { continue }
      if step.node.height == 0 {
        batch.append(Candidate(id: entry.id, address: entry.address))
      } else {
        let child = try StoredTree(table: step.table, nodes: nodes).child(index, of: step.node)
        enter(child, of: step.table, stretch: step.stretch)
      }
    }
  }

  private mutating func enter(_ node: Node, of table: StoredTree.Table, stretch: Float) {
    openedCount &+= 1
    var entries = window.map(node.entries) ?? node.allEntries
    if node.isCompact, let filterIDs { entries = filterIDs.members(among: entries, of: node) }
    guard entries != 0 else { return }
    let firstKey = vacancies.popLast() ?? Int32(keys.count)
    if firstKey == keys.count { keys.append(contentsOf: repeatElement(0, count: Node.columnLength)) }
    keys.withUnsafeMutableBufferPointer { [bound] keys in
      let column = UnsafeMutableBufferPointer(rebasing: keys[Int(firstKey)...])
      // Measuring them all without a branch is quicker than picking some.
      if node.isCompact {
        for index in 0..<Node.columnLength { column[index] = bound.leastHaversine(toPoint: node.point(index)) }
      } else {
        for index in 0..<node.paddedCount { column[index] = bound.leastHaversine(to: node.box(index)) }
      }
      var others = ~entries & (1 &<< node.paddedCount &- 1)
      while others != 0 {
        column[others.trailingZeroBitCount] = .infinity
        others &= others &- 1
      }
    }
    var first = OpenNode(node: node, firstKey: firstKey, index: 0, table: table, stretch: stretch)
    if let stretches { weigh(first, by: stretches) }
    guard let key = advance(&first) else { return }
    open.insert(first, key: key)
    guard node.height == 1, table != .recent else { return }
    StoredTree(table: table, nodes: nodes).prefetchLeaves(1 &<< first.index, of: node)
  }

  /// Turns a node's keys from haversines into remotenesses. The chord stands in for the arc, which is never shorter.
  private mutating func weigh(_ open: OpenNode, by stretches: RankStretches) {
    for index in 0..<open.node.count {
      let place = Int(open.firstKey) &+ index
      guard keys[place] <= edge else {
        keys[place] = .infinity
        continue
      }
      let entry = open.node[index]
      let meters = Float(2 * Earth.radius) * abs(keys[place]).squareRoot() + Float(Remoteness.margin)
      let least = open.table == .recent ? RankStretches.least(ofRecent: entry) : stretches.least(ofPacked: entry)
      keys[place] = meters * least * open.stretch
    }
  }

  /// Moves to the node's nearest remaining entry, and returns its key. If it has none within the limit, it is closed.
  private mutating func advance(_ step: inout OpenNode) -> Int32? {
    // The lowest bits of a key can carry the index, and it stays a lower bound.
    let least = keys.withUnsafeBufferPointer { [step] keys in
      var least = Int32.max
      for index in 0..<step.node.paddedCount {
        least = min(least, Self.bits(of: keys[Int(step.firstKey) &+ index]) & ~63 | Int32(truncatingIfNeeded: index))
      }
      return least
    }
    guard least & ~63 <= limit else {
      vacancies.append(step.firstKey)
      return nil
    }
    step.index = Int16(least & 63)
    return least & ~63
  }

  /// A key's bits, which sort as the keys do. The sign is cleared, since a zero may be negative.
  @inline(__always)
  private static func bits(of key: Float) -> Int32 { Int32(bitPattern: key.bitPattern) & .max }
}

/// The nodes of one table, as one reader sees them.
struct StoredTree {
  enum Table: Int, CaseIterable {
    case packed, recent, covered, grouped

    var name: String { ["packed_index", "recent_index", "coverage_index", "placesdb_group"][rawValue] }
    /// Whether an entry of a leaf is a point whose id is its rank.
    var hasRankedPoints: Bool { self == .packed || self == .grouped }
  }

  private static let greatestPrefetchCount = 8

  let table: Table
  let nodes: NodeStore

  /// A table that has several trees needs the number.
  @inline(__always)
  func root(numbered number: Int32 = NodeFormat.rootNumber) throws -> Node {
    try nodes.node(number, of: table, height: nil, origin: number)
  }

  /// Heights fall and each node has one way in, so even a damaged tree is walked in bounded time.
  @inline(__always)
  func child(_ index: Int, of parent: Node) throws -> Node {
    let number = parent[index].id
    let origin = (parent.origin &* 0x2f0b_4c47) &+ Int32(truncatingIfNeeded: index &+ 1)
    let node = try nodes.node(number, of: table, height: parent.height &- 1, origin: origin)
    guard node.origin == origin else { throw nodes.damage("has two parents", node: number, of: table) }
    return node
  }

  /// Starts the first of these children on their way from memory, if the cache has them.
  @inline(__always)
  func prefetchLeaves(_ entries: UInt64, of parent: Node) {
    var rest = entries
    for _ in 0..<min(entries.nonzeroBitCount, Self.greatestPrefetchCount) {
      nodes.prefetchLeaf(parent[rest.trailingZeroBitCount].id, of: table)
      rest &= rest &- 1
    }
  }
}

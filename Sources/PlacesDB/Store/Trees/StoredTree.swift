/// The nodes of one table, as one snapshot sees them.
struct StoredTree {
  enum Table: Int, CaseIterable {
    case packed, recent, covered, grouped

    var name: String { ["packed_index", "recent_index", "coverage_index", "placesdb_group"][rawValue] }
    /// Whether the table's leaves hold packed articles, whose ids are their ranks and whose records lie in blocks.
    var hasRecords: Bool { self == .packed || self == .grouped }

    /// A node's key in the shared cache, or `nil` if this table's nodes are not kept there.
    @inline(__always)
    func cacheKey(_ number: Int32) -> CacheKey? {
      switch self {
      case .packed: CacheKey(kind: .packedNode, number: number)
      case .grouped: CacheKey(kind: .groupNode, number: number)
      case .recent: CacheKey(kind: .recentNode, number: number)
      case .covered: nil
      }
    }
  }

  private static let maximumPrefetchCount = 8

  let table: Table
  let nodes: NodeReader

  /// The root node. The groups' table holds several trees, so there the caller gives the root's number.
  @inline(__always)
  func root(numbered number: Int32 = NodeBlob.rootNumber) throws -> Node {
    try nodes.node(number, of: table, height: nil, pathHash: number)
  }

  /// The child of an entry. Heights must fall and a node may have only one parent, so even a damaged tree is walked in
  /// bounded time.
  @inline(__always)
  func child(_ index: Int, of parent: Node) throws -> Node {
    let number = parent[index].id
    let pathHash = (parent.pathHash &* 0x2f0b_4c47) &+ Int32(truncatingIfNeeded: index &+ 1)
    let node = try nodes.node(number, of: table, height: parent.height &- 1, pathHash: pathHash)
    guard node.pathHash == pathHash, node.height < parent.height else {
      throw nodes.damage("has two parents", node: number, of: table)
    }
    return node
  }

  /// Prefetches the first few of these children into the processor's cache, if the shared cache has them.
  @inline(__always)
  func prefetchLeaves(_ entries: UInt64, of parent: Node) {
    var rest = entries
    for _ in 0..<min(entries.nonzeroBitCount, Self.maximumPrefetchCount) {
      nodes.prefetchLeaf(parent[rest.trailingZeroBitCount].id, of: table)
      rest &= rest &- 1
    }
  }
}

/// Gives the entries of an R*Tree that may lie in a region, best rank first.
///
/// A node's entries are sorted, and none is better than the entry that leads to the node. So the best of the open
/// nodes' next entries is the best of all that remain, and the cost follows the number taken, not the region's size.
/// A walk must not be copied, since the copies would share their progress.
struct RankWalk {
  private struct OpenNode {
    let node: Node
    /// A bit for each entry that is still to be visited.
    let entries: UInt64
  }

  private static let wideBranchRatio = 8

  private let tree: StoredTree
  private let region: any Region
  private let quickTest: QuickTest
  private let window: GridWindow
  private let ranks: Range<Int>
  /// Keyed by the rank of each node's next entry.
  private let open = Tournament<OpenNode>()
  /// For a tree of packed articles. Leaves that are opened from now on give only the ids in it.
  var filterIDs: IDSet?

  init(_ tree: StoredTree, in region: any Region, ranks: Range<Int> = .min ..< .max) throws {
    self.init(withoutRootsOf: tree, in: region, ranks: ranks)
    try enter(tree.root())
  }

  init(_ forest: Forest, in region: any Region, ranks: Range<Int> = .min ..< .max) throws {
    self.init(withoutRootsOf: forest.nodes, in: region, ranks: ranks)
    for root in forest.roots { try enter(root) }
  }

  private init(withoutRootsOf tree: StoredTree, in region: any Region, ranks: Range<Int>) {
    self.tree = tree
    self.region = region
    self.ranks = ranks
    quickTest = region.quickTest
    window = GridWindow(region.bounds)
  }

  /// Nothing that remains is better than this.
  var nextRank: Int32? { open.firstKey }

  mutating func end() { open.removeAll() }

  /// `nil` at the end, or when it has opened that many nodes and found nothing. Only at the end is there no next rank.
  mutating func next(openingAtMost limit: Int = .max) throws -> NodeEntry? {
    var openedCount = 0
    while openedCount < limit, let first = open.first {
      let index = advance(first)
      let entry = first.node[index]
      guard entry.best < ranks.upperBound else {
        end()
        return nil
      }
      guard entry.worst >= ranks.lowerBound, mayTouch(entry.box) else { continue }
      if first.node.height == 0 { return entry }
      try enter(tree.child(index, of: first.node))
      openedCount &+= 1
    }
    return nil
  }

  /// Fills the batch with what many calls of `next` would give, for a tree of packed articles.
  mutating func fill(_ batch: inout CandidateBatch) throws {
    while !batch.isFull, let first = open.first {
      let node = first.node
      let index = advance(first)
      let rank = node.best(index)
      guard rank < ranks.upperBound else {
        end()
        break
      }
      if node.height == 0 {
        let isInRegion = mayTouch(node.point(index))
        batch.append(node.candidate(index), if: isInRegion && rank >= ranks.lowerBound)
      } else if leadsToRegion(node[index]) {
        try enter(tree.child(index, of: node))
      }
    }
  }

  /// Moves on in the first open node, and returns the index of the entry that was its next.
  @inline(__always)
  private mutating func advance(_ first: OpenNode) -> Int {
    let rest = first.entries & (first.entries &- 1)
    if rest == 0 {
      open.removeFirst()
    } else {
      let next = OpenNode(node: first.node, entries: rest)
      open.replaceFirst(with: next, key: first.node.best(rest.trailingZeroBitCount))
    }
    return first.entries.trailingZeroBitCount
  }

  /// For counting: gives the rest in any order, until the body returns `false`. `filterIDs` has no effect here.
  ///
  /// The worst come first, since their leaves are the smallest, and so have the most entries within a region.
  consuming func forEachInAnyOrder(_ body: (NodeEntry) throws -> Bool) throws {
    while let first = open.first, try visit(first.entries, of: first.node, body) { open.removeFirst() }
  }

  private func visit(_ entries: UInt64, of node: Node, _ body: (NodeEntry) throws -> Bool) throws -> Bool {
    var rest = entries
    while rest != 0 {
      let index = 63 &- rest.leadingZeroBitCount
      rest ^= 1 &<< index
      let entry = node[index]
      guard leadsToRegion(entry) else { continue }
      if node.height == 0 {
        guard try body(entry) else { return false }
      } else {
        let child = try tree.child(index, of: node)
        guard try visit(child.entries(in: window), of: child, body) else { return false }
      }
    }
    return true
  }

  @inline(__always)
  private func leadsToRegion(_ entry: NodeEntry) -> Bool {
    entry.best < ranks.upperBound && entry.worst >= ranks.lowerBound && mayTouch(entry.box)
  }

  @inline(__always)
  private func mayTouch(_ box: GridBox) -> Bool {
    switch quickTest {
    case .alwaysYes: true
    case .within(let haversine, let bound): bound.leastHaversine(to: box) <= haversine
    case .own: region.mayTouch(box)
    }
  }

  private mutating func enter(_ node: Node) throws {
    var entries = node.entries(in: window)
    switch node.height {
    case 0: if let filterIDs { entries = filterIDs.members(among: entries, of: node) }
    case 1: tree.prefetchLeaves(entries, of: node)
    default: entries = try enterWideBranches(among: entries, of: node)
    }
    guard entries != 0 else { return }
    open.insert(OpenNode(node: node, entries: entries), key: node.best(entries.trailingZeroBitCount))
  }

  /// A branch that is far wider than the region will probably be needed. Opening it before its turn lets the leaves
  /// of all bands come from memory together. Returns the entries that are left.
  private mutating func enterWideBranches(among entries: UInt64, of node: Node) throws -> UInt64 {
    var left = entries
    var rest = entries
    while rest != 0 {
      let index = rest.trailingZeroBitCount
      rest &= rest &- 1
      let entry = node[index]
      guard entry.box.longerSide / Self.wideBranchRatio > window.longerSide else { continue }
      left ^= 1 &<< index
      if leadsToRegion(entry) { try enter(tree.child(index, of: node)) }
    }
    return left
  }
}

/// Gives the entries of an R*Tree that may lie in a region, best rank first.
///
/// A node's entries are sorted, and none is better than the entry that leads to the node. So the best of the open
/// nodes' next entries is the best of all that remain, and the cost follows the number taken, not the region's size.
struct RankWalk {
  private struct OpenNode {
    let node: Node
    /// A bit for each entry that is still to be visited.
    let entries: UInt64
  }

  private let tree: StoredTree
  private let region: any Region
  private let quickTest: QuickTest
  private let window: GridWindow
  private let ranks: Range<Int>
  /// Keyed by the rank of each node's next entry.
  private var open = Heap<Int32, OpenNode>()
  /// For a tree of ranked points. Leaves that are opened from now on give only what passes it.
  var sieve: IDSieve?

  init(_ tree: StoredTree, in region: any Region, ranks: Range<Int> = .min ..< .max) throws {
    self.init(withoutRootsOf: tree, in: region, ranks: ranks)
    enter(try tree.root())
  }

  init(_ forest: Forest, in region: any Region, ranks: Range<Int> = .min ..< .max) {
    self.init(withoutRootsOf: forest.nodes, in: region, ranks: ranks)
    for root in forest.roots { enter(root) }
  }

  private init(withoutRootsOf tree: StoredTree, in region: any Region, ranks: Range<Int>) {
    self.tree = tree
    self.region = region
    self.ranks = ranks
    quickTest = region.quickTest
    window = GridWindow(region.bounds)
  }

  /// Nothing that remains is better than this.
  var nextRank: Int32? { open.first?.key }

  mutating func end() { open = Heap() }

  /// `nil` at the end, or when it has opened that many nodes and found nothing. Only at the end is there no next rank.
  mutating func next(openingAtMost limit: Int = .max) throws -> NodeEntry? {
    var openedCount = 0
    while openedCount < limit, let first = open.first?.payload {
      let node = first.node
      let entries = first.entries
      let index = entries.trailingZeroBitCount
      let rest = entries & (entries &- 1)
      if rest == 0 {
        open.removeFirst()
      } else {
        open.replaceFirst(with: OpenNode(node: node, entries: rest), key: node.best(rest.trailingZeroBitCount))
      }
      let entry = node[index]
      guard entry.best < ranks.upperBound else {
        end()
        return nil
      }
      guard entry.worst >= ranks.lowerBound, mayTouch(entry.box) else { continue }
      if node.height == 0 { return entry }
      enter(try tree.child(index, of: node))
      openedCount &+= 1
    }
    return nil
  }

  /// For counting: gives the rest in any order, until the body returns `false`. It takes no sieve.
  ///
  /// The worst come first, since their leaves are the smallest, and so have the most entries within a region.
  consuming func forEachInAnyOrder(_ body: (NodeEntry) throws -> Bool) throws {
    while let first = open.first?.payload, try visit(first.entries, of: first.node, body) { open.removeFirst() }
  }

  private func visit(_ entries: UInt64, of node: Node, _ body: (NodeEntry) throws -> Bool) throws -> Bool {
    var rest = entries
    while rest != 0 {
      let index = 63 &- rest.leadingZeroBitCount
      rest ^= 1 &<< index
      let entry = node[index]
      guard entry.best < ranks.upperBound, entry.worst >= ranks.lowerBound, mayTouch(entry.box) else { continue }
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
  private func mayTouch(_ box: GridBox) -> Bool {
    switch quickTest {
    case .alwaysYes: true
    case .within(let haversine, let bound): bound.leastHaversine(to: box) <= haversine
    case .own: region.mayTouch(box)
    }
  }

  private mutating func enter(_ node: Node) {
    var entries = node.entries(in: window)
    if node.height == 0, let sieve { entries = sieve.passing(entries, of: node) }
    guard entries != 0 else { return }
    open.insert(OpenNode(node: node, entries: entries), key: node.best(entries.trailingZeroBitCount))
  }
}

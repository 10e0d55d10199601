/// Counts one wiki's packed articles in a region, by their index.
///
/// A subtree that lies wholly inside is added up and not opened. Only a point on the very edge has its record read.
struct CountingWalk {
  /// A branch with so many entries in the window takes long enough to check for cancellation.
  private static let crowdedCount = 8

  private let region: GridRegion
  private let snapshot: Snapshot
  /// The wiki's ids, or `nil` if the trees have no others.
  private let ids: Range<Int>?

  init(in region: GridRegion, of wiki: StoredWiki, snapshot: Snapshot) {
    self.region = region
    self.snapshot = snapshot
    ids = snapshot.wikis.count > 1 ? wiki.packedIDs : nil
  }

  func count(in forest: Forest) throws -> Int {
    try forest.roots.reduce(0) { try $0 + count(under: $1, in: forest.nodes, isAllOfWiki: ids == nil) }
  }

  private func count(under node: Node, in tree: StoredTree, isAllOfWiki: Bool) throws -> Int {
    if node.height == 0, isAllOfWiki, let count = clearCount(of: node) { return count }
    var rest = node.entries(in: region.window)
    if node.height > 0, rest.nonzeroBitCount >= Self.crowdedCount { try Cancellation.check() }
    var total = 0
    while rest != 0 {
      let index = rest.trailingZeroBitCount
      rest &= rest &- 1
      total += try count(entry: index, of: node, in: tree, isAllOfWiki: isAllOfWiki)
    }
    return total
  }

  @inline(__always)
  private func count(entry index: Int, of node: Node, in tree: StoredTree, isAllOfWiki: Bool) throws -> Int {
    let entry = node[index]
    var isAllOfWiki = isAllOfWiki
    if !isAllOfWiki, let ids {
      guard entry.best < ids.upperBound, entry.worst >= ids.lowerBound else { return 0 }
      isAllOfWiki = entry.best >= ids.lowerBound && entry.worst < ids.upperBound
    }
    switch node.height == 0 ? region.relation(toPoint: entry.box) : region.relation(to: entry.box) {
    case .outside:
      return 0
    case .inside where node.height == 0:
      return 1
    case .inside where isAllOfWiki:
      return try snapshot.subtreeSizes(of: tree.table).size(ofNode: entry.id, height: node.height - 1)
    case .straddling where node.height == 0:
      let article = try snapshot.records.article(node.candidate(index))
      return article.flatMap { region.region.measure($0.coordinate) } == nil ? 0 : 1
    case .inside, .straddling:
      return try count(under: tree.child(index, of: node), in: tree, isAllOfWiki: isAllOfWiki)
    }
  }

  /// How many of a leaf's points lie in a circle, or `nil` if one is too near the edge to tell. The loop adds up signs, since
  /// with comparisons the compiler makes branches, and does not take four points at a time.
  private func clearCount(of leaf: Node) -> Int? {
    guard let disc = region.disc else { return nil }
    func signBit(_ number: Float) -> UInt32 { number.bitPattern >> 31 }
    var beyondCore: UInt32 = 0
    var beyondEdge: UInt32 = 0
    for index in 0..<leaf.count {
      let square = disc.square(toPoint: leaf.point(index))
      beyondCore &+= signBit(disc.core - square)
      beyondEdge &+= signBit(disc.edge - square)
    }
    return beyondCore == beyondEdge ? leaf.count - Int(beyondCore) : nil
  }
}

/// How many articles lie under each node of a packed tree, so that a count need not open it.
///
/// Packing fills all nodes but the last few of a band. So `placesdb_subtree` lists only those that are not full.
struct SubtreeSizes {
  private let table: StoredTree.Table
  /// By the nodes' numbers.
  private var listed: [Int32: Int] = [:]

  /// The sizes of a tree that is about to be written, in place of the stored ones.
  init(replacingThoseOf table: StoredTree.Table, in connection: Connection) throws {
    self.table = table
    try connection.run("DELETE FROM placesdb_subtree WHERE tree = ?", table.name)
  }

  init(of table: StoredTree.Table, in connection: Connection) throws {
    self.table = table
    let rows = try connection.rows("SELECT node, size FROM placesdb_subtree WHERE tree = ?", table.name) { row in
      (Int32(clamping: row.int(0) ?? 0), Int(UInt32(clamping: row.int(1) ?? 0)))
    }
    listed = Dictionary(rows) { first, _ in first }
  }

  func size(ofNode number: Int32, height: Int) -> Int { listed[number] ?? Self.fullSize(height: height, in: table) }

  /// Notes a node that has just been written, after its children.
  mutating func add(node number: Int32, of entries: [NodeEntry], height: Int, in connection: Connection) throws {
    let total = height == 0 ? entries.count : entries.reduce(0) { $0 + size(ofNode: $1.id, height: height - 1) }
    guard total != Self.fullSize(height: height, in: table) else { return }
    listed[number] = total
    try connection.run("INSERT INTO placesdb_subtree VALUES (?, ?, ?)", table.name, number, total)
  }

  /// Notes that some articles under a node have been removed.
  static func subtract(_ count: Int, from node: NodeName, in table: StoredTree.Table, of connection: Connection) throws
  {
    try connection.run(
      "INSERT INTO placesdb_subtree VALUES (?1, ?2, ?3 - ?4) ON CONFLICT (tree, node) DO UPDATE SET size = size - ?4",
      table.name, node.number, fullSize(height: node.height, in: table), count)
  }

  private static func fullSize(height: Int, in table: StoredTree.Table) -> Int {
    let capacity = table == .grouped ? NodeBlob.groupCapacity : NodeBlob.capacity
    // Only a damaged tree is tall enough to reach the bound.
    return (0...height).reduce(1) { size, _ in min(size * capacity, Int(UInt32.max)) }
  }
}

/// Tells one node of a tree from the others, and says how high it stands.
struct NodeName: Hashable {
  let number: Int32
  let height: Int
}

extension Snapshot {
  func subtreeSizes(of table: StoredTree.Table) throws -> SubtreeSizes {
    if let known = decoded.subtreeSizes[table] { return known }
    let sizes = try SubtreeSizes(of: table, in: connection)
    decoded.subtreeSizes[table] = sizes
    return sizes
  }
}

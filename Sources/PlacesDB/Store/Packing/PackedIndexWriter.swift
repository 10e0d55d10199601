/// Builds `packed_index` by writing the R*Tree's own tables, and the blocks of its leaves' records beside it.
///
/// The result is an ordinary R*Tree. Nodes and blocks draw their numbers from one count, so that a leaf's number can be
/// that of its first block.
struct PackedIndexWriter: NodeWriter {
  static let capacity = NodeBlob.capacity

  private let articles: PackedArticles
  private let connection: Connection
  private let insertNode: Statement
  private let insertParent: Statement
  private var blocks: BlockWriter
  private var sizes: SubtreeSizes
  private var nextNumber = NodeBlob.rootNumber + 1
  /// The number of each article's leaf, indexed by the article's id. A vacant id has zero.
  private var leafNumbers: [Int32]
  private var addresses: [RecordAddress]

  /// Returns the address of each article's record, by its id.
  static func write(_ articles: PackedArticles, points wikis: [[RankedPoint]], in connection: Connection) throws
    -> [RecordAddress]
  {
    try connection.execute("DELETE FROM placesdb_block")
    try empty(tree: "packed_index", in: connection)
    var writer = try PackedIndexWriter(articles, connection: connection)
    try TreePacker.pack(wikis, with: &writer)
    try writer.writeLeafNumbers()
    return writer.addresses
  }

  /// Leaves the R*Tree with an empty root. Deleting its rows through SQL would rebalance it after each.
  static func empty(tree table: String, in connection: Connection) throws {
    try connection.execute("DELETE FROM \(table)_node; DELETE FROM \(table)_parent; DELETE FROM \(table)_rowid")
    try connection.run("INSERT INTO \(table)_node VALUES (?, ?)", NodeBlob.rootNumber, NodeBlob.node(of: [], depth: 0))
  }

  private init(_ articles: PackedArticles, connection: Connection) throws {
    self.articles = articles
    self.connection = connection
    insertNode = try connection.prepare("INSERT OR REPLACE INTO packed_index_node VALUES (?, ?)")
    insertParent = try connection.prepare("INSERT INTO packed_index_parent VALUES (?, ?)")
    blocks = try BlockWriter(connection)
    sizes = try SubtreeSizes(replacingThoseOf: .packed, in: connection)
    leafNumbers = Array(repeating: 0, count: articles.idEnd)
    addresses = Array(repeating: .none, count: articles.idEnd)
  }

  mutating func writeNode(_ entries: inout [NodeEntry], height: Int, isRoot: Bool) throws -> Int32 {
    let number = isRoot ? NodeBlob.rootNumber : nextNumber
    if height == 0 {
      nextNumber = try writeRecords(of: &entries, inLeaf: number)
    } else {
      nextNumber += 1
      for entry in entries {
        insertParent.bind(entry.id, at: 1)
        insertParent.bind(number, at: 2)
        try insertParent.run()
      }
    }
    insertNode.bind(number, at: 1)
    insertNode.bind(NodeBlob.node(of: entries, depth: isRoot ? height : 0), at: 2)
    try insertNode.run()
    if !isRoot { try sizes.add(node: number, of: entries, height: height, in: connection) }
    return number
  }

  /// Writes a leaf's blocks, and returns the next free number. Each record's address is noted in its entry, as
  /// ``NodeBlob/article(_:inLeaf:)`` reads it.
  private mutating func writeRecords(of entries: inout [NodeEntry], inLeaf leaf: Int32) throws -> Int32 {
    guard leaf < Int32.max / Int32(RecordBlock.capacity) - Int32(NodeBlob.capacity) else {
      throw PlacesError(.limitExceeded, "the articles need more blocks than a database can number")
    }
    let order = TreePacker<Self>.orderAlongLongerSide(entries)
    let written = try blocks.write(order.map { articles[id: Int(entries[$0].id)] }, from: leaf)
    for (index, address) in zip(order, written) {
      let id = Int(entries[index].id)
      entries[index].worst = entries[index].best + address.rawValue - RecordAddress(block: leaf, index: 0).rawValue
      leafNumbers[id] = leaf
      addresses[id] = address
    }
    return (written.last?.block ?? leaf) + 1
  }

  private func writeLeafNumbers() throws {
    var ids = leafNumbers.indices.filter { leafNumbers[$0] != 0 }[...]
    // Starting a statement costs more than a row.
    for rowCount in [100, 1] {
      let values = Array(repeating: "(?, ?)", count: rowCount).joined(separator: ",")
      let insert = try connection.prepare("INSERT OR FAIL INTO packed_index_rowid VALUES \(values)")
      while ids.count >= rowCount {
        for row in 0..<Int32(rowCount) {
          let id = ids.removeFirst()
          insert.bind(id, at: 2 * row + 1)
          insert.bind(leafNumbers[id], at: 2 * row + 2)
        }
        try insert.run()
      }
    }
  }
}

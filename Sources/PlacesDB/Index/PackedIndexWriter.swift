/// Builds `packed_index` by writing the R*Tree's own tables. It is an ordinary R*Tree.
struct PackedIndexWriter: NodeWriter {
  private let connection: Connection
  private let insertNode: Statement
  private let insertParent: Statement
  private var lastNumber = NodeFormat.rootNumber
  private var leafOfArticle: [Int32]

  /// The ids of the wikis' points follow each other from 1.
  static func write(_ wikis: [[RankedPoint]], in connection: Connection) throws {
    for table in ["packed_index", "recent_index"] {
      try connection.execute("DELETE FROM \(table)_node; DELETE FROM \(table)_parent; DELETE FROM \(table)_rowid")
    }
    try connection.run("INSERT INTO recent_index_node VALUES (1, ?)", NodeFormat.blob(of: [], depth: 0))
    var writer = try PackedIndexWriter(connection, articleCount: wikis.map(\.count).reduce(0, +))
    try TreePacker.pack(wikis, with: &writer)
    try writer.writeLeafNumbers()
  }

  private init(_ connection: Connection, articleCount: Int) throws {
    self.connection = connection
    insertNode = try connection.prepare("INSERT INTO packed_index_node VALUES (?, ?)")
    insertParent = try connection.prepare("INSERT INTO packed_index_parent VALUES (?, ?)")
    leafOfArticle = Array(repeating: 0, count: articleCount + 1)
  }

  mutating func writeNode(_ entries: [NodeEntry], height: Int, isRoot: Bool) throws -> Int32 {
    if !isRoot { lastNumber += 1 }
    let number = isRoot ? NodeFormat.rootNumber : lastNumber
    insertNode.bind(number, at: 1)
    insertNode.bind(NodeFormat.blob(of: entries, depth: isRoot ? height : 0), at: 2)
    try insertNode.run()
    for entry in entries {
      guard height > 0 else {
        leafOfArticle[Int(entry.id)] = number
        continue
      }
      insertParent.bind(entry.id, at: 1)
      insertParent.bind(number, at: 2)
      try insertParent.run()
    }
    return number
  }

  /// The table is empty, so SQLite numbers its rows from 1, like the articles.
  private func writeLeafNumbers() throws {
    var rest = leafOfArticle.dropFirst()
    for batch in [100, 1] {
      let values = Array(repeating: "(?)", count: batch).joined(separator: ",")
      let insert = try connection.prepare("INSERT INTO packed_index_rowid (nodeno) VALUES \(values)")
      while rest.count >= batch {
        for position in 1...batch { insert.bind(rest.removeFirst(), at: Int32(position)) }
        try insert.run()
      }
    }
  }
}

/// Builds a tree for each ``ArticleGroup``.
struct GroupIndexWriter: NodeWriter {
  private let connection: Connection

  static func write(_ wikis: [WikiPoints], in connection: Connection) throws {
    try connection.execute("DELETE FROM placesdb_group; DELETE FROM placesdb_group_node")
    var writer = GroupIndexWriter(connection: connection)
    for group in Set(wikis.flatMap(\.groups)).sorted(by: { $0.name < $1.name }) {
      let root = try TreePacker.pack(wikis.compactMap { $0[group] }, with: &writer)
      try connection.run("INSERT INTO placesdb_group VALUES (?, ?)", group.name, root)
    }
  }

  func writeNode(_ entries: [NodeEntry], height: Int, isRoot: Bool) throws -> Int32 {
    let blob = height == 0 ? NodeFormat.shortLeaf(of: entries) : NodeFormat.blob(of: entries, depth: height)
    try connection.run("INSERT INTO placesdb_group_node (data) VALUES (?)", blob)
    return Int32(clamping: connection.lastRowID)
  }
}

extension Writer {
  /// Only its leaves change. The entries that lead to them may then be wider than they need to be, which is allowed.
  func removeFromGroups(_ article: Article) throws {
    let point = RankedPoint(id: article.rowID, article.coordinate).entry
    func remove(under node: Node, numbered number: Int32) throws {
      guard node.height > 0 else { return try removeEntry(point.id, fromLeaf: number) }
      for index in 0..<node.count {
        let entry = node[index]
        guard entry.box.encloses(point.box), entry.best <= point.id, point.id <= entry.worst else { continue }
        try remove(under: reader.grouped.child(index, of: node), numbered: entry.id)
      }
    }
    for group in ArticleGroup.all(ofKind: article.kind, type: article.type) {
      guard let number = try reader.rootNumber(of: group) else { continue }
      try remove(under: reader.grouped.root(numbered: number), numbered: number)
    }
  }

  /// It reads the row, since the cache has the leaf as it was before this transaction.
  private func removeEntry(_ id: Int32, fromLeaf number: Int32) throws {
    let leaves = try connection.rows("SELECT data FROM placesdb_group_node WHERE nodeno = ?", number) { row in
      row.bytes(0).map { blob in (0..<(NodeFormat.count(in: blob) ?? 0)).map { NodeFormat.entry($0, in: blob) } } ?? []
    }
    guard let entries = leaves.first, entries.contains(where: { $0.id == id }) else { return }
    try connection.run(
      "UPDATE placesdb_group_node SET data = ? WHERE nodeno = ?",
      NodeFormat.shortLeaf(of: entries.filter { $0.id != id }), number)
  }
}

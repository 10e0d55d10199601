/// Keeps the indexes of the recent articles in step with their rows. SQLite maintains both: an R*Tree and FTS5.
struct RecentIndexes {
  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// The rank under which `recent_index` files a score.
  static func rank(of score: Double) -> Int32 { Int32(score * -1e8) }

  static func score(ofRank rank: Int32) -> Double { Double(rank) / -1e8 }

  /// Indexes a recent article. Its entry's `worst` exceeds its `best` by the code of its kind, so that a filter can
  /// skip the article without reading it.
  func add(_ article: Article) throws {
    let point = GridBox(BoundingBox(article.coordinate))
    try connection.run(
      "INSERT INTO recent_index VALUES (?1, ?2, ?2, ?3, ?3, ?4, ?4 + ?5)", article.rowID, point.south, point.west,
      Self.rank(of: article.score), Int(article.kind?.code ?? 0))
    try TextIndex.recentTable(in: connection).add(Self.tokens(of: article), id: article.rowID)
  }

  func remove(_ article: Article) throws {
    try connection.run("DELETE FROM recent_index WHERE id = ?", article.rowID)
    try TextIndex.recentTable(in: connection).remove(Self.tokens(of: article), id: article.rowID)
  }

  func removeAll() throws {
    try PackedIndexWriter.empty(tree: "recent_index", in: connection)
    try TextIndex.recentTable(in: connection).removeAll()
  }

  private static func tokens(of article: Article) -> [UInt8] {
    var tokens = TextTokens()
    article.read { tokens.replace(with: $0) }
    return tokens.utf8
  }
}

/// Changes one packed article in its block and its trees, without moving any other.
///
/// SQLite's own removal from the R*Tree would move entries between leaves, and so away from their blocks. Here only
/// leaves change. The entries that lead to them may then be wider than they need to be, which is allowed.
struct PackedIndexes: SnapshotTable {
  let snapshot: Snapshot

  func remove(_ article: Article) throws {
    try replaceRecord(of: article, with: nil)
    try removeEntry(of: article, from: snapshot.packed, under: NodeBlob.rootNumber)
    try connection.run("DELETE FROM packed_index_rowid WHERE rowid = ?", article.rowID)
    // SQLite's check of an R*Tree that has branches but no entry takes its integers for floating point, and fails.
    if try connection.integer("SELECT 1 FROM packed_index_rowid") == nil {
      try PackedIndexWriter.empty(tree: "packed_index", in: connection)
    }
    for group in ArticleGroup.all(ofKind: article.kind, type: article.type) {
      guard let root = try snapshot.rootNumber(of: group) else { continue }
      try removeEntry(of: article, from: snapshot.grouped, under: root)
    }
  }

  /// Rewrites an article's record in its block. The new record must have the same position, rank, kind and texts, and
  /// `nil` leaves a gap.
  func replaceRecord(of article: Article, with new: ArticleRecord?) throws {
    var address = RecordAddress.none
    try forEachLeaf(holding: article, in: snapshot.packed, under: NodeBlob.rootNumber) { _, entry in
      address = entry.address
    }
    let blocks = try connection.rows("SELECT data FROM placesdb_block WHERE id = ?", address.block) { row in
      row.bytes(0).flatMap { RecordBlock.make($0, among: wikis) }
    }
    guard case let block?? = blocks.first else { throw PlacesError.missingArticle(article.rowID) }
    let members = (0..<block.withDirectory(\.count)).map { index -> Article? in
      guard index == address.index else { return Article(in: block, index: index, rowID: 0)?.detached }
      return new.map { Article(rowID: 0, storedWiki: block.wiki, record: $0, kind: article.kind) }
    }
    var builder = BlockBuilder()
    let bytes = withExtendedLifetime(members) {
      builder.block(of: members.map { $0.map(StagedArticle.init(borrowing:)) }, wikiID: block.wiki.id)
    }
    try connection.run("UPDATE placesdb_block SET data = ? WHERE id = ?", bytes, address.block)
  }

  /// Removes an article from its leaf. The leaf is read from its row, since the snapshot's copy lacks this
  /// transaction's earlier removals.
  private func removeEntry(of article: Article, from tree: StoredTree, under root: Int32) throws {
    let table = tree.table.name + "_node"
    try forEachLeaf(holding: article, in: tree, under: root) { number, entry in
      let leaves = try connection.rows("SELECT data FROM \(table) WHERE nodeno = ?", number) { row in
        row.bytes(0).flatMap(NodeBlob.init)?.bytes(without: entry.id)
      }
      guard case let leaf?? = leaves.first else { return }
      try connection.run("UPDATE \(table) SET data = ? WHERE nodeno = ?", leaf, number)
    }
  }

  private func forEachLeaf(
    holding article: Article, in tree: StoredTree, under root: Int32, _ body: (Int32, NodeEntry) throws -> Void
  ) throws {
    let point = RankedPoint(id: article.rowID, article.coordinate).entry
    func search(_ node: Node, numbered number: Int32) throws {
      for index in 0..<node.count {
        let entry = node[index]
        guard entry.box.encloses(point.box), entry.best <= point.id, point.id <= entry.worst else { continue }
        try node.height == 0 ? body(number, entry) : search(tree.child(index, of: node), numbered: entry.id)
      }
    }
    try search(tree.root(numbered: root), numbered: root)
  }
}

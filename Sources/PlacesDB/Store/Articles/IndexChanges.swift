/// Keeps the indexes of the recent articles in step with their rows. SQLite maintains both: an R*Tree and FTS5.
struct RecentIndexes {
  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// The rank under which `recent_index` files a score.
  static func rank(of score: Double) -> Int32 { Int32(score * -1e8) }

  static func score(ofRank rank: Int32) -> Double { Double(rank) / -1e8 }

  /// Indexes recent articles. An entry's `worst` exceeds its `best` by the code of its kind, so that a filter can skip
  /// the article without reading it.
  func add(_ articles: [Article]) throws {
    for article in articles {
      let point = GridBox(BoundingBox(article.coordinate))
      try connection.run(
        "INSERT INTO recent_index VALUES (?1, ?2, ?2, ?3, ?3, ?4, ?4 + ?5)", article.rowID, point.south, point.west,
        Self.rank(of: article.score), Int(article.kind?.code ?? 0))
    }
    // FTS5 writes its tokens out whenever another statement comes between two of its own.
    for article in articles {
      try TextIndex.recentTable(in: connection).add(Self.tokens(of: article), id: article.rowID)
    }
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

/// Changes packed articles in their blocks and their trees, without moving any other.
///
/// SQLite's own removal from the R*Tree would move entries between leaves, and so away from their blocks. Here only
/// leaves change. The entries that lead to them may then be wider than they need to be, which is allowed.
struct PackedIndexes: SnapshotTable {
  private typealias Replacement = (record: ArticleRecord, kind: ArticleKind?)

  /// What is to be removed from one table of nodes.
  private struct Removals {
    /// The articles' ids, by the numbers of their leaves.
    var ids: [Int32: Set<Int32>] = [:]
    /// How many of the articles lie under each node but the roots.
    var counts: [NodeName: Int] = [:]

    mutating func add(_ entry: NodeEntry, at path: [NodeName]) {
      ids[path[path.count - 1].number, default: []].insert(entry.id)
      for node in path.dropFirst() { counts[node, default: 0] += 1 }
    }
  }

  let snapshot: Snapshot

  /// Rewrites each block and each leaf once, however many of the articles it has.
  func remove(_ articles: [Article]) throws {
    guard !articles.isEmpty else { return }
    var gaps: [Int32: [Int: Replacement?]] = [:]
    var packed = Removals()
    var grouped = Removals()
    for article in articles {
      try forEachLeaf(holding: article, in: snapshot.packed, under: NodeBlob.rootNumber) { path, entry in
        packed.add(entry, at: path)
        gaps[entry.address.block, default: [:]].updateValue(nil, forKey: entry.address.index)
      }
      for group in ArticleGroup.all(ofKind: article.kind, type: article.type) {
        guard let root = try snapshot.rootNumber(of: group) else { continue }
        try forEachLeaf(holding: article, in: snapshot.grouped, under: root) { grouped.add($1, at: $0) }
      }
      try connection.run("DELETE FROM packed_index_rowid WHERE rowid = ?", article.rowID)
    }
    for (number, records) in gaps { try rewriteBlock(number, with: records) }
    try removeEntries(packed, from: snapshot.packed)
    try removeEntries(grouped, from: snapshot.grouped)
    // SQLite's check of an R*Tree that has branches but no entry takes its integers for floating point, and fails.
    if try connection.integer("SELECT 1 FROM packed_index_rowid") == nil {
      try PackedIndexWriter.empty(tree: "packed_index", in: connection)
    }
  }

  /// Rewrites an article's record in its block. The new record must have the same position, rank, kind and texts.
  func replaceRecord(of article: Article, with new: ArticleRecord) throws {
    try forEachLeaf(holding: article, in: snapshot.packed, under: NodeBlob.rootNumber) { _, entry in
      try rewriteBlock(entry.address.block, with: [entry.address.index: (new, article.kind)])
    }
  }

  /// Puts other records at some indexes of a block. `nil` leaves a gap.
  private func rewriteBlock(_ number: Int32, with replacements: [Int: Replacement?]) throws {
    let blocks = try connection.rows("SELECT data FROM placesdb_block WHERE id = ?", number) { row in
      row.bytes(0).flatMap { RecordBlock.make($0, among: wikis) }
    }
    guard case let block?? = blocks.first else { throw PlacesError.damaged("block \(number) is missing or malformed") }
    let members = (0..<block.withDirectory(\.count)).map { index -> Article? in
      guard let new = replacements[index] else { return Article(in: block, index: index, rowID: 0)?.detached }
      return new.map { Article(rowID: 0, storedWiki: block.wiki, record: $0.record, kind: $0.kind) }
    }
    var builder = BlockBuilder()
    let bytes = withExtendedLifetime(members) {
      builder.block(of: members.map { $0.map(StagedArticle.init(borrowing:)) }, wikiID: block.wiki.id)
    }
    try connection.run("UPDATE placesdb_block SET data = ? WHERE id = ?", bytes, number)
  }

  /// A leaf is read from its row, since the snapshot's copy lacks this transaction's earlier removals.
  private func removeEntries(_ removals: Removals, from tree: StoredTree) throws {
    for (node, count) in removals.counts {
      try SubtreeSizes.subtract(count, from: node, in: tree.table, of: connection)
    }
    let table = tree.table.name + "_node"
    for (number, ids) in removals.ids {
      let leaves = try connection.rows("SELECT data FROM \(table) WHERE nodeno = ?", number) { row in
        row.bytes(0).flatMap(NodeBlob.init)?.bytes(without: ids)
      }
      guard case let leaf?? = leaves.first else { continue }
      try connection.run("UPDATE \(table) SET data = ? WHERE nodeno = ?", leaf, number)
    }
  }

  /// The body is given the nodes from the root to the leaf, and the article's entry there.
  private func forEachLeaf(
    holding article: Article, in tree: StoredTree, under root: Int32, _ body: ([NodeName], NodeEntry) throws -> Void
  ) throws {
    let point = RankedPoint(id: article.rowID, article.coordinate).entry
    var path: [NodeName] = []
    func search(_ node: Node, numbered number: Int32) throws {
      path.append(NodeName(number: number, height: node.height))
      defer { path.removeLast() }
      for index in 0..<node.count {
        let entry = node[index]
        guard entry.box.encloses(point.box), entry.best <= point.id, point.id <= entry.worst else { continue }
        try node.height == 0 ? body(path, entry) : search(tree.child(index, of: node), numbered: entry.id)
      }
    }
    try search(tree.root(numbered: root), numbered: root)
  }
}

/// The changes to the indexes that a batch of changes to the table has put off.
struct PendingIndexChanges {
  var removedPacked: [Article] = []
  /// By row id.
  var added: [Int: Article] = [:]
}

/// Tests SQLite's structures, and that every index agrees with its table.
struct IntegrityCheck: SnapshotTable {
  let snapshot: Snapshot

  /// The first things that are wrong. A check has a connection of its own, since it makes temporary tables.
  static func faults(of file: DatabaseFile) throws -> [String] {
    let original = try file.open()
    do {
      return try IntegrityCheck(snapshot: Snapshot(readingAllOf: original)).faults()
    } catch let error as PlacesError where error.code != .busy && error.code != .readOnly {
      return [error.description]
    }
  }

  /// The snapshot must be one that reads all of a file. The indexes of kinds and text matter only to queries.
  func faults(inSearchIndexes: Bool = true) throws -> [String] {
    // Each step relies on those before it: SQLite's own would never finish on an R*Tree with a loop.
    let steps = [loopFaults, structureFaults, treeFaults, indexFaults, areaFaults, rowFaults]
    for step in steps + (inSearchIndexes ? [groupFaults, sizeFaults, textFaults] : []) {
      let faults = try step()
      if !faults.isEmpty { return faults }
    }
    return []
  }

  /// Throws unless the file can be read. The connection must be new, since a cache would go on answering for a file
  /// that has been cut short or removed.
  static func checkReadable(_ database: DatabaseFile, busyTimeout: Duration) throws {
    // Opening would take an emptied file for one that has yet to be made.
    if database.status().modification?.byteCount == 0 {
      throw PlacesError.damaged("the file is empty").at(file: database.path)
    }
    let file = try database.open(busyTimeout: busyTimeout)
    // The read lock lasts until the connection closes, so no writer is half way through a page.
    try file.connection.execute("BEGIN")
    _ = try FileState(of: file.connection, stamp: nil)
    // SQLite notices missing pages, but fills a short one with zeros.
    guard let size = file.currentModification()?.byteCount, !size.isMultiple(of: file.connection.header.pageSize)
    else { return }
    throw PlacesError.damaged("its last page is cut short").at(file: file.connection.name)
  }

  /// Walks every R*Tree, which throws if a node has two parents.
  private func loopFaults() throws -> [String] {
    for tree in [snapshot.packed, snapshot.recent, snapshot.covered] { try forEachEntry(in: tree) { _ in } }
    return []
  }

  private func structureFaults() throws -> [String] {
    try connection.rows("PRAGMA integrity_check(10)") { $0.text(0) ?? "" }.filter { $0 != "ok" }
  }

  private func treeFaults() throws -> [String] {
    try ["packed_index", "recent_index", "coverage_index"].flatMap { table in
      let faults = try connection.rows("SELECT rtreecheck(?)", table) { $0.text(0) ?? "" }
      return faults.filter { $0 != "ok" }.map { "\(table): \($0)" }
    }
  }

  /// Compares each entry, and the record that it leads to, with its row.
  private func indexFaults() throws -> [String] {
    var ids = Set<Int32>()
    var wrongCount = 0
    for tree in [snapshot.packed, snapshot.recent] {
      try forEachEntry(in: tree) { entry in
        let row = try snapshot.article(id: Int(entry.id))
        let isRight = try tree.table == .packed ? isRight(entry, forPacked: row) : isRight(entry, forRecent: row)
        if !ids.insert(entry.id).inserted || !isRight || entry.box != GridBox(BoundingBox(row.coordinate)) {
          wrongCount += 1
        }
      }
    }
    let rowCount = try snapshot.articles.count()
    return [
      wrongCount > 0 ? "the index has \(wrongCount.counting("article")) otherwise than the table" : nil,
      rowCount != ids.count
        ? "the table has \(rowCount.counting("article")), but the index has \(ids.count.grouped)" : nil,
    ].compactMap { $0 }
  }

  /// Compares the patches with their index, and each one's shapes with their digest.
  private func areaFaults() throws -> [String] {
    let patches = try wikis.flatMap { try snapshot.coverage.patches(near: .world, in: $0) }
    guard try connection.integer("SELECT count(*) FROM coverage") == patches.count else {
      return ["coverage and its index differ"]
    }
    let areIntact = try patches.allSatisfy { patch in
      try connection.integer("SELECT digest FROM coverage c JOIN area a ON a.id = c.area WHERE c.id = ?", patch.rowID)
        == AreaColumns.digests(of: patch.shapes).first
    }
    return areIntact ? [] : ["a covered area and its digest differ"]
  }

  private func isRight(_ entry: NodeEntry, forPacked row: Article) throws -> Bool {
    let record = try snapshot.records.article(Candidate(id: entry.id, address: entry.address))
    return row.storedWiki.packedIDs.contains(row.rowID) && record == row && record?.kind == row.kind
  }

  private func isRight(_ entry: NodeEntry, forRecent row: Article) -> Bool {
    entry.best == RecentIndexes.rank(of: row.score) && entry.recentKindCode == row.kind?.code ?? 0
  }

  /// Checks the order of the packed rows, and the columns that follow from the others.
  private func rowFaults() throws -> [String] {
    var previous: Article?
    var wrongCount = 0
    try connection.forEachArticle(ids: .min ..< .max, among: wikis) { article, row in
      let follows = previous?.storedWiki === article.storedWiki && article.isPacked
      let isInOrder = !follows || previous.map(article.outranks) != true
      let hasTitleKey = row.int(ArticleColumns.titleKeyColumn) == FoldedText.key(of: article.title)
      // Another system's mathematics may round the last digit otherwise.
      let hasScore = abs((row.double(ArticleColumns.titleKeyColumn + 1) ?? -1) - article.score) < 1e-9
      if !isInOrder || !hasTitleKey || !hasScore { wrongCount += 1 }
      previous = article
    }
    return wrongCount > 0 ? ["\(wrongCount.counting("article")) out of rank order or filed under another title"] : []
  }

  /// Compares a sum for each group that does not depend on the order of its articles.
  private func groupFaults() throws -> [String] {
    func fingerprint(_ entry: NodeEntry) -> Int {
      var digest = Digest()
      for word in [entry.id, entry.box.south, entry.box.west, entry.address.rawValue] {
        digest.add(word: UInt64(truncatingIfNeeded: word))
      }
      return digest.value
    }
    var balances: [String: Int] = [:]
    try forEachEntry(in: snapshot.packed) { entry in
      let article = try snapshot.records.article(Candidate(id: entry.id, address: entry.address))
      for group in ArticleGroup.all(ofKind: article?.kind, type: article?.type) {
        balances[group.name, default: 0] &+= fingerprint(entry)
      }
    }
    try connection.prepare("SELECT name, root FROM placesdb_group").forEachRow { row in
      try forEachEntry(in: snapshot.grouped, under: Int32(clamping: row.int(1) ?? 0)) { entry in
        balances[row.text(0) ?? "", default: 0] &-= fingerprint(entry)
      }
    }
    return balances.values.allSatisfy { $0 == 0 } ? [] : ["the index of kinds and types and the table differ"]
  }

  /// Compares the size that is stored for each subtree with the entries of its leaves.
  private func sizeFaults() throws -> [String] {
    var isRight = true
    func size(of node: Node, in tree: StoredTree) throws -> Int {
      guard node.height > 0 else { return node.count }
      let stored = try snapshot.subtreeSizes(of: tree.table)
      return try (0..<node.count).reduce(0) { total, index in
        let found = try size(of: tree.child(index, of: node), in: tree)
        isRight = isRight && found == stored.size(ofNode: node[index].id, height: node.height - 1)
        return total + found
      }
    }
    _ = try size(of: snapshot.packed.root(), in: snapshot.packed)
    let roots = try connection.rows("SELECT root FROM placesdb_group") { Int32(clamping: $0.int(0) ?? 0) }
    for root in roots {
      _ = try size(of: snapshot.grouped.root(numbered: root), in: snapshot.grouped)
    }
    return isRight ? [] : ["the sizes of the index's subtrees and their leaves differ"]
  }

  private func textFaults() throws -> [String] {
    let version = try connection.integer("SELECT value FROM setting WHERE name = 'folding_version'")
    guard version == FoldedText.version else { return ["the text index was built with another folding table"] }
    guard try snapshot.textIndex.agreesWithTable() else { return ["the text index and the table differ"] }
    return try OtherNameIndex(connection).agreesWithTable() ? [] : ["the other names and their index differ"]
  }

  /// Visits a tree's entries leaf by leaf, so that each block is read once. Throws if an entry lies outside its
  /// parent's box or ranks.
  private func forEachEntry(
    in tree: StoredTree, under root: Int32 = NodeBlob.rootNumber, _ body: (NodeEntry) throws -> Void
  ) throws {
    func visit(_ node: Node, within parent: NodeEntry?) throws {
      for index in 0..<node.count {
        let entry = node[index]
        if let parent, !parent.box.encloses(entry.box) || entry.best < parent.best || entry.worst > parent.worst {
          throw snapshot.nodes.damage("has an entry outside its bounds", node: parent.id, of: tree.table)
        }
        try node.height == 0 ? body(entry) : visit(tree.child(index, of: node), within: entry)
      }
    }
    try visit(tree.root(numbered: root), within: nil)
  }
}

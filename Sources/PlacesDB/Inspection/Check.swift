extension PlacesDatabase {
  /// Reads the whole file and lists the first things that are wrong with it. An empty list means that it is sound.
  ///
  /// It checks SQLite's own structures, the R*Trees, the text index, and that each index agrees with its table.
  public func check() throws -> [String] {
    // A connection of its own, because the check of the text index needs a temporary table.
    let reader = try Reader(file.open(), usesMemoryMap: file.configuration.usesMemoryMap)
    try reader.connection.execute("BEGIN")
    defer { try? reader.connection.execute("ROLLBACK") }
    // Each check relies on those before it: SQLite's own would never finish on an R*Tree with a loop.
    let checks = [
      reader.loopFaults, reader.structureFaults, reader.treeFaults, reader.indexFaults, reader.orderFaults,
      reader.groupFaults,
      reader.textFaults,
    ]
    do {
      try reader.reload()
      for check in checks {
        let faults = try check()
        if !faults.isEmpty { return faults }
      }
      return []
    } catch let error as PlacesError where error.code != .busy && error.code != .readOnly {
      return [error.description]
    }
  }
}

extension Reader {
  /// A tree throws if a node has two parents.
  fileprivate func loopFaults() throws -> [String] {
    for tree in [packed, recent, covered] {
      var open = [try tree.root()]
      while let node = open.popLast() {
        if node.height > 0 { open += try (0..<node.count).map { try tree.child($0, of: node) } }
      }
    }
    return []
  }

  fileprivate func structureFaults() throws -> [String] {
    try connection.rows("PRAGMA integrity_check(10)") { $0.text(0) ?? "" }.filter { $0 != "ok" }
  }

  fileprivate func treeFaults() throws -> [String] {
    try ["packed_index", "recent_index", "coverage_index"].flatMap { table in
      try connection.rows("SELECT rtreecheck(?)", table) { $0.text(0) ?? "" }.filter { $0 != "ok" }.map {
        "\(table): \($0)"
      }
    }
  }

  /// Goes the way that queries go, so that whatever it passes they can find.
  fileprivate func indexFaults() throws -> [String] {
    var entries = Set<Int32>()
    var wrong = 0
    for tree in [packed, recent] {
      var walk = try RankWalk(tree, in: BoundingBox.world)
      while let entry = try walk.next() {
        let article = try article(id: Int(entry.id))
        let isRanked =
          tree.table == .packed
          ? article.storedWiki.packedIDs.contains(article.rowID)
          : entry.best == ArticleColumns.recentRank(of: article.score)
            && (formatVersion < 2 || entry.worst &- entry.best == article.kind?.code ?? 0)
        let isPlaced = entry.box == GridBox(BoundingBox(article.coordinate))
        if !entries.insert(entry.id).inserted || !isRanked || !isPlaced { wrong += 1 }
      }
    }
    let rows = try articleCount()
    let patchCount = try wikis.map { try patches(near: .world, in: $0).count }.reduce(0, +)
    return [
      wrong > 0 ? "the index has \(wrong.counting("article")) at the wrong position or rank" : nil,
      rows != entries.count
        ? "the table has \(rows.counting("article")), but the index has \(entries.count.grouped)" : nil,
      try connection.integer("SELECT count(*) FROM coverage") != patchCount ? "coverage and its index differ" : nil,
    ].compactMap { $0 }
  }

  fileprivate func orderFaults() throws -> [String] {
    var previous = Article?.none
    var misplaced = 0
    try forEachArticle { article, titleKey in
      let follows = previous?.storedWiki === article.storedWiki && article.rowID < ArticleColumns.firstRecentID
      if follows && previous.map(article.outranks) == true || titleKey != FoldedText.key(of: article.title) {
        misplaced += 1
      }
      previous = article
    }
    return misplaced > 0 ? ["\(misplaced.counting("article")) out of rank order or filed under another title"] : []
  }

  /// By a sum for each group that does not depend on the order of its articles.
  fileprivate func groupFaults() throws -> [String] {
    guard formatVersion >= 2 else { return [] }
    func fingerprint(_ entry: NodeEntry) -> Int {
      var digest = Digest()
      for word in [entry.id, entry.box.south, entry.box.west] { digest.add(word: UInt64(truncatingIfNeeded: word)) }
      return digest.value
    }
    var balances: [String: Int] = [:]
    try connection.forEachGroupedArticle(ids: 0..<ArticleColumns.firstRecentID) { point, kind, type in
      for group in ArticleGroup.all(ofKind: kind, type: type) {
        balances[group.name, default: 0] &+= fingerprint(point.entry)
      }
    }
    try connection.prepare("SELECT name, root FROM placesdb_group").forEachRow { row in
      let root = try grouped.root(numbered: Int32(clamping: row.int(1) ?? 0))
      var walk = try RankWalk(Forest(grouped, roots: [root]), in: BoundingBox.world)
      while let entry = try walk.next() { balances[row.text(0) ?? "", default: 0] &-= fingerprint(entry) }
    }
    return balances.values.allSatisfy { $0 == 0 } ? [] : ["the index of kinds and types and the table differ"]
  }

  fileprivate func textFaults() throws -> [String] {
    let version = try connection.integer("SELECT value FROM setting WHERE name = 'folding_version'")
    guard version == FoldedText.version else { return ["the text index was built with another folding table"] }
    guard try TextIndex(connection, of: .parts).agreesWithTable() else {
      return ["the text index and the table differ"]
    }
    guard formatVersion >= 2 else { return [] }
    guard try TextIndex(connection, of: .words).agreesWithTable() else {
      return ["the index of words and the table differ"]
    }
    return try OtherNameIndex(connection).agreesWithTable() ? [] : ["the other names and their index differ"]
  }
}

/// Keeps the `kind` column in step with the rules, and with the English articles on the same subjects.
enum StoredKinds {
  private struct Change {
    let id: Int?
    let kind: ArticleKind?
  }

  static func areCurrent(in connection: Connection) throws -> Bool {
    try connection.integer("SELECT value FROM setting WHERE name = 'kind_rules'") == KindRules.version
  }

  static func noteRules(in connection: Connection) throws {
    try connection.run("INSERT OR REPLACE INTO setting VALUES ('kind_rules', ?)", KindRules.version)
  }

  /// Works out every kind that was not given, and files the articles under their kinds again.
  static func rework(in connection: Connection) throws {
    let wikis = try StoredWiki.all(in: connection, format: 2)
    var rules = KindRules()
    var changes: [Change] = []
    try connection.prepare("SELECT \(ArticleColumns.read) FROM article WHERE kind_source IS NULL").forEachRow { row in
      let article = try ArticleColumns.article(row, wikis: wikis)
      let kind = rules.kind(of: article.record, in: article.storedWiki)
      if kind != article.kind { changes.append(Change(id: article.rowID, kind: kind)) }
    }
    for change in changes {
      try connection.run("UPDATE article SET kind = ? WHERE id = ?", change.kind?.rawValue, change.id)
    }
    try copyFromTwins(among: wikis, connection: connection)
    let recent = try connection.rows("SELECT id, kind FROM article WHERE id >= ?", ArticleColumns.firstRecentID) {
      Change(id: $0.int(0), kind: $0.kind(1))
    }
    for article in recent {
      try connection.run(
        "UPDATE recent_index SET worst = best + ? WHERE id = ?", Int(article.kind?.code ?? 0), article.id)
    }
    let points = try wikis.map { wiki in
      var points = WikiPoints()
      try connection.forEachGroupedArticle(ids: wiki.packedIDs) { points.add($0, kind: $1, type: $2) }
      return points
    }
    try GroupIndexWriter.write(points, in: connection)
    try noteRules(in: connection)
  }

  private static func copyFromTwins(among wikis: [StoredWiki], connection: Connection) throws {
    let others = wikis.filter { !$0.isEnglish }.map { String($0.id) }
    guard let english = wikis.first(where: \.isEnglish), !others.isEmpty else { return }
    try connection.run(
      """
      UPDATE article AS own SET kind = twin.kind, kind_source = 'twin'
      FROM (SELECT wikidata, kind FROM article WHERE wiki = ? AND kind NOT NULL AND wikidata NOT NULL) AS twin
      WHERE own.wikidata = twin.wikidata AND own.wiki IN (\(others.joined(separator: ","))) AND own.kind_source IS NOT 'table'
      """, english.id)
  }
}

extension Writer {
  /// The record with the kind of the English article on its subject, if the file has one.
  func addingTwinsKind(to record: ArticleRecord, of wiki: StoredWiki) throws -> ArticleRecord {
    guard !wiki.isEnglish, record.givenKind?.source != .table, let number = record.wikidata,
      let english = reader.wikis.first(where: \.isEnglish),
      let kind = try reader.articles(withWikidataNumber: number).first(where: { $0.storedWiki.id == english.id })?.kind
    else { return record }
    var record = record
    record.givenKind = GivenKind(kind, from: .twin)
    return record
  }

  /// Call it when an article has been stored, so that those on its subject in other languages follow.
  func updateTwins(of record: ArticleRecord, in wiki: StoredWiki) throws {
    guard wiki.isEnglish, reader.wikis.count > 1, let number = record.wikidata else { return }
    for twin in try reader.articles(withWikidataNumber: number) where !twin.storedWiki.isEnglish {
      try replace(twin, with: twin.record, in: twin.storedWiki)
    }
  }
}

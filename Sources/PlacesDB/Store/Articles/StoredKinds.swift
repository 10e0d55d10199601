/// Keeps the `kind` column in step with the rules, and with the English articles on the same subjects.
enum StoredKinds {
  private struct Change {
    let id: Int
    let kind: ArticleKind?
    let source: GivenKind.Source?
  }

  static func areCurrent(in connection: Connection) throws -> Bool {
    try connection.integer("SELECT value FROM setting WHERE name = 'kind_rules'") == KindRules.version
  }

  static func noteRules(in connection: Connection) throws {
    try connection.run("INSERT OR REPLACE INTO setting VALUES ('kind_rules', ?)", KindRules.version)
  }

  /// Works out every kind that was not given. The indexes must be made again after that.
  static func rework(among wikis: [StoredWiki], in connection: Connection) throws {
    guard try !areCurrent(in: connection) else { return }
    let english = wikis.first(where: \.isEnglish)
    var rules = KindRules()
    var englishKinds = EnglishKinds()
    try change(among: wikis, in: connection) { article, record in
      let kind = rules.kind(of: record, in: article.storedWiki)
      if article.storedWiki === english { englishKinds.add(kind, ofSubject: record.wikidata) }
      return kind == article.kind ? nil : Change(id: article.rowID, kind: kind, source: record.givenKind?.source)
    }
    if english != nil, wikis.contains(where: { !$0.isEnglish }) {
      try change(among: wikis, in: connection) { article, record in
        guard !article.storedWiki.isEnglish else { return nil }
        return englishKinds.kind(forSubject: record.wikidata, givenBy: record.givenKind?.source)
          .map { Change(id: article.rowID, kind: $0, source: .translation) }
      }
    }
    try noteRules(in: connection)
  }

  private static func change(
    among wikis: [StoredWiki], in connection: Connection, _ decide: (Article, ArticleRecord) -> Change?
  )
    throws
  {
    var changes: [Change] = []
    try connection.forEachArticle(ids: 0 ..< .max, among: wikis) { article, _ in
      if let change = decide(article, article.record) { changes.append(change) }
    }
    for change in changes {
      try connection.run(
        "UPDATE article SET kind = ?, kind_source = ? WHERE id = ?", change.kind?.rawValue, change.source?.rawValue,
        change.id)
    }
  }
}

extension ArticleTable {
  /// Whether the kinds were worked out by this release's rules.
  func hasCurrentKinds() throws -> Bool { try StoredKinds.areCurrent(in: connection) }
}

extension Writer {
  func reworkKindsIfStale() throws {
    guard try !snapshot.articles.hasCurrentKinds() else { return }
    try IndexBuild.rebuildAll(in: connection)
    try snapshot.reload()
  }

  /// The record with the kind of the English article on its subject, if the file has one.
  func addingEnglishKind(to record: ArticleRecord, of wiki: StoredWiki) throws -> ArticleRecord {
    guard !wiki.isEnglish, let number = record.wikidata, let english = snapshot.wikis.first(where: \.isEnglish) else {
      return record
    }
    var kinds = EnglishKinds()
    for article in try snapshot.articles.withWikidataNumber(number) where article.storedWiki.id == english.id {
      kinds.add(article.kind, ofSubject: number)
    }
    guard let kind = kinds.kind(forSubject: number, givenBy: record.givenKind?.source) else { return record }
    var record = record
    record.givenKind = GivenKind(kind, from: .translation)
    return record
  }

  /// Call it when an article has been stored, so that those on its subject in other languages follow.
  func updateTranslations(of record: ArticleRecord, in wiki: StoredWiki) throws {
    guard wiki.isEnglish, snapshot.wikis.count > 1, let number = record.wikidata else { return }
    for translation in try snapshot.articles.withWikidataNumber(number) where !translation.storedWiki.isEnglish {
      try replace(translation, with: translation.record, in: translation.storedWiki)
    }
  }
}

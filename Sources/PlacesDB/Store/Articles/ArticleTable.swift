/// The rows of the `article` table, found by their keys. All SQL on that table is in this folder or in `Merging`.
package struct ArticleTable: SnapshotTable {
  let snapshot: Snapshot

  package func withPageID(_ pageID: Int, in wiki: StoredWiki) throws -> Article? {
    try articles(where: "page_id = ? AND wiki = ?", pageID, wiki.id).first
  }

  /// The article in a row, or `nil` if there is no such row. Use it for an id that no index has vouched for.
  package func withRowID(_ id: Int) throws -> Article? { try articles(where: "id = ?", id).first }

  /// The articles with exactly this title: one without a page id first, and the rest in the order of the table.
  package func titled(_ title: String, in wiki: StoredWiki) throws -> [Article] {
    try articles(
      where: "title_key = ? AND +wiki = ? AND title = ? ORDER BY page_id NOT NULL, id", FoldedText.key(of: title),
      wiki.id, title)
  }

  /// The row of the same place as the record: the one with its page id, or else the nearest.
  package func samePlace(as record: ArticleRecord, in wiki: StoredWiki) throws -> Article? {
    let samePage = try record.pageID.flatMap { try withPageID($0, in: wiki) }
    if let samePage, samePage.record.isSamePlace(as: record) { return samePage }
    func meters(to article: Article) -> Double { record.coordinate.meters(to: article.coordinate) }
    return try titled(record.title, in: wiki)
      .filter { $0.record.isSamePlace(as: record) }
      .min { meters(to: $0) < meters(to: $1) }
  }

  /// Whether a row has exactly this title and position. The R*Trees are asked, since any number of rows may have the
  /// title.
  func contains(titled title: String, at position: Coordinate, in wiki: StoredWiki) throws -> Bool {
    let point = GridBox(BoundingBox(position))
    let found = try connection.integer(
      """
      SELECT 1 FROM article WHERE wiki = ?1 AND title = ?2 AND lat = ?3 AND lon = ?4 AND id IN (
        SELECT id FROM packed_index WHERE south <= ?5 AND north >= ?5 AND west <= ?6 AND east >= ?6
        UNION ALL SELECT id FROM recent_index WHERE south <= ?5 AND north >= ?5 AND west <= ?6 AND east >= ?6)
      """, wiki.id, title, position.latitude, position.longitude, point.south, point.west)
    return found != nil
  }

  func detachedSavedEntries() throws -> [DetachedEntry] {
    let entries: [DetachedEntry?] = try connection.rows(
      """
      SELECT s.wiki, s.page_id, s.title, s.lat, s.lon, s.id, list.name
      FROM saved s JOIN placesdb_list list ON list.id = s.placesdb_list JOIN saved_article link ON link.saved = s.id
      LEFT JOIN article a ON a.id = link.article
      WHERE (a.title, a.lat, a.lon) IS NOT (s.title, s.lat, s.lon)
      """
    ) { row in
      let record = ArticleRecord(pageID: row.int(1), title: row.text(2) ?? "", coordinate: try row.coordinate(3))
      guard let wiki = wikis.first(where: { $0.id == row.int(0) }) else { return nil }
      return DetachedEntry(row: row.int(5) ?? 0, list: row.text(6) ?? "", wiki: wiki, record: record)
    }
    return entries.compactMap { $0 }
  }

  /// The best score of a wiki's packed articles from this id on, or zero if there is none.
  func packedScore(from id: Int, in wiki: StoredWiki) throws -> Double {
    let scores = try connection.rows(
      "SELECT score FROM article WHERE id >= ? AND id < ? ORDER BY id LIMIT 1", id, wiki.packedIDs.upperBound
    ) { $0.double(0) ?? 0 }
    return scores.first ?? 0
  }

  /// Whether an ingest or a dump has shown any row to be a page. If none has, this reads all of the wiki's rows.
  func hasConfirmed(in wiki: StoredWiki) throws -> Bool {
    let condition = "fetched_at NOT NULL AND +page_id NOT NULL AND +wiki = ?"
    return try connection.integer("SELECT 1 FROM article WHERE \(condition)", wiki.id) != nil
  }

  /// Whether any row has a page id and was not marked as the user's own when it was imported.
  func hasMeasuredPages(in wiki: StoredWiki) throws -> Bool {
    let condition = "page_id NOT NULL AND wiki = ? AND placesdb_personal IS NOT 'place'"
    return try connection.integer("SELECT 1 FROM article WHERE \(condition)", wiki.id) != nil
  }

  /// The articles whose titles have the same letters, whatever their case, accents and punctuation.
  func titledLike(_ title: String) throws -> [Article] {
    let letters = FoldedText(title).scalars
    return try articles(where: "title_key = ?", FoldedText.key(of: title))
      .filter { FoldedText($0.title).scalars == letters && (!letters.isEmpty || $0.title == title) }
  }

  /// The articles that have any of many titles, which are given as their folded letters.
  func withTitle(among titles: Set<[UInt32]>) throws -> [Article] {
    let select = try connection.prepare("SELECT id FROM article WHERE title_key = ?")
    var ids: [Int] = []
    for letters in titles {
      select.bind(FoldedText.key(ofLetters: letters), at: 1)
      try select.forEachRow { ids.append($0.int(0) ?? 0) }
    }
    return try ids.map(snapshot.article(id:)).filter { titles.contains(FoldedText($0.title).scalars) }
  }

  /// The articles on one subject, in every language.
  func withWikidataNumber(_ number: Int) throws -> [Article] { try articles(where: "wikidata = ?", number) }

  /// The articles whose link count came back empty.
  package func unranked(in wiki: StoredWiki) throws -> [Article] {
    try articles(where: "wiki = ?1 AND page_id IN (SELECT page_id FROM unranked WHERE wiki = ?1)", wiki.id)
  }

  /// Whether a new record is the stored row whose page id it has.
  ///
  /// A table may have been renumbered, so it is not if another row has the record's very title and position.
  func isSamePlace(_ stored: Article, asRecordWithItsPageID new: ArticleRecord) throws -> Bool {
    let old = stored.record
    guard old.isSamePlace(as: new) else { return false }
    if old.isConfirmed || new.isConfirmed || old.title == new.title && old.coordinate == new.coordinate { return true }
    return try !contains(titled: new.title, at: new.coordinate, in: stored.storedWiki)
  }

  /// Every article in the order of the table, with the key that its title is filed under.
  package func forEachArticle(_ body: (Article, _ titleKey: Int?) throws -> Void) throws {
    try connection.forEachArticle(ids: .min ..< .max, among: wikis) { article, row in
      try body(article, row.int(ArticleColumns.titleKeyColumn))
    }
  }

  private func articles(where condition: String, _ arguments: any SQLValue...) throws -> [Article] {
    var articles: [Article] = []
    try connection.prepare("SELECT \(ArticleColumns.read) FROM article WHERE \(condition)", arguments).forEachRow {
      articles.append(try ArticleColumns.article($0, wikis: wikis))
    }
    return articles
  }
}

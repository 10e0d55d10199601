/// The articles' introductions, by wiki and page id.
package struct IntroductionTable: SnapshotTable {
  let snapshot: Snapshot

  func text(of article: Article) throws -> String? {
    try connection.rows(
      "SELECT text FROM introduction WHERE wiki = ? AND page_id = ? AND text != ''",
      snapshot.wiki(named: article.wiki.name)?.id, article.pageID
    ) { $0.text(0) ?? "" }.first
  }

  func hasAny() throws -> Bool { try connection.integer("SELECT 1 FROM introduction WHERE text != ''") != nil }

  package func contains(_ article: Article, fetchedDuring fresh: ClosedRange<Timestamp>) throws -> Bool {
    try connection.integer(
      "SELECT 1 FROM introduction WHERE wiki = ? AND page_id = ? AND fetched_at BETWEEN ? AND ?", article.storedWiki.id,
      article.pageID, fresh.lowerBound, fresh.upperBound) != nil
  }
}

extension Writer {
  /// Copies an article's row from another file, even one that only records that it has no introduction, and says whether
  /// there was one. A row that was fetched later stays. A date in the future counts as now.
  func copyIntroduction(of article: Article, from source: Snapshot, to wiki: StoredWiki) throws -> Bool {
    let rows = try source.connection.rows(
      "SELECT fetched_at, text FROM introduction WHERE wiki = ? AND page_id = ?", article.storedWiki.id, article.pageID
    ) { (date: $0.timestamp(0) ?? .distantPast, text: $0.text(1) ?? "") }
    guard let (date, text) = rows.first else { return false }
    try connection.run(
      """
      INSERT INTO introduction VALUES (?, ?, ?, ?)
      ON CONFLICT (wiki, page_id) DO UPDATE SET fetched_at = ?3, text = ?4 WHERE fetched_at < ?3
      """, wiki.id, article.pageID, min(date, Timestamp(Date())), text)
    note(.content)
    return true
  }

  /// Empty text records that the article has none, unless some is known.
  package func store(introduction: String, pageID: Int, in wiki: StoredWiki, at date: Timestamp) throws {
    try connection.run(
      """
      INSERT INTO introduction VALUES (?, ?, ?, ?)
      ON CONFLICT (wiki, page_id) DO UPDATE SET fetched_at = ?3, text = iif(?4 = '', text, ?4)
      """, wiki.id, pageID, date, introduction)
    note(.content)
  }
}

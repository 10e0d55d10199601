// Changes to single articles. They leave the packed index and enter the recent one, which queries merge in.

extension Writer {
  /// Stores an article in place of the one with its page id, and of one that has its title and no page id.
  package func store(_ record: ArticleRecord, in wiki: StoredWiki) throws {
    let replaced = try reader.articles(
      where: "page_id = ?1 AND wiki = ?2 OR title_key = ?3 AND +wiki = ?2 AND +page_id IS NULL AND title = ?4",
      record.pageID, wiki.id, FoldedText.key(of: record.title), record.title)
    if replaced.count == 1, let old = replaced.first {
      var redated = old.record
      redated.fetchedAt = record.fetchedAt
      guard redated != record else {
        return try connection.run("UPDATE article SET fetched_at = ? WHERE id = ?", record.fetchedAt, old.rowID)
      }
    }
    for old in replaced { try remove(old) }

    let id = max(try connection.integer("SELECT max(id) + 1 FROM article") ?? 0, ArticleColumns.firstRecentID)
    let insert = try connection.prepare(
      "INSERT INTO article (id, \(ArticleColumns.values)) VALUES (\(ArticleColumns.placeholders))")
    ArticleColumns.bind(record, id: id, wiki: wiki.id, to: insert)
    try insert.run()
    let point = GridBox(BoundingBox(record.coordinate))
    try connection.run(
      "INSERT INTO recent_index VALUES (?1, ?2, ?2, ?3, ?3, ?4, ?4)", id, point.south, point.west,
      ArticleColumns.recentRank(of: record.score))
    try TextIndex(connection).add(record, id: id)
    hasChangedArticles = true
  }

  /// Returns how many were removed: one, or none.
  package func removeArticle(pageID: Int?, in wiki: StoredWiki) throws -> Int {
    let matches = try reader.articles(where: "page_id = ? AND wiki = ?", pageID, wiki.id)
    for article in matches { try remove(article) }
    return matches.count
  }

  private func remove(_ article: Article) throws {
    let index = article.rowID < ArticleColumns.firstRecentID ? "packed_index" : "recent_index"
    try connection.run("DELETE FROM article WHERE id = ?", article.rowID)
    try connection.run("DELETE FROM \(index) WHERE id = ?", article.rowID)
    try TextIndex(connection).remove(article.record, id: article.rowID)
    hasChangedArticles = true
  }
}

extension PlacesDatabase {
  /// Packs the index again if the recent changes number more than `least` and more than that share of the rest.
  package func repack(ifRecentExceeds least: Int, share: Double) throws {
    let isDue = try read { reader in
      let recent = try reader.connection.integer(
        "SELECT count(*) FROM article WHERE id >= ?", ArticleColumns.firstRecentID)
      let packed = reader.wikis.map(\.packedIDs.count).reduce(0, +)
      return recent ?? 0 > max(least, Int(Double(packed) * share))
    }
    if isDue { try write { try ArticleRewrite($0).finish { _ in .keep } } }
  }
}

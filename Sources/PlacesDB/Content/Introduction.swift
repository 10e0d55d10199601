extension PlacesDatabase {
  /// The article's introduction as plain text, if it was fetched: a paragraph to a line, or one line if it is short.
  public func introduction(of article: Article) throws -> String? {
    try read { reader in
      try reader.connection.rows(
        "SELECT text FROM introduction WHERE wiki = ? AND page_id = ? AND text != ''",
        reader.wiki(named: article.wiki.name)?.id, article.pageID
      ) { $0.text(0) ?? "" }.first
    }
  }

  package func hasIntroductions() throws -> Bool {
    try read { try $0.connection.integer("SELECT 1 FROM introduction WHERE text != ''") != nil }
  }
}

extension Reader {
  package func hasIntroduction(_ article: Article, fetchedDuring fresh: ClosedRange<Timestamp>) throws -> Bool {
    try connection.integer(
      "SELECT 1 FROM introduction WHERE wiki = ? AND page_id = ? AND fetched_at BETWEEN ? AND ?", article.storedWiki.id,
      article.pageID, fresh.lowerBound, fresh.upperBound) != nil
  }
}

extension Writer {
  /// Empty text records that the article has none, unless some is known.
  package func store(introduction: String, pageID: Int, in wiki: StoredWiki, at date: Timestamp) throws {
    try connection.run(
      """
      INSERT INTO introduction VALUES (?, ?, ?, ?)
      ON CONFLICT (wiki, page_id) DO UPDATE SET fetched_at = ?3, text = iif(?4 = '', text, ?4)
      """, wiki.id, pageID, date, introduction)
  }
}

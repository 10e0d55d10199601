/// An entry of the user's saved list. It outlives its article.
public struct SavedArticle: Sendable, Hashable {
  /// The name of the article's wiki.
  public let wikiName: String
  /// The article's number on that wiki, if it is known.
  public let pageID: Int?
  /// The article's title, when it was last seen.
  public let title: String
  /// The article's position, when it was last seen.
  public let coordinate: Coordinate
  /// When it was saved.
  public let savedAt: Date
  /// The article as it is stored now, or `nil` if it has vanished.
  public let article: Article?
}

extension PlacesDatabase {
  /// The saved list, in the order saved.
  public func savedArticles() throws -> [SavedArticle] {
    try read { reader in
      try reader.connection.rows(
        """
        SELECT wiki.name, page_id, title, lat, lon, saved_at, article
        FROM saved JOIN wiki ON wiki.id = saved.wiki JOIN saved_article ON saved_article.saved = saved.id ORDER BY saved.id
        """
      ) { row in
        SavedArticle(
          wikiName: row.text(0) ?? "", pageID: row.int(1), title: row.text(2) ?? "", coordinate: try row.coordinate(3),
          savedAt: row.timestamp(5)?.date ?? .distantPast, article: try row.int(6).map(reader.article))
      }
    }
  }

  /// Adds an article to the saved list, and says whether it was not on it yet.
  @discardableResult
  public func save(_ article: Article) throws -> Bool {
    try write { writer in
      let wiki = try writer.reader.stored(article.wiki.name)
      let isSaved = try writer.connection.integer(
        "SELECT 1 FROM saved WHERE \(Self.isEntry)", wiki.id, article.pageID, article.title)
      guard isSaved == nil else { return false }
      try writer.connection.run(
        "INSERT INTO saved (wiki, page_id, title, title_key, lat, lon, saved_at) VALUES (?, ?, ?, ?, ?, ?, ?)", wiki.id,
        article.pageID, article.title, FoldedText.key(of: article.title), article.coordinate.latitude,
        article.coordinate.longitude, Timestamp(Date()))
      return true
    }
  }

  /// Takes an article off the saved list, if it is on it.
  public func unsave(_ article: Article) throws {
    try unsave(wikiName: article.wiki.name, pageID: article.pageID, title: article.title)
  }

  /// Takes an entry off the saved list, whether or not its article still exists.
  public func unsave(_ entry: SavedArticle) throws {
    try unsave(wikiName: entry.wikiName, pageID: entry.pageID, title: entry.title)
  }

  private static let isEntry = "wiki = ?1 AND page_id IS ?2 AND (page_id IS NOT NULL OR title = ?3)"

  private func unsave(wikiName: String, pageID: Int?, title: String) throws {
    try write {
      try $0.connection.run("DELETE FROM saved WHERE \(Self.isEntry)", $0.reader.stored(wikiName).id, pageID, title)
    }
  }
}

extension Writer {
  /// Follows renames and moves, and gives an entry that was saved by its title the page id that has since come.
  func updateSavedCopies() throws {
    try connection.run(
      """
      UPDATE saved SET page_id = a.page_id, title = a.title, title_key = a.title_key, lat = a.lat, lon = a.lon
      FROM saved_article s JOIN article a ON a.id = s.article
      WHERE s.saved = saved.id AND (saved.page_id, saved.title, saved.lat, saved.lon) IS NOT (a.page_id, a.title, a.lat, a.lon)
      """)
  }
}

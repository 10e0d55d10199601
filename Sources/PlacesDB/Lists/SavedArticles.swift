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

extension SavedArticle {
  /// Makes an entry for a preview or a test.
  public init(_ article: Article, savedAt: Date) {
    self.init(
      wikiName: article.wiki.name, pageID: article.pageID, title: article.title, coordinate: article.coordinate,
      savedAt: savedAt, article: article)
  }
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

  /// Whether an article is on the saved list.
  public func isSaved(_ article: Article) throws -> Bool {
    try read { reader in
      guard let wiki = reader.wiki(named: article.wiki.name) else { return false }
      return try reader.savedDate(of: reader.current(article, in: wiki)) != nil
    }
  }

  package func savedDate(of article: Article) throws -> Date? { try read { try $0.savedDate(of: article) } }

  /// Adds an article to the saved list, and says whether it was not on it yet.
  @discardableResult
  public func save(_ article: Article) throws -> Bool {
    try write { writer in
      let wiki = try writer.reader.stored(article.wiki.name)
      let article = try writer.reader.current(article, in: wiki)
      guard try writer.reader.savedDate(of: article) == nil else { return false }
      try writer.connection.run(
        "INSERT INTO saved (wiki, page_id, title, title_key, lat, lon, saved_at) VALUES (?, ?, ?, ?, ?, ?, ?)", wiki.id,
        article.pageID, article.title, FoldedText.key(of: article.title), article.coordinate.latitude,
        article.coordinate.longitude, Timestamp(Date()))
      return true
    }
  }

  /// Takes an article off the saved list, if it is on it.
  public func unsave(_ article: Article) throws {
    try write { writer in
      let wiki = try writer.reader.stored(article.wiki.name)
      try writer.removeSavedEntry(of: writer.reader.current(article, in: wiki).record, in: wiki)
    }
  }

  /// Takes an entry off the saved list, whether or not its article still exists.
  public func unsave(_ entry: SavedArticle) throws {
    if let article = entry.article { return try unsave(article) }
    let copy = ArticleRecord(pageID: entry.pageID, title: entry.title, coordinate: entry.coordinate)
    try write { try $0.removeSavedEntry(of: copy, in: $0.reader.stored(entry.wikiName)) }
  }
}

/// The condition that finds a place's entry, given its wiki, page id, title, latitude and longitude.
private let isEntry = "wiki = ?1 AND page_id IS ?2 AND (page_id IS NOT NULL OR (title, lat, lon) = (?3, ?4, ?5))"

extension Writer {
  fileprivate func removeSavedEntry(of place: ArticleRecord, in wiki: StoredWiki) throws {
    try connection.run(
      "DELETE FROM saved WHERE \(isEntry)", wiki.id, place.pageID, place.title, place.coordinate.latitude,
      place.coordinate.longitude)
  }
}

extension Reader {
  func savedDate(of article: Article) throws -> Date? {
    let dates = try connection.rows(
      "SELECT saved_at FROM saved WHERE \(isEntry)", wiki(named: article.wiki.name)?.id, article.pageID, article.title,
      article.coordinate.latitude, article.coordinate.longitude
    ) { $0.timestamp(0)?.date ?? .distantPast }
    return dates.first
  }

  /// A caller may hold an article that has changed since it was read.
  fileprivate func current(_ article: Article, in wiki: StoredWiki) throws -> Article {
    try self.article(samePlaceAs: article.record, in: wiki) ?? article
  }

  /// The row ids of the saved articles that still exist.
  func savedArticleIDs() throws -> Set<Int> {
    if let savedIDs { return savedIDs }
    let ids = Set(try connection.rows("SELECT article FROM saved_article") { $0.int(0) }.compactMap { $0 })
    savedIDs = ids
    return ids
  }
}

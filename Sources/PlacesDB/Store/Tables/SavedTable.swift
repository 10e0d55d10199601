/// The condition that finds a place's entry, given its wiki, page id, title, latitude and longitude.
private let isEntry = "wiki = ?1 AND page_id IS ?2 AND (page_id IS NOT NULL OR (title, lat, lon) = (?3, ?4, ?5))"

/// The user's saved list. An entry is a copy of its article's page id, title and position, and so outlives it.
package struct SavedTable: SnapshotTable {
  let snapshot: Snapshot

  /// The list's entries, in the order saved.
  func all() throws -> [SavedArticle] {
    try connection.rows(
      """
      SELECT wiki.name, page_id, title, lat, lon, saved_at, article
      FROM saved JOIN wiki ON wiki.id = saved.wiki JOIN saved_article ON saved_article.saved = saved.id ORDER BY saved.id
      """
    ) { row in
      SavedArticle(
        wikiName: row.text(0) ?? "", pageID: row.int(1), title: row.text(2) ?? "", coordinate: try row.coordinate(3),
        savedAt: row.timestamp(5)?.date ?? .distantPast, article: try row.int(6).map(snapshot.article(id:)))
    }
  }

  /// How many entries one wiki has, or all of them.
  func count(in wiki: StoredWiki? = nil) throws -> Int {
    try connection.integer("SELECT count(*) FROM saved WHERE wiki = ifnull(?, wiki)", wiki?.id) ?? 0
  }

  /// When the article was saved, or `nil` if it is not on the list.
  func date(of article: Article) throws -> Date? {
    let dates = try connection.rows(
      "SELECT saved_at FROM saved WHERE \(isEntry)", snapshot.wiki(named: article.wiki.name)?.id, article.pageID,
      article.title, article.coordinate.latitude, article.coordinate.longitude
    ) { $0.timestamp(0)?.date ?? .distantPast }
    return dates.first
  }

  /// When the article or a translation of it was saved, or `nil` if none is on the list.
  func dateOfSubject(of article: Article) throws -> Date? {
    try date(of: article) ?? snapshot.articles.translations(of: article).compactMap(date(of:)).min()
  }

  /// The article as it is stored now. A caller may hold one that has changed since it was read.
  func current(_ article: Article, in wiki: StoredWiki) throws -> Article {
    try snapshot.articles.samePlace(as: article.record, in: wiki) ?? article
  }

  /// The row ids of the saved articles that still exist, and of their translations.
  func articleIDs() throws -> Set<Int> {
    if let known = snapshot.decoded.savedIDs { return known }
    var ids = Set(try connection.rows("SELECT article FROM saved_article") { $0.int(0) }.compactMap { $0 })
    if !ids.isEmpty { ids.formUnion(try snapshot.articles.idsOfSavedTranslations()) }
    snapshot.decoded.savedIDs = ids
    return ids
  }
}

extension Writer {
  func addSavedEntry(of article: Article, in wiki: StoredWiki) throws {
    try connection.run(
      "INSERT INTO saved (wiki, page_id, title, title_key, lat, lon, saved_at) VALUES (?, ?, ?, ?, ?, ?, ?)", wiki.id,
      article.pageID, article.title, FoldedText.key(of: article.title), article.coordinate.latitude,
      article.coordinate.longitude, Timestamp(Date()))
  }

  func removeSavedEntry(of place: ArticleRecord, in wiki: StoredWiki) throws {
    try connection.run(
      "DELETE FROM saved WHERE \(isEntry)", wiki.id, place.pageID, place.title, place.coordinate.latitude,
      place.coordinate.longitude)
  }

  /// Makes a row's saved entry follow it. Call it whenever a row is replaced by a record of the same place.
  func moveSavedEntry(of old: Article, to new: ArticleRecord) throws {
    guard old.pageID != new.pageID || old.coordinate != new.coordinate || old.title != new.title else { return }
    try moveSavedEntry(of: old.record, to: new, in: old.storedWiki)
  }

  /// Gives each entry whose article has vanished the row of that place, if there is one again.
  func reattachSavedEntries() throws {
    for entry in try snapshot.articles.detachedSavedEntries() {
      let copy = entry.record
      let found = try snapshot.articles.samePlace(as: copy, in: entry.wiki)
      if let found, try mayAttach(copy, to: found) {
        try moveSavedEntry(of: copy, to: found.record, in: entry.wiki)
      } else if let pageID = copy.pageID, try snapshot.articles.withPageID(pageID, in: entry.wiki) != nil {
        // Another place has taken the page id, and must not pass for saved.
        try moveSavedEntry(of: copy, to: copy.withoutPageID, in: entry.wiki)
      }
    }
  }

  /// An own place that stood beside the vanished article is not that article, and no place is on the list twice.
  private func mayAttach(_ copy: ArticleRecord, to found: Article) throws -> Bool {
    if copy.pageID != nil, copy.pageID == found.pageID { return true }
    return try (copy.pageID == nil || found.record.isConfirmed) && snapshot.saved.date(of: found) == nil
  }

  /// Only an exact copy of the old row moves. While a table is renumbered, two entries may have one page id.
  private func moveSavedEntry(of old: ArticleRecord, to new: ArticleRecord, in wiki: StoredWiki) throws {
    try connection.run(
      """
      UPDATE saved SET page_id = ?, title = ?, title_key = ?, lat = ?, lon = ?
      WHERE page_id IS ? AND wiki = ? AND title = ? AND lat = ? AND lon = ?
      """, new.pageID, new.title, FoldedText.key(of: new.title), new.coordinate.latitude, new.coordinate.longitude,
      old.pageID, wiki.id, old.title, old.coordinate.latitude, old.coordinate.longitude)
  }
}

/// A saved entry of which no row is the exact original.
struct DetachedEntry {
  let wiki: StoredWiki
  let record: ArticleRecord
}

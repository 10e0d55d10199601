// Changes to saved entries: the user's own, and those that make an entry follow its article.

extension Writer {
  func addSavedEntry(of article: Article, in wiki: StoredWiki, toList listID: Int, note text: String?) throws {
    try connection.run(
      """
      INSERT INTO saved (wiki, page_id, title, title_key, lat, lon, saved_at, placesdb_list, placesdb_note, placesdb_is_own)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      """, wiki.id, article.pageID, article.title, FoldedText.key(of: article.title), article.coordinate.latitude,
      article.coordinate.longitude, Timestamp(Date()), listID, Self.checkedNote(text), article.isOnlyListed)
    note(.lists)
  }

  func remove(_ entry: SavedArticle) throws {
    try connection.run("DELETE FROM saved WHERE id = ?", entry.id.row)
    note(.lists)
  }

  func setNote(_ text: String?, of entry: SavedArticle) throws {
    try connection.run("UPDATE saved SET placesdb_note = ? WHERE id = ?", Self.checkedNote(text), entry.id.row)
    note(.lists)
  }

  /// Puts all the entries of a list in this order. The numbers are negative, since a new entry is ordered by its id.
  func reorder(_ entries: [SavedArticle]) throws {
    for (index, entry) in entries.enumerated() {
      try connection.run("UPDATE saved SET placesdb_order = ? WHERE id = ?", index - entries.count, entry.id.row)
    }
    note(.lists)
  }

  /// Makes a row's saved entries follow it. Call it whenever a row is replaced by a record of the same place.
  ///
  /// Only an exact copy of the old row moves. While a table is renumbered, two entries may have one page id.
  func moveSavedEntry(of old: Article, to new: ArticleRecord) throws {
    guard old.pageID != new.pageID || old.coordinate != new.coordinate || old.title != new.title else { return }
    let rows = try connection.rows(
      "SELECT id FROM saved WHERE title_key = ? AND page_id IS ? AND wiki = ? AND title = ? AND lat = ? AND lon = ?",
      FoldedText.key(of: old.title), old.pageID, old.storedWiki.id, old.title, old.coordinate.latitude,
      old.coordinate.longitude
    ) { $0.int(0) ?? 0 }
    for row in rows { try moveSavedEntry(inRow: row, to: new) }
  }

  /// Gives each entry that has no article the row of that place, if there is one now.
  func reattachSavedEntries() throws {
    for entry in try snapshot.articles.detachedSavedEntries() {
      let copy = entry.record
      let found = try snapshot.articles.samePlace(as: copy, in: entry.wiki)
      if let found, try mayAttach(entry, to: found) {
        try moveSavedEntry(inRow: entry.row, to: found.record)
      } else if let pageID = copy.pageID, try snapshot.articles.withPageID(pageID, in: entry.wiki) != nil {
        // Another place has taken the page id, and must not pass for saved.
        try moveSavedEntry(inRow: entry.row, to: copy.withoutPageID)
      }
    }
  }

  /// Files the own places of a wiki that has nothing else under another, so that the first can go.
  func moveOwnSavedEntries(from old: StoredWiki, to new: StoredWiki) throws {
    try connection.run(
      "UPDATE saved SET wiki = ? WHERE wiki = ? AND placesdb_is_own AND page_id IS NULL", new.id, old.id)
  }

  /// An own place that stood beside the vanished article is not that article, and no place is on a list twice.
  private func mayAttach(_ entry: DetachedEntry, to found: Article) throws -> Bool {
    let pageID = entry.record.pageID
    if pageID != nil, pageID == found.pageID { return true }
    return try (pageID == nil || found.record.isConfirmed)
      && !snapshot.saved.entries(of: found).contains { $0.list == entry.list }
  }

  private func moveSavedEntry(inRow row: Int, to new: ArticleRecord) throws {
    try connection.run(
      "UPDATE saved SET page_id = ?, title = ?, title_key = ?, lat = ?, lon = ? WHERE id = ?", new.pageID, new.title,
      FoldedText.key(of: new.title), new.coordinate.latitude, new.coordinate.longitude, row)
    note(.lists)
  }

  /// `nil` for a blank note.
  private static func checkedNote(_ text: String?) throws -> String? {
    guard let text, !text.allSatisfy(\.isWhitespace) else { return nil }
    guard text.unicodeScalars.count <= SavedArticle.maximumNoteLength else {
      throw PlacesError(.limitExceeded, "a note may have \(SavedArticle.maximumNoteLength.grouped) characters at most")
    }
    return text.trimmed
  }
}

/// A saved entry of which no row is the exact original.
struct DetachedEntry {
  let row: Int
  let list: String
  let wiki: StoredWiki
  let record: ArticleRecord
}

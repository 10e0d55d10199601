// Keeps each saved entry on its own place. An entry is a copy of its article's page id, title and position.

extension Writer {
  /// Call it whenever a row is replaced by a record of the same place.
  func moveSavedEntry(of old: Article, to new: ArticleRecord) throws {
    guard old.pageID != new.pageID || old.coordinate != new.coordinate || old.title != new.title else { return }
    try moveSavedEntry(of: old.record, to: new, in: old.storedWiki)
  }

  /// Gives each entry whose article has vanished the row of that place, if there is one again.
  func reattachSavedEntries() throws {
    for entry in try reader.detachedSavedEntries() {
      let copy = entry.record
      let found = try reader.article(samePlaceAs: copy, in: entry.wiki)
      if let found, try mayAttach(copy, to: found) {
        try moveSavedEntry(of: copy, to: found.record, in: entry.wiki)
      } else if let pageID = copy.pageID, try reader.article(pageID: pageID, in: entry.wiki) != nil {
        // Another place has taken the page id, and must not pass for saved.
        try moveSavedEntry(of: copy, to: copy.withoutPageID, in: entry.wiki)
      }
    }
  }

  /// An own place that stood beside the vanished article is not that article, and no place is on the list twice.
  private func mayAttach(_ copy: ArticleRecord, to found: Article) throws -> Bool {
    if copy.pageID != nil, copy.pageID == found.pageID { return true }
    return try (copy.pageID == nil || found.record.isConfirmed) && reader.savedDate(of: found) == nil
  }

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

/// What is stored only because its article was saved. A pack leaves that out, since it would give the user's lists away.
package struct SavedTraces: SnapshotTable {
  package enum Part: String, CaseIterable, Sendable {
    /// The article stayed when its area was removed.
    case article
    case text, picture
  }

  let snapshot: Snapshot

  package init(in snapshot: Snapshot) { self.snapshot = snapshot }

  package func has(_ part: Part, of article: Article) throws -> Bool {
    try connection.integer(
      "SELECT 1 FROM placesdb_for_saved WHERE wiki = ? AND page_id = ? AND part = ?", article.storedWiki.id,
      article.pageID, part.rawValue) != nil
  }

  package func hasAny() throws -> Bool { try connection.integer("SELECT 1 FROM placesdb_for_saved") != nil }
}

extension Writer {
  /// Notes whether a part of some pages is stored only because they are saved.
  package func mark(_ part: SavedTraces.Part, ofPages pageIDs: [Int], in wiki: StoredWiki, asForSaved: Bool) throws {
    let sql =
      asForSaved
      ? "INSERT OR IGNORE INTO placesdb_for_saved VALUES (?, ?, ?)"
      : "DELETE FROM placesdb_for_saved WHERE wiki = ? AND page_id = ? AND part = ?"
    for pageID in pageIDs { try connection.run(sql, wiki.id, pageID, part.rawValue) }
  }
}

/// What is stored only because its article was saved. That would give the user's lists away, so no pack or stranger gets it.
package struct SavedTraces: SnapshotTable {
  package enum Part: String, CaseIterable, Sendable {
    /// The article stayed when its area was removed.
    case article
    case text, picture
  }

  /// While this is set, queries answer as if none of it were stored.
  @TaskLocal package static var areHidden = false

  let snapshot: Snapshot

  private func has(_ part: Part, of article: Article) throws -> Bool {
    try connection.integer(
      "SELECT 1 FROM placesdb_for_saved WHERE wiki = ? AND page_id = ? AND part = ?", article.storedWiki.id,
      article.pageID, part.rawValue) != nil
  }

  package func hasAny() throws -> Bool { try connection.integer("SELECT 1 FROM placesdb_for_saved") != nil }

  /// How many of the articles have a text or a picture only because they were saved.
  func countWithContent(among articles: [Article]) throws -> Int {
    guard try hasAny() else { return 0 }
    return try articles.count { try has(.text, of: $0) || has(.picture, of: $0) }
  }

  /// The rows of the articles that a removal spared, and whose ground has not been fetched since.
  private func sparedIDs() throws -> Set<Int> {
    if let known = snapshot.decoded.sparedIDs { return known }
    var ids: Set<Int> = []
    for wiki in wikis {
      let pageIDs = try connection.rows(
        "SELECT page_id FROM placesdb_for_saved WHERE wiki = ? AND part = ?", wiki.id, Part.article.rawValue
      ) { $0.int(0) ?? 0 }
      for article in try pageIDs.compactMap({ try snapshot.articles.withPageID($0, in: wiki) }) {
        let patches = try snapshot.coverage.patches(near: BoundingBox(article.coordinate), in: wiki)
        if !patches.contains(where: { $0.contains(article.coordinate) }) { ids.insert(article.rowID) }
      }
    }
    snapshot.decoded.sparedIDs = ids
    return ids
  }

  /// The rows of the articles that whoever is asking must not see.
  func hiddenIDs() throws -> Set<Int> { try Self.areHidden ? sparedIDs() : [] }

  package func shows(_ article: Article) throws -> Bool { try !hiddenIDs().contains(article.rowID) }

  func shows(_ part: Part, of article: Article) throws -> Bool { try !Self.areHidden || !has(part, of: article) }
}

extension Snapshot {
  package var savedTraces: SavedTraces { SavedTraces(snapshot: self) }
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

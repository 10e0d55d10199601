import PlacesSQLite

/// The one connection that changes the file. Every commit leaves the table and its indexes in agreement.
package final class Writer {
  package let connection: Connection
  /// Sees the transaction's own changes to wikis, but the indexes as they were when it began.
  package let reader: Reader
  var hasChangedArticles = false

  init(_ connection: Connection) throws {
    self.connection = connection
    reader = try Reader(connection)
    // Packing writes the R*Tree's own tables, which some builds of SQLite forbid by default.
    places_set_defensive(connection.handle, 0)
    try connection.execute(
      "PRAGMA secure_delete = FAST; PRAGMA cache_size = -32000; PRAGMA threads = 2; PRAGMA mmap_size = 0")
  }

  func transaction<Result>(_ body: (Writer) throws -> Result) throws -> Result {
    defer { sqlite3_db_release_memory(connection.handle) }
    return try connection.transaction {
      hasChangedArticles = false
      try reader.reload()
      let result = try body(self)
      if hasChangedArticles { try updateSavedCopies() }
      return result
    }
  }

  /// The stored wiki of that name, added if there is none. Real data takes the sample's place.
  ///
  /// Page ids mean something only within one site, so a name that holds another site's articles is refused.
  @discardableResult
  package func register(_ wiki: Wiki, api: String? = nil, asSample: Bool = false) throws -> StoredWiki {
    if !asSample { try dropSample() }
    if let taken = reader.wiki(named: wiki.name), try isInUse(taken),
      (taken.wiki.host, taken.wiki.articlePath) != (wiki.host, wiki.articlePath)
    {
      throw PlacesError(
        .conflict,
        "the name '\(wiki.name)' holds articles of \(taken.wiki.address(ofTitle: "")), but this is \(wiki.address(ofTitle: "")); "
          + "add it beside them with --wiki NAME, or use another database")
    }
    try connection.run(
      """
      INSERT INTO wiki (name, server, article_path, licence, licence_url, api, is_sample) VALUES (?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (name) DO UPDATE SET server = ?2, article_path = ?3, licence = ?4, licence_url = ?5,
        api = coalesce(?6, api), is_sample = ?7
      """, wiki.name, wiki.server, wiki.articlePath, wiki.licence, wiki.licenceURL?.absoluteString, api, asSample)
    try reader.reload()
    return try reader.stored(wiki.name)
  }

  /// A wiki that refused to give anything would otherwise fail every later ingest, and make all coverage partial.
  package func forgetIfUnused(wikiNamed name: String) throws {
    guard let wiki = reader.wiki(named: name), try !isInUse(wiki),
      try connection.integer("SELECT 1 FROM saved WHERE wiki = ?", wiki.id) == nil
    else { return }
    try forgetJobs(where: "wiki_name = ?", name)
    try connection.run("DELETE FROM wiki WHERE id = ?", wiki.id)
  }

  package func markHoldsTable(_ wiki: StoredWiki) throws {
    try connection.run("UPDATE wiki SET has_table = 1 WHERE id = ?", wiki.id)
  }

  private func isInUse(_ wiki: StoredWiki) throws -> Bool {
    try wiki.hasCoverage || connection.integer("SELECT 1 FROM article WHERE wiki = ?", wiki.id) != nil
  }

  /// The sample is never stored beside real articles, so everything goes.
  private func dropSample() throws {
    guard reader.wikis.contains(where: \.isSample) else { return }
    try ArticleRewrite(self).finish { _ in .drop }
    try connection.execute(
      "DELETE FROM wiki WHERE is_sample AND id NOT IN (SELECT wiki FROM saved); UPDATE wiki SET is_sample = 0")
    try reader.reload()
  }
}

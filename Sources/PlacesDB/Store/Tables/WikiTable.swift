extension StoredWiki {
  /// The rows of the `wiki` table, in the order added.
  static func all(in connection: Connection) throws -> [StoredWiki] {
    let wikis = try connection.rows(
      """
      SELECT id, name, server, article_path, licence, licence_url, api, has_table, is_sample, first_packed, last_packed,
        EXISTS (SELECT 1 FROM coverage WHERE coverage.wiki = wiki.id)
      FROM wiki ORDER BY id
      """
    ) { row in
      let wiki = Wiki(
        name: row.text(1) ?? "", server: row.text(2) ?? "", articlePath: row.text(3) ?? "", licence: row.text(4),
        licenceURL: row.text(5).flatMap { URL(string: $0) })
      let first = Int(Int32(clamping: row.int(9) ?? 0))
      let last = Int(Int32(clamping: row.int(10) ?? 0))
      return StoredWiki(
        id: row.int(0) ?? 0, wiki: wiki, api: row.text(6), hasTable: row.int(7) != 0, isSample: row.int(8) == 1,
        packedIDs: first..<max(first, last + 1), hasCoverage: row.int(11) == 1)
    }
    guard Set(wikis.map(\.id)).count == wikis.count else { throw PlacesError.damaged("two wikis have the same id") }
    return wikis
  }
}

extension Snapshot {
  /// Whether one imported table has given all of the articles, and no ingest was ever begun.
  func isSingleTable() throws -> Bool {
    try wikis.count == 1 && connection.integer("SELECT has_table FROM wiki") == 2 && ledger.jobs().isEmpty
  }
}

extension Writer {
  /// The stored wiki of that name, added if there is none. Real data takes the sample's place.
  ///
  /// Page ids mean something only within one site, so a name that holds another site's articles is refused.
  @discardableResult
  package func register(_ wiki: Wiki, api: String? = nil, asSample: Bool = false) throws -> StoredWiki {
    if !asSample { try dropSample() }
    let wiki = wiki.renamed(snapshot.wiki(named: wiki.name)?.wiki.name ?? wiki.name)
    let site = wiki.address(ofTitle: "")
    if let taken = snapshot.wiki(named: wiki.name), !taken.wiki.isSameSite(as: wiki), try isInUse(taken) {
      let reason = "the name '\(wiki.name)' holds articles of \(taken.wiki.address(ofTitle: "")), but this is \(site)"
      throw PlacesError(.conflict, reason).suggesting(.useOtherWikiName)
    }
    try connection.run(
      """
      INSERT INTO wiki (name, server, article_path, licence, licence_url, api, is_sample) VALUES (?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (name) DO UPDATE SET server = ?2, article_path = ?3, licence = ?4, licence_url = ?5,
        api = coalesce(?6, api), is_sample = ?7
      """, wiki.name, wiki.server, wiki.articlePath, wiki.licence, wiki.licenceURL?.absoluteString, api, asSample)
    try snapshot.reload()
    try dropPlaceholder(for: snapshot.stored(wiki.name))
    return try snapshot.stored(wiki.name)
  }

  /// Removes a wiki that was added only to file saved places under, since it would make all coverage partial.
  private func dropPlaceholder(for wiki: StoredWiki) throws {
    guard snapshot.wikis.count == 2, let first = snapshot.wikis.first, first !== wiki, first.api == nil,
      try snapshot.saved.count(in: first) > 0, try !isInUse(first)
    else { return }
    try moveOwnSavedEntries(from: first, to: wiki)
    try forgetIfUnused(wikiNamed: first.name)
    try snapshot.reload()
  }

  /// Removes a wiki that has nothing stored. One that refused to give anything would otherwise fail every later ingest,
  /// and make all coverage partial.
  package func forgetIfUnused(wikiNamed name: String) throws {
    guard let wiki = snapshot.wiki(named: name), try !isInUse(wiki),
      try snapshot.saved.count(in: wiki) == 0
    else { return }
    try forgetJobs(where: "wiki_name = ?", wiki.wiki.name)
    try connection.run("DELETE FROM wiki WHERE id = ?", wiki.id)
  }

  /// Removes the wiki with all that is stored of it, and returns how many articles that was.
  func remove(_ wiki: StoredWiki) throws -> Int {
    let count = try removeArticles(of: wiki)
    if count == 0 { try rewriteOtherNames { _ in } }
    for patch in try snapshot.coverage.patches(near: .world, in: wiki) { try remove(patch) }
    try forgetJobs(where: "wiki_name = ?", wiki.wiki.name)
    for table in ["introduction", "unranked", "placesdb_dump", "placesdb_for_saved"] {
      try connection.run("DELETE FROM \(table) WHERE wiki = ?", wiki.id)
    }
    try connection.run("DELETE FROM wiki WHERE id = ?", wiki.id)
    return count
  }

  package func markHoldsTable(_ wiki: StoredWiki) throws {
    try connection.run("UPDATE wiki SET has_table = 1 WHERE id = ?", wiki.id)
  }

  /// Notes that the wiki is a single table, if it has no more articles than the table that has just been merged.
  package func markIfSingleTable(_ wiki: StoredWiki, articleCount: Int) throws {
    guard try !snapshot.articles.hasMore(than: articleCount, in: wiki) else { return }
    try connection.run("UPDATE wiki SET has_table = 2 WHERE id = ?", wiki.id)
  }

  func isInUse(_ wiki: StoredWiki) throws -> Bool {
    try wiki.hasCoverage || snapshot.articles.hasAny(in: wiki)
  }

  /// Removes the sample, if the file holds it. The sample is never stored beside real articles, so every article goes.
  private func dropSample() throws {
    guard snapshot.wikis.contains(where: \.isSample) else { return }
    try ArticleRewrite(self).finish { _, _ in .drop }
    try forgetInstalledPacks()
    try connection.execute(
      "DELETE FROM wiki WHERE is_sample AND id NOT IN (SELECT wiki FROM saved); UPDATE wiki SET is_sample = 0")
    try snapshot.reload()
  }
}

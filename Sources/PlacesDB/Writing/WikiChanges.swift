extension Writer {
  /// The stored wiki of that name, added if there is none. Real data takes the sample's place.
  ///
  /// Page ids mean something only within one site, so a name that holds another site's articles is refused.
  @discardableResult
  package func register(_ wiki: Wiki, api: String? = nil, asSample: Bool = false) throws -> StoredWiki {
    if !asSample { try dropSample() }
    let wiki = wiki.renamed(reader.wiki(named: wiki.name)?.wiki.name ?? wiki.name)
    let site = wiki.address(ofTitle: "")
    if let taken = reader.wiki(named: wiki.name), !taken.wiki.isSameSite(as: wiki), try isInUse(taken) {
      let reason = "the name '\(wiki.name)' holds articles of \(taken.wiki.address(ofTitle: "")), but this is \(site)"
      throw PlacesError(.conflict, reason).suggesting(.useOtherWikiName)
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
    try forgetJobs(where: "wiki_name = ?", wiki.wiki.name)
    try connection.run("DELETE FROM wiki WHERE id = ?", wiki.id)
  }

  package func markHoldsTable(_ wiki: StoredWiki) throws {
    try connection.run("UPDATE wiki SET has_table = 1 WHERE id = ?", wiki.id)
  }

  private func isInUse(_ wiki: StoredWiki) throws -> Bool {
    try wiki.hasCoverage || reader.hasArticles(in: wiki)
  }

  /// The sample is never stored beside real articles, so everything goes.
  private func dropSample() throws {
    guard reader.wikis.contains(where: \.isSample) else { return }
    try ArticleRewrite(self).finish { _, _ in .drop }
    try connection.execute(
      "DELETE FROM wiki WHERE is_sample AND id NOT IN (SELECT wiki FROM saved); UPDATE wiki SET is_sample = 0")
    try reader.reload()
  }
}

// Changes to single articles. They leave the packed index and enter the recent one, which queries merge in.

extension Writer {
  /// Stores an article in place of the one with its page id, and of one nearby that has its title and no page id.
  package func store(_ record: ArticleRecord, in wiki: StoredWiki) throws {
    let record = try addingTwinsKind(to: record, of: wiki)
    var replaced = try reader.articles(titled: record.title, in: wiki).filter {
      $0.pageID == nil && (record.pageID == nil || record.coordinate.isAboutWhere($0.coordinate))
    }
    if let pageID = record.pageID, let samePage = try reader.article(pageID: pageID, in: wiki) {
      replaced.append(samePage)
    }
    if replaced.count == 1, let old = replaced.first {
      var redated = old.record
      redated.fetchedAt = record.fetchedAt
      guard redated != record else {
        return try connection.run("UPDATE article SET fetched_at = ? WHERE id = ?", record.fetchedAt, old.rowID)
      }
    }
    for old in replaced {
      try carryPicture(from: old.record, to: record)
      try remove(old)
    }

    try insert(record, in: wiki)
    try updateTwins(of: record, in: wiki)
  }

  private func insert(_ record: ArticleRecord, in wiki: StoredWiki) throws {
    let id = max(try connection.integer("SELECT max(id) + 1 FROM article") ?? 0, ArticleColumns.firstRecentID)
    var rules = KindRules()
    let kind = rules.kind(of: record, in: wiki)
    let insert = try connection.prepare(
      "INSERT INTO article (id, \(ArticleColumns.values)) VALUES (\(ArticleColumns.placeholders))")
    ArticleColumns.bind(record, kind: kind, id: id, wiki: wiki.id, to: insert)
    try insert.run()
    let point = GridBox(BoundingBox(record.coordinate))
    try connection.run(
      "INSERT INTO recent_index VALUES (?1, ?2, ?2, ?3, ?3, ?4, ?4 + ?5)", id, point.south, point.west,
      ArticleColumns.recentRank(of: record.score), Int(kind?.code ?? 0))
    for index in TextIndex.all(in: connection) { try index.add(record, id: id) }
    hasChangedArticles = true
  }

  /// Takes its page id from an imported place, which stays, and stays saved.
  package func releasePageID(of article: Article) throws {
    try releaseSavedPageID(of: article)
    try remove(article)
    var record = article.record
    record.pageID = nil
    try store(record, in: article.storedWiki)
  }

  package func releaseSavedPageID(of article: Article) throws {
    try connection.run(
      "UPDATE saved SET page_id = NULL WHERE wiki = ? AND page_id = ?", article.storedWiki.id, article.pageID)
  }

  /// Also removes their pictures. Returns how many articles there were.
  func removeArticles(of wiki: StoredWiki) throws -> Int {
    guard try reader.hasArticles(in: wiki) else { return 0 }
    var count = 0
    try ArticleRewrite(self).finish { stored, _ in
      guard stored.storedWiki.id == wiki.id else { return .keep }
      count += 1
      return .drop
    }
    try removeUnusedPictures()
    return count
  }

  /// Removes the pictures that no article is left with. It reads every article, unless no picture is stored.
  package func removeUnusedPictures() throws {
    try connection.execute(
      """
      DELETE FROM picture WHERE url NOT IN
        (SELECT thumbnail_url FROM article WHERE thumbnail_url IN (SELECT url FROM picture));
      DELETE FROM placesdb_picture_terms WHERE url NOT IN (SELECT url FROM picture);
      """)
  }

  /// It leaves their index to the caller.
  func removeOtherNamesOfMissingArticles() throws {
    try connection.execute(
      """
      DELETE FROM placesdb_other_names AS n
      WHERE NOT EXISTS (SELECT 1 FROM article a WHERE a.page_id = n.page_id AND a.wiki = n.wiki)
      """)
  }

  /// Returns how many were removed: one, or none.
  package func removeArticle(pageID: Int?, in wiki: StoredWiki) throws -> Int {
    guard let pageID, let article = try reader.article(pageID: pageID, in: wiki) else { return 0 }
    try remove(article)
    try store(otherNames: [], ofPage: pageID, in: wiki)
    return 1
  }

  /// Follows renames and moves, and gives an entry that was saved by its title the page id that has since come.
  func updateSavedCopies() throws {
    try connection.run(
      """
      UPDATE saved SET page_id = a.page_id, title = a.title, title_key = a.title_key, lat = a.lat, lon = a.lon
      FROM saved_article s JOIN article a ON a.id = s.article
      WHERE s.saved = saved.id AND (saved.page_id, saved.title, saved.lat, saved.lon) IS NOT (a.page_id, a.title, a.lat, a.lon)
      """)
  }

  func remove(_ article: Article) throws {
    let index = article.rowID < ArticleColumns.firstRecentID ? "packed_index" : "recent_index"
    try connection.run("DELETE FROM article WHERE id = ?", article.rowID)
    try connection.run("DELETE FROM \(index) WHERE id = ?", article.rowID)
    if article.rowID < ArticleColumns.firstRecentID { try removeFromGroups(article) }
    for index in TextIndex.all(in: connection) { try index.remove(article.record, id: article.rowID) }
    hasChangedArticles = true
  }
}

extension PlacesDatabase {
  /// Packs the index again if the recent changes number more than `least` and more than that share of the rest.
  package func repack(ifRecentExceeds least: Int, share: Double) throws {
    let isDue = try read { try $0.recentArticleCount() > max(least, Int(Double($0.packedArticleCount) * share)) }
    if isDue { try write { try ArticleRewrite($0).finish { _, _ in .keep } } }
  }
}

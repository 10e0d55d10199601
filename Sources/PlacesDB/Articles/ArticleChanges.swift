// Changes to single articles. They leave the packed index and enter the recent one, which queries merge in.

extension Writer {
  /// Stores a record in place of the row with its page id, or else of the row of the same place.
  package func store(_ record: ArticleRecord, in wiki: StoredWiki) throws {
    let samePage = try record.pageID.flatMap { try reader.article(pageID: $0, in: wiki) }
    try replace(samePage ?? reader.article(samePlaceAs: record, in: wiki), with: record, in: wiki)
  }

  /// Stores a record in place of a row, whose saved entry, picture and added columns it takes over.
  package func replace(_ old: Article?, with record: ArticleRecord, in wiki: StoredWiki) throws {
    let record = try addingTwinsKind(to: record, of: wiki)
    if let old {
      var redated = old.record
      redated.fetchedAt = record.fetchedAt
      guard redated != record else {
        return try connection.run("UPDATE article SET fetched_at = ? WHERE id = ?", record.fetchedAt, old.rowID)
      }
      try moveSavedEntry(of: old, to: record)
      try carryPicture(from: old.record, to: record)
      try addedColumns?.setAside(rowIDs: old.rowID...old.rowID)
      try remove(old)
    }
    let id = try insert(record, in: wiki)
    if let old { try addedColumns?.restore(from: old.rowID, to: id) }
    try updateTwins(of: record, in: wiki)
  }

  /// Returns the row's id.
  private func insert(_ record: ArticleRecord, in wiki: StoredWiki) throws -> Int {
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
    return id
  }

  /// Takes its page id from an own place, which stays, and stays saved.
  package func releasePageID(of article: Article) throws {
    try replace(article, with: article.record.withoutPageID, in: article.storedWiki)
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

// Changes to single articles. They leave the packed index and enter the recent one, which queries merge in.

extension Writer {
  /// Stores a record in place of the row with its page id, or else of the row of the same place.
  package func store(_ record: ArticleRecord, in wiki: StoredWiki) throws {
    let samePage = try record.pageID.flatMap { try snapshot.articles.withPageID($0, in: wiki) }
    try replace(samePage ?? snapshot.articles.samePlace(as: record, in: wiki), with: record, in: wiki)
  }

  /// Stores a record in place of a row, whose saved entry, picture and added columns it takes over.
  package func replace(_ old: Article?, with record: ArticleRecord, in wiki: StoredWiki) throws {
    let record = try addingEnglishKind(to: record, of: wiki)
    if let old {
      var redated = old.record
      redated.fetchedAt = record.fetchedAt
      guard redated != record else { return try redate(old, as: redated) }
      try moveSavedEntry(of: old, to: record)
      try carryPicture(from: old.record, to: record)
      try addedColumns?.setAside(rowIDs: old.rowID...old.rowID)
      try remove(old)
    }
    let id = try insert(record, in: wiki)
    if let old { try addedColumns?.restore(from: old.rowID, to: id) }
    try updateTranslations(of: record, in: wiki)
  }

  /// Changes only the date of fetching. The date is in no index, so a packed article stays packed.
  private func redate(_ article: Article, as record: ArticleRecord) throws {
    guard article.numbers.fetchedAt != record.fetchedAt else { return }
    try connection.run("UPDATE article SET fetched_at = ? WHERE id = ?", record.fetchedAt, article.rowID)
    if article.isPacked { try PackedIndexes(snapshot: snapshot).replaceRecord(of: article, with: record) }
    note(.articles)
  }

  /// Adds the record as a recent article, and returns the id of its row.
  private func insert(_ record: ArticleRecord, in wiki: StoredWiki) throws -> Int {
    let id = max(try connection.integer("SELECT max(id) + 1 FROM article") ?? 0, ArticleColumns.firstRecentID)
    var rules = KindRules()
    let article = Article(rowID: id, storedWiki: wiki, record: record, kind: rules.kind(of: record, in: wiki))
    let insert = try connection.prepare(
      "INSERT INTO article (\(ArticleColumns.written)) VALUES (\(ArticleColumns.placeholders))")
    ArticleColumns.bind(StagedArticle(borrowing: article), to: insert)
    try insert.run()
    try batchingIndexChanges { pendingIndexChanges?.added[id] = article }
    note(.articles)
    return id
  }

  /// Takes its page id from an own place, which stays, and stays saved.
  package func releasePageID(of article: Article) throws {
    try replace(article, with: article.record.withoutPageID, in: article.storedWiki)
  }

  /// Removes a wiki's articles with their pictures, and returns how many articles there were.
  func removeArticles(of wiki: StoredWiki) throws -> Int {
    guard try snapshot.articles.hasAny(in: wiki) else { return 0 }
    return try removeArticles { $0.storedWiki.id == wiki.id }
  }

  /// Packs the file without some articles and all that is stored about them, and returns how many they were.
  func removeArticles(where isRemoved: (Article) -> Bool) throws -> Int {
    var count = 0
    try ArticleRewrite(self).finish { stored, _ in
      guard isRemoved(stored) else { return .keep }
      count += 1
      return .drop
    }
    for table in ["introduction", "unranked"] {
      try connection.execute(
        "DELETE FROM \(table) AS t WHERE NOT EXISTS (SELECT 1 FROM article a WHERE a.page_id = t.page_id AND a.wiki = t.wiki)"
      )
    }
    try removeUnusedPictures()
    try rewriteOtherNames { _ in }
    note(.content)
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

  /// Removes the other names of pages that are no longer stored. The caller must rebuild the index of names.
  func removeOtherNamesOfMissingArticles() throws {
    try connection.execute(
      """
      DELETE FROM placesdb_other_names AS n
      WHERE NOT EXISTS (SELECT 1 FROM article a WHERE a.page_id = n.page_id AND a.wiki = n.wiki)
      """)
  }

  /// Removes the article with a page id, and returns how many were removed: one, or none. If the user described it,
  /// their place stays.
  package func removeArticle(pageID: Int?, in wiki: StoredWiki) throws -> Int {
    guard let pageID, let article = try snapshot.articles.withPageID(pageID, in: wiki) else { return 0 }
    if let own = article.record.ownRemainder { try replace(article, with: own, in: wiki) } else { try remove(article) }
    try store(otherNames: [], ofPage: pageID, in: wiki)
    return 1
  }

  func remove(_ article: Article) throws {
    try connection.run("DELETE FROM article WHERE id = ?", article.rowID)
    if article.isPacked {
      try batchingIndexChanges { pendingIndexChanges?.removedPacked.append(article) }
    } else if pendingIndexChanges?.added.removeValue(forKey: article.rowID) == nil {
      try RecentIndexes(connection).remove(article)
    }
    note(.articles)
  }

  /// Brings the indexes up to the table only after the body, which is quicker for many articles. The body must not search.
  func batchingIndexChanges(_ body: () throws -> Void) throws {
    guard pendingIndexChanges == nil else { return try body() }
    pendingIndexChanges = PendingIndexChanges()
    defer { pendingIndexChanges = nil }
    try body()
    guard let pending = pendingIndexChanges else { return }
    try PackedIndexes(snapshot: snapshot).remove(pending.removedPacked)
    try RecentIndexes(connection).add(pending.added.values.sorted { $0.rowID < $1.rowID })
  }
}

extension Article {
  var isPacked: Bool { rowID < ArticleColumns.firstRecentID }
}

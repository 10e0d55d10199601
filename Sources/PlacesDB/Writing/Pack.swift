extension PlacesDatabase {
  /// Writes a small database with one area of this one: its articles, coverage, text and pictures, but no user's lists.
  ///
  /// Inside the area the pack answers exactly as this database does, unless `top` thins it; then its coverage is
  /// never `full`. The file appears whole or not at all. An earlier pack is replaced if nothing has changed
  /// it, and any other file is refused.
  ///
  /// - Returns: The number of articles in the pack.
  @discardableResult
  public func writePack(of area: Area = .world, top limit: Int? = nil, languages: [String] = [], to destination: URL)
    throws -> Int
  {
    try checkReplaceable(destination)
    let draft = destination.appendingPathExtension("\(UInt32.random(in: 0 ... .max)).partial")
    defer { try? FileManager.default.removeItem(at: draft) }
    let count = try read { source in
      let selection = WikiSelection(languages, in: source)
      guard !selection.lacksWiki else {
        let names = source.wikis.map(\.wiki.name).joined(separator: ", ")
        throw PlacesError(.notFound, "not all of those wikis are in the database, which has: \(names)")
      }
      // A copy needs every language's article.
      let selector = try ArticleSelector(Filter(), in: selection, hidingTranslations: nil)
      let limit = max(0, min(limit ?? .max, .max - 1))
      let articles = try RankSearch(selector, in: area.shape).articles(limit: limit + 1)
      try PlacesDatabase(contentsOf: draft, access: .readWrite).write { pack in
        try pack.copy(
          articles.prefix(limit), of: selection.wikis, in: area, isThinned: articles.count > limit, from: source)
      }
      return min(articles.count, limit)
    }
    try seal(draft)
    try checkReplaceable(destination)
    try replaceFile(at: destination, with: draft)
    return count
  }

  /// Notes the file's number of commits, this one included, by which any later change can be told.
  private func seal(_ draft: URL) throws {
    let connection = try Connection(path: draft.path, creating: false)
    try connection.execute("VACUUM")
    try connection.run("UPDATE setting SET value = ? WHERE name = 'is_pack'", connection.header.changeCount + 1)
  }

  private func checkReplaceable(_ destination: URL) throws {
    guard destination.resolvingSymlinksInPath() != url.resolvingSymlinksInPath() else {
      throw PlacesError(.conflict, "a pack cannot replace the database that it is cut from")
    }
    do {
      try PlacesDatabase(contentsOf: destination).read { pack in
        let sealedCount = try pack.connection.integer("SELECT value FROM setting WHERE name = 'is_pack'")
        // Release 1.0 noted a 1, and made its packs in three commits.
        let untouchedCount = sealedCount.map { $0 == 1 ? 3 : $0 }
        guard pack.connection.header.changeCount != untouchedCount else { return }
        let cause =
          sealedCount == nil ? "a database in use, not a pack" : "a pack that has been changed since it was cut"
        throw PlacesError(.conflict, "it is \(cause); choose another name, or remove it").at(file: destination.path)
      }
    } catch let error as PlacesError where error.code == .missingDatabase {
      return
    }
  }
}

extension Writer {
  fileprivate func copy(
    _ articles: ArraySlice<Article>, of wikis: [StoredWiki], in area: Area, isThinned: Bool, from source: Reader
  ) throws {
    try connection.execute("INSERT INTO setting VALUES ('is_pack', 1)")
    let rewrite = ArticleRewrite(self)
    for original in wikis {
      let wiki = try register(original.wiki, asSample: original.isSample)
      if original.hasTable { try markHoldsTable(wiki) }
      // Where it can, a pack says only that its area is complete, and not which circles or routes the user fetched.
      let whole = try source.coveredSince(area, in: original).map {
        [Patch(shapes: [area], state: .complete, fetchedAt: $0)]
      }
      for patch in try whole ?? source.patches(near: area.shape.bounds, in: original).filter({ $0.overlaps(area) }) {
        var clipped = patch.clipped(to: area)
        if isThinned { clipped.state = .thinned }
        try record(clipped, in: wiki)
      }
      for article in articles where article.storedWiki === original {
        try rewrite.add(article.record, to: wiki)
        try copyContent(of: article, from: source, to: wiki)
      }
    }
    try rewrite.finish { _, _ in .keep }
  }

  private func copyContent(of article: Article, from source: Reader, to wiki: StoredWiki) throws {
    try source.connection.prepare(
      "SELECT fetched_at, text FROM introduction WHERE wiki = ? AND page_id = ?",
      [article.storedWiki.id, article.pageID]
    ).forEachRow { row in
      try connection.run(
        "INSERT INTO introduction VALUES (?, ?, ?, ?)", wiki.id, article.pageID, row.int(0), row.text(1))
    }
    if let pageID = article.pageID {
      try store(otherNames: source.otherNames(ofPage: pageID, in: article.storedWiki), ofPage: pageID, in: wiki)
    }
    if let address = article.thumbnailAddress, let stored = try source.picture(at: address) {
      try store(picture: stored.picture, from: address, at: stored.fetchedAt)
    }
  }
}

extension PlacesDatabase {
  /// Writes a small database with one area of this one: its articles, coverage, text and pictures.
  ///
  /// The pack holds none of the user's lists, points or routes. Their own places, descriptions and kinds are in it only if
  /// it is `includingOwnPlaces`, or if the database is nothing but one imported table. A circle around a point of the
  /// user's is moved to a coarse grid, and so grows by up to 1.4 km.
  ///
  /// Inside the area the pack has the same articles as this database, unless `top` or the filter thins it; then its
  /// coverage is never `full`. A filter of countries is the exception: the coverage ends a little inside their borders.
  ///
  /// The file appears whole or not at all. An earlier pack is replaced if nothing has changed it, and any other file is
  /// refused.
  ///
  /// - Returns: The number of articles in the pack.
  @discardableResult
  public func writePack(
    of area: Area = .world, filter: Filter = Filter(), top limit: Int? = nil, languages: [String] = [],
    includingOwnPlaces: Bool = false, to destination: URL
  ) throws -> Int {
    var filter = filter
    if !languages.isEmpty { filter.languages = languages }
    let request = PackRequest(area: area, filter: filter, limit: limit, includesOwnPlaces: includingOwnPlaces)
    return try writePack(request, to: destination) { _ in }.articleCount
  }

  /// `notify` is told of what was left out or redrawn for the user's privacy. The area may be wider than was asked for.
  package func writePack(
    _ request: PackRequest, to destination: URL, notify: (Notice) -> Void
  ) throws -> (articleCount: Int, area: Area) {
    guard let draft = DraftFile(replacing: destination) else {
      throw PlacesError(.invalidInput, "a pack must be an ordinary file").at(file: destination.path)
    }
    try checkReplaceable(destination)
    try draft.create()
    let contents = try request.readingAsRecipient {
      try read { source in
        let contents = try PackContents(request, in: source)
        try PlacesDatabase(contentsOf: draft.url, access: .readWrite).write { try $0.copy(contents, from: source) }
        return contents
      }
    }
    try PackSeal.seal(fileAt: draft.url.path)
    try checkReplaceable(destination)
    try draft.commit()
    contents.notices.forEach(notify)
    return (contents.articles.count, contents.area)
  }

  private func checkReplaceable(_ destination: URL) throws {
    guard destination.resolvingSymlinksInPath() != url.resolvingSymlinksInPath() else {
      throw PlacesError(.conflict, "a pack cannot replace the database that it is cut from")
    }
    do {
      let seal = try PlacesDatabase(contentsOf: destination).store.readAsStored(mayRestart: false, PackSeal.init(of:))
      guard seal != .intact else { return }
      let cause = seal == .absent ? "a database in use, not a pack" : "a pack that has been changed since it was cut"
      throw PlacesError(.conflict, "it is \(cause); choose another name, or remove it").at(file: destination.path)
    } catch let error as PlacesError where error.code == .missingDatabase {
      return
    }
  }
}

extension Writer {
  fileprivate func copy(_ contents: PackContents, from source: Snapshot) throws {
    let rewrite = ArticleRewrite(self)
    for original in contents.wikis {
      let wiki = try register(original.wiki, asSample: original.isSample)
      if original.hasTable { try markHoldsTable(wiki) }
      for patch in try contents.coverage(of: original, in: source) { try record(patch, in: wiki) }
      for article in contents.articles where article.storedWiki === original {
        try rewrite.add(contents.record(of: article), to: wiki)
        try copyContent(of: article, from: source, to: wiki)
      }
    }
    try rewrite.finish { _, _ in .keep }
  }

  /// Copies an article's introduction, other names and picture from another file, and says which parts that had.
  @discardableResult
  func copyContent(of article: Article, from source: Snapshot, to wiki: StoredWiki) throws -> [SavedTraces.Part] {
    var parts: [SavedTraces.Part] = []
    if try source.savedTraces.shows(.text, of: article), try copyIntroduction(of: article, from: source, to: wiki) {
      parts.append(.text)
    }
    if let pageID = article.pageID {
      try store(otherNames: source.otherNames.ofPage(pageID, in: article.storedWiki), ofPage: pageID, in: wiki)
    }
    guard let address = article.thumbnailAddress, try source.savedTraces.shows(.picture, of: article),
      let stored = try source.pictures.picture(at: address)
    else { return parts }
    if try snapshot.pictures.picture(at: address) == nil {
      try store(picture: stored.picture, from: address, at: stored.fetchedAt)
    }
    return parts + [.picture]
  }
}

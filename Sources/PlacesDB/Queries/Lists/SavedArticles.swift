extension PlacesDatabase {
  /// The saved list, in the order saved.
  public func savedArticles() throws -> [SavedArticle] { try read { try $0.saved.all() } }

  /// Whether an article, or one on its subject in another language, is on the saved list.
  public func isSaved(_ article: Article) throws -> Bool {
    try read { snapshot in
      guard let wiki = snapshot.wiki(named: article.wiki.name) else { return false }
      return try snapshot.saved.dateOfSubject(of: snapshot.saved.current(article, in: wiki)) != nil
    }
  }

  package func savedDate(of article: Article) throws -> Date? { try read { try $0.saved.dateOfSubject(of: article) } }

  /// Adds an article to the saved list, and says whether its subject was not on it yet, in any language.
  @discardableResult
  public func save(_ article: Article) throws -> Bool {
    try write { writer in
      let wiki = try writer.snapshot.stored(article.wiki.name)
      let article = try writer.snapshot.saved.current(article, in: wiki)
      guard try writer.snapshot.saved.dateOfSubject(of: article) == nil else { return false }
      try writer.addSavedEntry(of: article, in: wiki)
      return true
    }
  }

  /// Takes an article's subject off the saved list, in whichever languages it is on it.
  public func unsave(_ article: Article) throws {
    try write { writer in
      let wiki = try writer.snapshot.stored(article.wiki.name)
      let article = try writer.snapshot.saved.current(article, in: wiki)
      try writer.removeSavedEntry(of: article.record, in: wiki)
      for translation in try writer.snapshot.articles.translations(of: article) {
        try writer.removeSavedEntry(of: translation.record, in: translation.storedWiki)
      }
    }
  }

  /// Takes an entry off the saved list, whether or not its article still exists.
  public func unsave(_ entry: SavedArticle) throws {
    if let article = entry.article { return try unsave(article) }
    let copy = ArticleRecord(pageID: entry.pageID, title: entry.title, coordinate: entry.coordinate)
    try write { try $0.removeSavedEntry(of: copy, in: $0.snapshot.stored(entry.wikiName)) }
  }
}

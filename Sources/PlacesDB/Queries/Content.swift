// What is stored about an article besides its record.

extension PlacesDatabase {
  /// The article's introduction as plain text, if it was fetched: a paragraph to a line, or one line if it is short.
  public func introduction(of article: Article) throws -> String? {
    try read { try $0.savedTraces.shows(.text, of: article) ? $0.introductions.text(of: article) : nil }
  }

  /// The article's picture, if it was fetched.
  public func picture(of article: Article) throws -> Picture? {
    guard let address = article.thumbnailAddress else { return nil }
    return try read {
      try $0.savedTraces.shows(.picture, of: article) ? $0.pictures.picture(at: address)?.picture : nil
    }
  }

  /// The titles that redirect to the article, such as `München` for Munich, in the order of their bytes.
  public func otherNames(of article: Article) throws -> [String] {
    try read { snapshot in
      guard let wiki = snapshot.wiki(named: article.wiki.name) else { return [] }
      return try snapshot.otherNames.ofPage(article.pageID, in: wiki)
    }
  }

  package func hasIntroductions() throws -> Bool { try read { try $0.introductions.hasAny() } }

  /// Whether each article's picture was fetched.
  package func hasPictures(_ articles: [Article]) throws -> [Bool] {
    try read { snapshot in
      try zip(articles, snapshot.pictures.areStored(for: articles)).map { article, isStored in
        try isStored && snapshot.savedTraces.shows(.picture, of: article)
      }
    }
  }
}

extension PlacesDatabase {
  /// The articles of other wikis on the same subject, in the order in which the wikis were added.
  package func translations(of article: Article) throws -> [Article] {
    try read { try $0.articles.translations(of: article).filter($0.savedTraces.shows) }
      .sorted { $0.storedWiki.id < $1.storedWiki.id }
  }

  /// The article with a Wikidata id such as `Q727`, in the first of these languages that has one. No languages means all.
  public func article(wikidataID: String, languages: [String] = []) throws -> Article? {
    guard let number = ArticleRecord.wikidataNumber(wikidataID) else { return nil }
    return try read { snapshot in
      let versions = try snapshot.articles.withWikidataNumber(number).filter(snapshot.savedTraces.shows)
      return WikiSelection(languages, in: snapshot).preferred(among: versions.sorted { $0.outranks($1) })
    }
  }

  /// The article on the same subject in the first of these languages that has one, which may be the article itself.
  ///
  /// Articles have the same subject if they have the same Wikidata id. No languages means all, in the order added.
  public func translation(of article: Article, into languages: [String]) throws -> Article? {
    try read { snapshot in
      let versions = try [article] + snapshot.articles.translations(of: article)
      return WikiSelection(languages, in: snapshot).preferred(among: versions)
    }
  }
}

extension WikiSelection {
  /// The first of the articles that is of the most preferred wiki.
  fileprivate func preferred(among versions: [Article]) -> Article? {
    wikis.lazy.compactMap { wiki in versions.first { $0.wiki.name == wiki.name } }.first
  }
}

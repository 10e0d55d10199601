extension PlacesDatabase {
  /// The articles of other wikis on the same subject, in the order in which the wikis were added.
  package func translations(of article: Article) throws -> [Article] {
    try read { try $0.articles.translations(of: article).filter($0.savedTraces.shows) }
      .sorted { $0.storedWiki.id < $1.storedWiki.id }
  }

  /// The article on the same subject in the first of these languages that has one, which may be the article itself.
  ///
  /// Articles have the same subject if they have the same Wikidata id. No languages means all, in the order added.
  public func translation(of article: Article, into languages: [String]) throws -> Article? {
    try read { snapshot in
      let versions = try [article] + snapshot.articles.translations(of: article)
      for wiki in WikiSelection(languages, in: snapshot).wikis {
        if let version = versions.first(where: { $0.wiki.name == wiki.name }) { return version }
      }
      return nil
    }
  }
}

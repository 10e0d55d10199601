extension PlacesDatabase {
  /// The article with this identity, or `nil` if the file does not have it.
  ///
  /// An identity that was made from a title still finds its article after that has gained a page id.
  public func article(id: Article.ID) throws -> Article? {
    try read { reader in
      guard let wiki = reader.wiki(named: id.wikiName) else { return nil }
      if let pageID = id.pageID { return try reader.article(pageID: pageID, in: wiki) }
      return try reader.articles(titled: id.title ?? "", in: wiki).first
    }
  }

  /// The article with this page id on a wiki, or `nil` if the file does not have it.
  public func article(pageID: Int, wikiName: String = "en") throws -> Article? {
    try article(id: Article.ID(wikiName: wikiName, pageID: pageID))
  }

  /// The article with this title.
  ///
  /// The exact spelling wins, then one that differs in case, then one that differs in accents or punctuation too.
  /// Among wikis the first of `languages` wins, or the first added.
  ///
  /// - Throws: ``PlacesError/Code/notFound`` or ``PlacesError/Code/ambiguous``, with ``PlacesError/candidates``.
  public func article(titled title: String, languages: [String] = []) throws -> Article {
    let candidates = try read { reader in
      let selection = WikiSelection(languages, in: reader)
      let wanted = try reader.articles(titledLike: title).filter { selection.contains($0.storedWiki) }
      let closest = wanted.closest(to: title.replacing(ascii: "_", with: " "), by: \.title)
      return selection.wikis.lazy.map { wiki in closest.filter { $0.storedWiki === wiki } }.first { !$0.isEmpty } ?? []
    }
    if candidates.count == 1 { return candidates[0] }
    guard candidates.isEmpty else {
      throw PlacesError.ambiguous(title, among: candidates.map(PlacesError.Candidate.init))
    }
    var error = PlacesError(.notFound, "no article here is titled '\(title)'")
    error.candidates = try search(title, limit: 5, filter: Filter(languages: languages)).articles.map(
      PlacesError.Candidate.init)
    throw error
  }
}

extension PlacesError {
  static func ambiguous(_ name: String, among candidates: [Candidate]) -> PlacesError {
    var error = PlacesError(.ambiguous, "'\(name)' could be several places")
    error.candidates = candidates
    return error
  }
}

extension PlacesError.Candidate {
  init(_ article: Article) { self.init(name: article.title, coordinate: article.coordinate, article: article) }
}

extension PlacesDatabase {
  /// The article with this identity, or `nil` if the file does not have it.
  ///
  /// An identity that was made from a title still finds its place after that has gained a page id, or has had its
  /// position corrected.
  public func article(id: Article.ID) throws -> Article? {
    try read { snapshot in
      guard let article = try snapshot.article(id: id), try snapshot.savedTraces.shows(article) else { return nil }
      return article
    }
  }

  /// The article with this page id on a wiki, or `nil` if the file does not have it.
  public func article(pageID: Int, wikiName: String = "en") throws -> Article? {
    try article(id: Article.ID(wikiName: wikiName, pageID: pageID))
  }

  /// The article with this title, or with this as one of its other names.
  ///
  /// An exact title wins, then an exact other name, then either in another case, then in other accents or punctuation
  /// too. After those come usual spellings, such as `Mt Fuji`, and a qualifier that picks among the candidates, as in
  /// `Paris, France` or `Portland OR`. Among wikis the first of `languages` wins, or the first added.
  ///
  /// - Throws: ``PlacesError/Code/notFound`` or ``PlacesError/Code/ambiguous``, with ``PlacesError/candidates``, the
  ///   likeliest first. `Bath` only has `Bath, Somerset` as a candidate, since that is a guess.
  public func article(titled title: String, languages: [String] = []) throws -> Article {
    let match = try match(title, languages: languages)
    guard match.basis == .likeliest else { return match.article }
    throw PlacesError.notFound(title, candidates: [match.article] + match.others)
  }

  /// The articles that a misspelt name may stand for, the likeliest first.
  public func suggestions(for text: String, limit: Int = 5, filter: Filter = Filter()) throws -> [Article] {
    try read { snapshot in
      let selector = try ArticleSelector(filter, in: WikiSelection(filter.languages, in: snapshot))
      return try Suggestions(for: text, selector: selector).articles(limit: max(0, limit))
    }
  }

  /// The suggestions that are likelier than what a search found first, as Paris is for `Pariss` than Paris-Saclay.
  package func suggestions(for text: String, despite found: Article?, filter: Filter) throws -> [Article] {
    guard let found else { return try suggestions(for: text, filter: filter) }
    let own = FoldedText(found.title + " " + (found.description ?? "")).words
    guard !Set(FoldedText(text).words).isSubset(of: own) else { return [] }
    return try suggestions(for: text, filter: filter).filter { $0.outranks(found) }
  }

  /// Resolves a name as `article(titled:)` does, but also returns a guess, for a caller that tells the user of it.
  package func match(_ name: String, languages: [String]) throws -> NameMatch {
    if let match = try read({ try NameResolver(WikiSelection(languages, in: $0)).matchOfferingRivals(name) }) {
      return match
    }
    let filter = Filter(languages: languages)
    let limit = 5
    var candidates = try search(name, limit: limit, filter: filter).articles
    let parts = QualifiedName(name)
    if !parts.qualifier.isEmpty {
      candidates.insert(
        contentsOf: try search(parts.base, limit: limit, filter: filter).articles, at: min(2, candidates.count))
    }
    candidates = try suggestions(for: name, despite: candidates.first, filter: filter) + candidates
    let rivals = try read { snapshot in
      let lookup = NameLookup(selection: WikiSelection(languages, in: snapshot))
      // A church that the qualifier rules out, as Rome does St Peter's, is still the best offer.
      let churches = try LooseName(name).splits.flatMap { try lookup.churches(called: $0.base).prefix(1) }
      // A hotel may have the very words that were typed, though they misspell a far better known name.
      let misspelt = try candidates.first.flatMap { try lookup.misspelt(name, outranking: $0) }
      return try Rivals(lookup: lookup).initialled(name) + churches + (misspelt.map { [$0] } ?? [])
    }
    candidates = rivals + candidates
    throw PlacesError.notFound(name, candidates: Array(candidates.distinct(by: \.id).prefix(limit)))
  }
}

extension PlacesError {
  fileprivate static func notFound(_ name: String, candidates: [Article]) -> PlacesError {
    var error = PlacesError(.notFound, "no article here is titled '\(name)'")
    error.candidates = candidates.map(Candidate.init)
    return error
  }

  package static func ambiguous(_ name: String, among candidates: [Candidate]) -> PlacesError {
    var error = PlacesError(.ambiguous, "'\(name)' could be several places")
    error.candidates = candidates
    return error
  }
}

extension PlacesError.Candidate {
  package init(_ article: Article) { self.init(name: article.title, coordinate: article.coordinate, article: article) }
}

extension Snapshot {
  fileprivate func article(id: Article.ID) throws -> Article? {
    guard let wiki = self.wiki(named: id.wikiName) else { return nil }
    if let pageID = id.pageID { return try articles.withPageID(pageID, in: wiki) }
    let title = id.title ?? ""
    guard let coordinate = id.coordinate else { return try articles.titled(title, in: wiki).first }
    return try saved.ownPlaces(titledLike: title).first { $0.title == title && $0.coordinate == coordinate }
      ?? articles.samePlace(as: ArticleRecord(pageID: nil, title: title, coordinate: coordinate), in: wiki)
  }
}

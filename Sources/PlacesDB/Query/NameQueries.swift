extension PlacesDatabase {
  /// Finds articles by name, anywhere: exact titles first, then other title matches, then the rest, each best first.
  ///
  /// The text is matched as ``Filter/text`` describes. The filter's own text, if any, must be found too.
  public func search(_ text: String, limit: Int = 50, filter: Filter = Filter()) throws -> Answer<Article> {
    var filter = filter
    filter.text = text + " " + (filter.text ?? "")
    let world = BoundingBox.world
    return try answer(filter, judging: .box(world)) { criteria in
      guard limit > 0, !text.allSatisfy(\.isWhitespace) else { return [] }
      var found = try criteria.reader.articles(titledLike: text)
        .filter { try criteria.admit($0, in: world) != nil }
        .sorted { $0.outranks($1) }
      let exact = Set(found.map(\.rowID))
      for scope in [Criteria.TextScope.title, .notTitleAlone] where found.count < limit {
        criteria.textScope = scope
        let wanted = min(limit - found.count, .max - exact.count) + exact.count
        found += try criteria.best(wanted, in: world) { $0.article }.filter { !exact.contains($0.rowID) }
      }
      return Array(found.prefix(limit))
    }
  }

  /// The article with this title.
  ///
  /// The exact spelling wins, then one that differs in case, then one that differs in accents or punctuation too.
  /// Among wikis the first of `languages` wins, or the first added.
  ///
  /// - Throws: ``PlacesError/Code/notFound`` or ``PlacesError/Code/ambiguous``, listing the candidates.
  public func article(titled title: String, languages: [String] = []) throws -> Article {
    let candidates = try read { reader in
      let alike = try reader.articles(titledLike: title)
      let wikis = try Criteria(Filter(languages: languages), reader: reader).wikis
      let wanted = alike.filter { article in wikis.contains { $0 === article.storedWiki } }
      let closest = Self.closest(wanted, to: String(title.map { $0 == "_" ? " " : $0 }), name: \.title)
      return wikis.lazy.map { wiki in closest.filter { $0.storedWiki === wiki } }.first { !$0.isEmpty } ?? []
    }
    if candidates.count == 1 { return candidates[0] }
    guard candidates.isEmpty else { throw Self.ambiguity(title, candidates.map { ($0.title, $0.coordinate) }) }
    let near = try search(title, limit: 5, filter: Filter(languages: languages)).articles.map(\.title)
    let hint = near.isEmpty ? "" : ". Did you mean: " + near.joined(separator: "; ") + "?"
    throw PlacesError(.notFound, "no article here is titled '\(title)'\(hint)")
  }

  /// Of things with the same letters in their names, those whose spelling is nearest to the one given.
  static func closest<Item>(_ items: [Item], to given: String, name: (Item) -> String) -> [Item] {
    let exact = items.filter { name($0) == given }
    let caseless = items.filter { name($0).lowercased() == given.lowercased() }
    return [exact, caseless].first { !$0.isEmpty } ?? items
  }

  static func ambiguity(_ name: String, _ candidates: [(name: String, position: Coordinate)]) -> PlacesError {
    let list = candidates.prefix(20).map { "\($0.name) (\($0.position))" }.joined(separator: "; ")
    let advice = Set(candidates.map(\.name)).count > 1 ? "the exact name or the coordinates" : "the coordinates"
    return PlacesError(.ambiguous, "'\(name)' could be: \(list). Give \(advice)")
  }
}

/// Picks, among the articles of one name, those that lie in the place that the user added to it.
package struct QualifierChoice {
  /// In metres from the place's own position, which is all that is known of it.
  package static let regionReach = 1_000_000.0
  private static let largestRegionReach = 3_500_000.0
  /// Within this, being nearer to the middle of a region says little.
  private static let middleReach = 300_000.0

  let lookup: NameLookup

  /// The candidates whose title or description has the first qualifier, or else those that are likeliest by their
  /// distance from the place that a qualifier names.
  func pick(among candidates: [Article], by qualifiers: [String]) throws -> [Article] {
    let wanted = Set(FoldedText(qualifiers[0]).words)
    let saying = candidates.filter { article in
      let own = QualifiedName(article.title).qualifier + " " + (article.description ?? "")
      return !wanted.isEmpty && wanted.isSubset(of: FoldedText(own).words)
    }
    guard saying.isEmpty, let bestKnown = candidates.max(by: { $1.outranks($0) }),
      let place = try qualifiers.prefix(3).compactMap(place(named:)).first
    else { return saying }
    func meters(to article: Article) -> Double { place.coordinate.meters(to: article.coordinate) }
    func weight(of article: Article) -> Double {
      (article.numbers.likelyLinks + 1) / (meters(to: article) + Self.middleReach).raised(to: 2)
    }
    let near = try candidates.filter { article in
      // Far from the middle, a little-known namesake is likelier to be in the next country.
      let reach = article == bestKnown ? Self.largestRegionReach : Self.regionReach
      return try meters(to: article) <= reach && !isSaidToBeElsewhere(article, than: place)
    }
    let greatest = near.map(weight).max() ?? 0
    return near.filter { weight(of: $0) * 3 >= greatest }
  }

  private func place(named name: String) throws -> Article? {
    try lookup.bearers(of: name).map(\.article).max { $1.outranks($0) } ?? lookup.relatives(of: name).first
  }

  /// "Capital of France" is in no other country.
  private func isSaidToBeElsewhere(_ article: Article, than place: Article) throws -> Bool {
    guard place.type == "country", let words = article.description?.split(separator: " ") else { return false }
    let ending = words.reversed().prefix { $0.first?.isUppercase == true && $0.last != "," }.reversed()
    return try lookup.bearers(of: ending.joined(separator: " ")).contains {
      $0.article.type == place.type && $0.article.storedWiki === place.storedWiki && $0.article != place
    }
  }
}

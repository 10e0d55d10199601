/// Finds the well-known articles that a short name may have been meant for, though none of them has it.
///
/// They are only ever offered, never taken.
struct Rivals {
  /// How many times as many links a rival needs as the candidate that it is offered beside.
  private static let clearLead = 3.0
  private static let maximumCount = 3
  /// Only the best known places go by their initials.
  private static let initialledCount = 3000
  private static let initialCounts = 2...3

  let lookup: NameLookup

  /// Those that are far better known than a candidate, as Notre-Dame de Paris is than the villages called Notre Dame.
  func betterKnown(than candidate: Article?, for name: String) throws -> [Article] {
    let least = Self.clearLead * (candidate?.numbers.likelyLinks ?? 0)
    let longer = candidate == nil ? [] : try lookup.titles(withWordsOf: name, limit: 4 * Self.maximumCount)
    let rivals = try countries(called: name) + initialled(name) + longer
    let places = rivals.filter { $0.numbers.likelyLinks > least && $0.kind != .event && $0.kind != .person }
    return Array(places.distinct(by: \.rowID).prefix(Self.maximumCount))
  }

  /// The article of the country that has this as a code or as its name in some language.
  private func countries(called name: String) throws -> [Article] {
    let countries = NamedArea.all(called: name).filter { $0.sort.isOfCountry }.compactMap(\.country)
    // Two letters are more often a city's initials or a state's code.
    guard name.count > 2 || name.uppercased() == "UK" || name.uppercased() == "US" else { return [] }
    return try countries.flatMap { try lookup.bearers(of: $0.name).map(\.article) }
  }

  /// Los Angeles for `LA`.
  private func initialled(_ name: String) throws -> [Article] {
    let letters = FoldedText(name).scalars
    guard Self.initialCounts.contains(letters.count), name.allSatisfy(\.isASCII) else { return [] }
    let selector = try ArticleSelector(Filter(), in: lookup.selection)
    return try RankSearch(selector, in: BoundingBox.world).articles(limit: Self.initialledCount).filter { article in
      FoldedText(QualifiedName(article.title).base).words.compactMap(\.first) == letters
    }
  }
}

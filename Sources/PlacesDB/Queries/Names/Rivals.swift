/// Finds the well-known articles that a short name may have been meant for, though none of them has it.
struct Rivals {
  /// How many times as many links a rival needs as the candidate that it is offered beside.
  private static let clearLead = 3.0
  /// With this many times as many, the candidate is no longer worth a guess.
  private static let overwhelmingLead = 10.0
  private static let maximumCount = 3
  /// Only the best known places go by their initials.
  private static let initialledCount = 3000
  private static let initialCounts = 2...3

  let lookup: NameLookup

  /// Whether one of the rivals is so much better known that the candidate should not be taken.
  static func overwhelm(_ candidate: Article, rivals: [Article]) -> Bool {
    rivals.contains { $0.numbers.likelyLinks > overwhelmingLead * candidate.numbers.likelyLinks }
  }

  /// Those that are far better known than a candidate, as Notre-Dame de Paris is than the villages called Notre Dame.
  func betterKnown(than candidate: Article, for name: String) throws -> [Article] {
    let least = Self.clearLead * candidate.numbers.likelyLinks
    let longer = try lookup.titles(withWordsOf: name).filter { $0.kind != .event && $0.kind != .person }
    // People shorten a name at its end.
    let starting = longer.filter { FoldedText($0.title).scalars.starts(with: FoldedText(name).scalars) }
    let rivals = try lookup.countries(called: name) + initialled(name) + starting + longer
    return Array(rivals.filter { $0.numbers.likelyLinks > least }.distinct(by: \.rowID).prefix(Self.maximumCount))
  }

  /// The best known place with these initials, as Los Angeles is for `LA`. It is one article or none.
  func initialled(_ name: String) throws -> [Article] {
    let letters = FoldedText(name).scalars
    guard Self.initialCounts.contains(letters.count), name.allSatisfy(\.isASCII) else { return [] }
    let selector = try ArticleSelector(Filter(), in: lookup.selection)
    let best = try RankSearch(selector, in: BoundingBox.world).articles(limit: Self.initialledCount)
    let place = best.first { article in
      article.mayHoldPlaces && FoldedText(QualifiedName(article.title).base).words.compactMap(\.first) == letters
    }
    return place.map { [$0] } ?? []
  }
}

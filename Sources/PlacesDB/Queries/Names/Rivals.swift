/// Finds the well-known articles that a short name may have been meant for, though none of them has it.
struct Rivals {
  /// If a rival has this many times as many links, the candidate is no longer worth a guess.
  private static let overwhelmingLead = 10.0
  private static let maximumCount = 3
  /// Only the best known places go by their initials.
  private static let initialledCount = 3000
  private static let initialCounts = 2...3

  let lookup: NameLookup

  /// Whether one of the rivals is so much better known that the candidate should not be taken. Any will do against a
  /// title such as `Rio (hotel and casino)`, whose bracket says that the name usually means something else.
  static func overwhelm(_ candidate: Article, rivals: [Article]) -> Bool {
    let name = QualifiedName(candidate.title)
    let isSideMeaning = !name.hasComma && name.qualifiers.first?.first?.isLowercase == true
    let lead = isSideMeaning ? 1 : overwhelmingLead
    return rivals.contains { $0.numbers.likelyLinks > lead * candidate.numbers.likelyLinks }
  }

  /// Those that are better known than a candidate, as Notre-Dame de Paris is than the villages called Notre Dame.
  func betterKnown(than candidate: Article, for name: String) throws -> [Article] {
    let letters = FoldedText(name).scalars
    // People shorten a name at its end.
    func weight(_ article: Article) -> Double {
      article.numbers.likelyLinks * (FoldedText(article.title).scalars.starts(with: letters) ? 2 : 1)
    }
    let longer = try (lookup.titles(withWordsOf: name) + lookup.churches(called: name))
      .filter { $0.kind != .event && $0.kind != .person }
    let rivals = try lookup.countries(called: name) + initialled(name) + longer.sorted { weight($0) > weight($1) }
    let better = rivals.filter { $0.numbers.likelyLinks > candidate.numbers.likelyLinks }
    return Array(better.distinct(by: \.rowID).prefix(Self.maximumCount))
  }

  /// Makes a guess of a match that has other accents than were typed, if a better known name starts with the typed one.
  ///
  /// Whoever types `Cabo` more likely means Cabo San Lucas than the village of Cabó.
  func doubting(_ match: NameMatch, for name: String) throws -> NameMatch {
    let typed = name.lowercased()
    guard !match.article.title.allSatisfy(\.isASCII), match.article.title.lowercased() != typed else { return match }
    let better = try betterKnown(than: match.article, for: name).filter { $0.title.lowercased().hasPrefix(typed + " ") }
    return better.isEmpty ? match : NameMatch(article: match.article, basis: .inferred, others: better)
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

extension PlacesDatabase {
  /// How many of a question's first articles are looked at. It bounds the cost to that of one unfiltered answer.
  private static let examinedCount = 50

  /// The well-ranked articles that a question's filter by kind passes over only because they have no kind, best first.
  ///
  /// They are those among the first 50 results without ``Filter/kinds`` that come before the end of the question's own
  /// page. Any of them may be what was asked for. If the filter names no kinds, there are none, and nothing is read.
  public func articlesWithoutKind(passedOverBy query: PlacesQuery) throws -> [Article] {
    let kinds = query.filter.kinds
    guard !kinds.isEmpty else { return [] }
    var unfiltered = query
    unfiltered.filter.kinds = []
    unfiltered.offset = 0
    unfiltered.limit = Self.examinedCount
    var wantedCount = query.end
    switch query.subject.kind {
    case .articles, .matches, .completions:
      break
    case .pins, .stretches:
      // Each cell or stretch has results of its own, so an article anywhere in the area could have been one.
      unfiltered.subject = .articles
      wantedCount = .max
    }

    var passedOver: [RankedArticle] = []
    for article in try collect(unfiltered, as: \.article).articles where wantedCount > 0 {
      if let kind = article.kind {
        wantedCount -= kinds.contains(kind) ? 1 : 0
      } else {
        passedOver.append(RankedArticle(article))
      }
    }
    return passedOver.sorted().map(\.article)
  }
}

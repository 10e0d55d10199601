import PlacesDB

/// Tells of the well-ranked articles that a filter by kind passed over for having no kind.
package struct PassedOverNotice {
  /// Each question costs a second search, so a batch is judged by this many of its first places.
  static let maximumQueryCount = 10
  private static let namedCount = 3

  private var queries: [PlacesQuery] = []
  private var isSample = false

  /// The articles that the notice about one question would name.
  package static func namedArticles(for query: PlacesQuery, in database: PlacesDatabase) throws -> [Article] {
    Array(try database.articlesWithoutKind(passedOverBy: query).prefix(namedCount))
  }

  /// Only a first page with a filter by kind is kept, since a later page would repeat the notice.
  mutating func add(_ query: PlacesQuery) {
    guard !query.filter.kinds.isEmpty, query.offset <= 0 else { return }
    if queries.count < Self.maximumQueryCount {
      queries.append(query)
    } else {
      isSample = true
    }
  }

  /// One notice about all the questions that were added, or none if nothing was passed over.
  func notices(in database: PlacesDatabase) throws -> [Notice] {
    let found = try queries.flatMap(database.articlesWithoutKind(passedOverBy:))
    let articles = found.distinct(by: \.id).sorted { $0.score > $1.score }
    guard !articles.isEmpty else { return [] }
    let lead = isSample ? "At the first \(queries.count) places, the" : "The"
    let count = articles.count.counting("well-ranked article")
    let listing = articles.count > Self.namedCount ? ". The best:" : ":"
    let candidates = articles.prefix(Self.namedCount).map(PlacesError.Candidate.init)
    return [Notice("\(lead) filter passed over \(count) for having no kind\(listing)", candidates: candidates)]
  }
}

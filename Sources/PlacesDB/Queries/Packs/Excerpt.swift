/// What a pack would hold, in memory, for writing it out in another form.
package struct Excerpt: Sendable {
  /// The area that was asked for, or a wider one that holds no point of the user's.
  package let area: Area
  package let wikis: [StoredWiki]
  /// In every language, the best first.
  package let articles: [Article]
  /// The ground that any of the wikis has articles for, whether or not it has them all.
  package let ground: [Patch]
  /// What was left out or redrawn for the user's privacy.
  package let notices: [Notice]
}

extension Excerpt {
  fileprivate init(_ request: PackRequest, in source: Snapshot) throws {
    let contents = try PackContents(request, in: source)
    area = contents.area
    wikis = contents.wikis
    notices = contents.notices
    var rules = KindRules()
    articles = contents.articles.map { article in
      guard case let record = contents.record(of: article), record != article.record else { return article }
      let kind = rules.kind(of: record, in: article.storedWiki)
      return Article(rowID: article.rowID, storedWiki: article.storedWiki, record: record, kind: kind)
    }
    // Neither a table nor the sample says where it is complete.
    let whole = contents.area.narrowed(to: request.filter.countries).map {
      Patch(shapes: [$0], state: .incomplete, fetchedAt: Timestamp(Date()))
    }
    ground = try contents.wikis.flatMap { $0.hasCoverage ? try contents.coverage(of: $0, in: source) : whole }
  }
}

extension PlacesDatabase {
  package func excerpt(_ request: PackRequest) throws -> Excerpt {
    try request.readingAsRecipient { try read { try Excerpt(request, in: $0) } }
  }
}

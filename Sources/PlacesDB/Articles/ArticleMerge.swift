/// Takes in new records of one wiki, and merges them with the stored articles.
package protocol ArticleMerge {
  /// Says whether the record is the first of its article. A later one takes the earlier one's place.
  func add(_ record: ArticleRecord, to wiki: StoredWiki) throws -> Bool

  /// `combine` gives what a stored article and its new record become, or `nil` to leave the article as it is.
  func finish(combining combine: (_ stored: Article, _ incoming: ArticleRecord) throws -> ArticleRecord?) throws
}

extension Writer {
  /// No more records than this are ever merged one by one.
  package static let greatestUpdateCount = 10_000

  /// The quicker way to merge that many records, or an unknown number of them. Both give the same articles.
  package func merge(recordCount: Int?) throws -> any ArticleMerge {
    // Queries slow down as recent changes pile up, so a quarter of the rest is where an ingest packs them too.
    let room = try reader.packedArticleCount / 4 - reader.recentArticleCount()
    guard let recordCount, recordCount <= min(room, Self.greatestUpdateCount) else { return ArticleRewrite(self) }
    return ArticleUpdate(self)
  }
}

extension ArticleRewrite: ArticleMerge {
  package func finish(combining combine: (Article, ArticleRecord) throws -> ArticleRecord?) throws {
    try finish { stored, incoming in
      try incoming.flatMap { try combine(stored, $0) }.map(Decision.replace) ?? .keep
    }
  }
}

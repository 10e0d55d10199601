/// The articles that are being packed, in the order of their ids: wiki by wiki, and best first.
struct PackedArticles {
  private struct SortKey: Comparable {
    let record: RankedRecord
    let index: Int32
    let wikiID: Int32

    static func == (left: SortKey, right: SortKey) -> Bool { left.index == right.index }

    static func < (left: SortKey, right: SortKey) -> Bool {
      if left.wikiID != right.wikiID { return left.wikiID < right.wikiID }
      return left.record.precedes(right.record)
    }
  }

  private let articles: [StagedArticle]
  /// The owner of the articles' bytes, which is held to keep them valid.
  private let staged: StagedArticles

  /// Sorts the articles, and numbers them from 1.
  init(ranking staged: StagedArticles, wikis: [StoredWiki]) throws {
    var unordered = try staged.finish()
    Self.copyKindsFromEnglish(among: &unordered, wikis: wikis)
    var keys = unordered.enumerated().map { index, article in
      SortKey(
        record: RankedRecord(rank: Rank(article.view.numbers), view: article.view), index: Int32(index),
        wikiID: article.wikiID)
    }
    keys.sort()
    self.staged = staged
    articles = keys.enumerated().map { place, key in
      var article = unordered[Int(key.index)]
      article.id = Int32(place + 1)
      return article
    }
  }

  /// For rows that are packed already, and were staged in the order of their ids. Some ids may be vacant.
  init(keepingIDsOf staged: StagedArticles) throws {
    self.staged = staged
    articles = try staged.finish()
  }

  var count: Int { articles.count }
  /// One more than the last id.
  var idEnd: Int { Int(articles.last?.id ?? 0) + 1 }

  /// The article with this id, which must not be vacant.
  subscript(id id: Int) -> StagedArticle {
    articles[idEnd == count + 1 ? id - 1 : articles.partitionPoint { $0.id < id }]
  }

  /// Where a wiki's articles lie in the order. After ranking, an article's id is its place plus one.
  func places(of wiki: StoredWiki) -> Range<Int> {
    articles.partitionPoint { $0.wikiID < wiki.id }..<articles.partitionPoint { $0.wikiID <= wiki.id }
  }

  /// Calls the body with the articles at these places, or with all. Throws if the work is cancelled.
  @inline(__always)
  func forEachArticle(at places: Range<Int>? = nil, _ body: (StagedArticle) throws -> Void) throws {
    for place in places ?? articles.indices {
      if place & 0x3fff == 0 { try checkCancellation() }
      // In this order their bytes are scattered.
      articles[min(place + 8, articles.count - 1)].prefetchBytes()
      try body(articles[place])
    }
    withExtendedLifetime(staged) {}
  }

  private static func copyKindsFromEnglish(among articles: inout [StagedArticle], wikis: [StoredWiki]) {
    let others = wikis.filter { !$0.isEnglish }.map { Int32(clamping: $0.id) }
    guard let english = wikis.first(where: \.isEnglish)?.id, !others.isEmpty else { return }
    var kinds = EnglishKinds()
    for article in articles where article.wikiID == english {
      kinds.add(article.kind, ofSubject: article.view.numbers.wikidata)
    }
    for index in articles.indices where others.contains(articles[index].wikiID) {
      let subject = articles[index].view.numbers.wikidata
      guard let kind = kinds.kind(forSubject: subject, givenBy: articles[index].kindSource) else { continue }
      articles[index].kind = kind
      articles[index].kindSource = .translation
    }
  }
}

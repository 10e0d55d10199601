/// The articles of a rewrite in the order of their new ids: wiki by wiki, and best first.
struct RankedArticles {
  /// The order is that of `Article.outranks`.
  private struct Key: Comparable {
    let score: Double
    let languages: Int
    let length: Int
    let pageID: Int
    let view: RecordView
    let index: Int32
    let wikiID: Int32

    static func == (left: Key, right: Key) -> Bool { left.index == right.index }

    static func < (left: Key, right: Key) -> Bool {
      if left.wikiID != right.wikiID { return left.wikiID < right.wikiID }
      if left.score != right.score { return left.score > right.score }
      if left.languages != right.languages { return left.languages > right.languages }
      if left.length != right.length { return left.length > right.length }
      if left.pageID != right.pageID { return left.pageID < right.pageID }
      guard left.view.title.elementsEqual(right.view.title) else {
        return left.view.title.lexicographicallyPrecedes(right.view.title)
      }
      return left.view.head.coordinate.precedes(right.view.head.coordinate)
    }
  }

  /// An article's id is its index plus one.
  private let articles: [StagedArticle]
  /// Owns their bytes.
  private let staged: StagedArticles

  init(_ staged: StagedArticles, wikis: [StoredWiki]) throws {
    var unordered = try staged.finish()
    Self.copyKindsFromTwins(among: &unordered, wikis: wikis)
    var keys = unordered.enumerated().map { index, article in
      let numbers = article.view.numbers
      return Key(
        score: article.view.head.score, languages: numbers.languages ?? 0, length: numbers.length ?? 0,
        pageID: numbers.pageID ?? .max, view: article.view, index: Int32(index), wikiID: article.wikiID)
    }
    keys.sort()
    self.staged = staged
    articles = keys.map { unordered[Int($0.index)] }
  }

  var ids: Range<Int> { 1..<articles.count + 1 }

  func ids(of wiki: StoredWiki) -> Range<Int> {
    1 + articles.partitionPoint { $0.wikiID < wiki.id }..<1 + articles.partitionPoint { $0.wikiID <= wiki.id }
  }

  /// It stops if the work is cancelled.
  @inline(__always)
  func forEach(in ids: Range<Int>, _ body: (_ id: Int, StagedArticle) throws -> Void) throws {
    for id in ids {
      if id & 0x3fff == 0 { try checkCancellation() }
      // In this order their bytes are scattered.
      let later = articles[min(id + 8, articles.count - 1)].view.start
      prefetch(later)
      prefetch(later + 64)
      try body(id, articles[id - 1])
    }
    withExtendedLifetime(staged) {}
  }

  /// As `StoredKinds` does in the table.
  private static func copyKindsFromTwins(among articles: inout [StagedArticle], wikis: [StoredWiki]) {
    let others = wikis.filter { !$0.isEnglish }.map { Int32(clamping: $0.id) }
    guard let english = wikis.first(where: \.isEnglish)?.id, !others.isEmpty else { return }
    var kinds = IntMap()
    for article in articles where article.wikiID == english {
      if let kind = article.kind, let number = article.view.numbers.wikidata { kinds.set(Int(kind.code), for: number) }
    }
    for index in articles.indices where others.contains(articles[index].wikiID) && articles[index].kindSource != .table
    {
      guard let code = articles[index].view.numbers.wikidata.flatMap({ kinds[$0] }) else { continue }
      articles[index].kind = ArticleKind(code: code)
      articles[index].kindSource = .twin
    }
  }
}

extension RecordView {
  fileprivate var title: UnsafeRawBufferPointer { bytes(of: .title) ?? UnsafeRawBufferPointer(start: nil, count: 0) }
}

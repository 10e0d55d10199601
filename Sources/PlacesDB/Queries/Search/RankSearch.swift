/// The best articles of a region, by merging a scan of each wiki's packed articles with one of the recent changes.
struct RankSearch {
  private let selector: ArticleSelector
  private let region: any Region

  init(_ selector: ArticleSelector, in region: any Region) {
    self.selector = selector
    self.region = region
  }

  func run(limit: Int, _ receive: HitReceiver) throws {
    guard selector.conditions?.listedPlaces.isEmpty == false else { return try runOverIndexes(limit: limit, receive) }
    var count = 0
    try runOverIndexes(limit: limit) { (hit: consuming ArticleHit) in
      count += 1
      try receive(hit)
    }
    for hit in selector.listedHits(in: region).prefix(max(0, limit - count)) { try receive(hit) }
  }

  private func runOverIndexes(limit: Int, _ receive: HitReceiver) throws {
    guard limit > 0 else { return }
    let wikis = selector.selection.wikis
    var recent = try RecentScan(in: region, selector: selector)

    // The usual case has nothing to merge.
    if recent == nil, wikis.count == 1 {
      var scan = try PackedScan(wikis[0], in: region, selector: selector)
      return try scan.take(limit, expecting: limit, receive)
    }

    // A translation is passed over only when its turn comes. A scan that did it could run through a whole wiki.
    let lenient = ArticleSelector(keepingTranslationsOf: selector)
    var scans = try wikis.map { try PackedScan($0, in: region, selector: lenient) }
    var heads = MergeHeads()
    for index in scans.indices { heads.insert(try scans[index].next(expecting: 1), from: index) }
    var hasRecentHead = false
    var count = 0
    while true {
      if !hasRecentHead, let hit = try recent?.next(scoringAtLeast: heads.bestScore) {
        heads.insert(hit, from: nil)
        hasRecentHead = true
      }
      guard let (hit, source) = heads.popBest() else { return }
      if try source == nil || !selector.isHiddenByTranslation(hit.article, in: region) {
        try receive(hit)
        count += 1
      }
      if count == limit { return }
      if let source {
        heads.insert(try scans[source].next(expecting: (limit - count) / 4 + 1), from: source)
      } else {
        hasRecentHead = false
      }
    }
  }

  func articles(limit: Int) throws -> [Article] {
    var articles: [Article] = []
    try run(limit: limit) { articles.append($0.article) }
    return articles
  }
}

/// The next result of each scan that is being merged, in order.
private struct MergeHeads {
  private struct Head {
    let hit: ArticleHit
    let ranked: RankedArticle
    /// The index of a wiki's scan, or `nil` for that of the recent changes.
    let source: Int?
  }

  /// The best is last.
  private var heads: [Head] = []

  /// Zero, which is the least score, if there is no head.
  var bestScore: Double { heads.last?.ranked.rank.score ?? 0 }

  mutating func insert(_ hit: ArticleHit?, from source: Int?) {
    guard let hit else { return }
    let head = Head(hit: hit, ranked: RankedArticle(hit.article), source: source)
    heads.insert(head, at: heads.partitionPoint { head.ranked < $0.ranked })
  }

  mutating func popBest() -> (hit: ArticleHit, source: Int?)? { heads.popLast().map { ($0.hit, $0.source) } }
}

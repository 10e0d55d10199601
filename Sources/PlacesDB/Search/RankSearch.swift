/// The best articles of a region, by merging a scan of each wiki's packed articles with one of the recent changes.
struct RankSearch {
  private let selector: ArticleSelector
  private let region: any Region

  init(_ selector: ArticleSelector, in region: any Region) {
    self.selector = selector
    self.region = region
  }

  func run(limit: Int, _ receive: HitReceiver) throws {
    guard limit > 0 else { return }
    let wikis = selector.selection.wikis
    var recent = try RecentScan(in: region, selector: selector)
    let firstRecent = try recent?.next()

    // The usual case has nothing to merge.
    if firstRecent == nil, wikis.count == 1 {
      var scan = try PackedScan(wikis[0], in: region, selector: selector)
      return try scan.take(limit, expecting: limit, receive)
    }

    // A translation is passed over only when its turn comes. A scan that did it could run through a whole wiki.
    let lenient = ArticleSelector(keepingTranslationsOf: selector)
    var scans = try wikis.map { try PackedScan($0, in: region, selector: lenient) }
    var heads = try scans.indices.map { try scans[$0].next(expecting: 1) } + [firstRecent]
    var count = 0
    while let leader = Self.indexOfBest(heads), let hit = heads[leader] {
      if try leader == scans.count || !selector.isHiddenByTranslation(hit.article, in: region) {
        try receive(hit)
        count += 1
      }
      if count == limit { return }
      heads[leader] = try leader < scans.count ? scans[leader].next(expecting: (limit - count) / 4 + 1) : recent?.next()
    }
  }

  func articles(limit: Int) throws -> [Article] {
    var articles: [Article] = []
    try run(limit: limit) { articles.append($0.article) }
    return articles
  }

  private static func indexOfBest(_ heads: [ArticleHit?]) -> Int? {
    var bestIndex: Int?
    var best: Article?
    for index in heads.indices {
      guard let article = heads[index]?.article, best?.outranks(article) != true else { continue }
      bestIndex = index
      best = article
    }
    return bestIndex
  }
}

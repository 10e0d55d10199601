/// The articles changed since the last packing that are in a region and pass a filter, best first.
///
/// Their index knows only a rounded score, so all that share one are read and sorted together.
struct RecentScan {
  private static let rowsBeforeShortlist = 64

  private let selector: ArticleSelector
  private let region: any Region
  private var walk: RankWalk
  /// Worst first.
  private var tied: [ArticleHit] = []
  private var shortlisted: Set<Int>?
  private var misses = 0

  /// `nil` if nothing has changed since the last packing.
  init?(in region: any Region, selector: ArticleSelector) throws {
    guard try selector.reader.recent.root().count > 0 else { return nil }
    self.selector = selector
    self.region = region
    walk = try RankWalk(selector.reader.recent, in: region)
  }

  mutating func next() throws -> ArticleHit? {
    while let rank = walk.nextRank, tied.last.map({ rank <= ArticleColumns.recentRank(of: $0.article.score) }) ?? true {
      try Cancellation.check()
      guard let entry = try walk.next(), shortlisted?.contains(Int(entry.id)) != false,
        selector.conditions?.mayBeMet(byRecent: entry) != false
      else { continue }
      if let hit = try selector.hit(for: selector.reader.article(id: Int(entry.id)), in: region) {
        tied.insert(hit, at: tied.partitionPoint { hit.article.outranks($0.article) })
      } else {
        try countMiss()
      }
    }
    return tied.popLast()
  }

  private mutating func countMiss() throws {
    misses += 1
    guard misses == Self.rowsBeforeShortlist,
      let shortlist = selector.conditions?.shortlist(in: ArticleColumns.firstRecentID ..< .max, near: region.bounds)
    else { return }
    var ids: [Int] = []
    _ = try shortlist.drain(.max, into: &ids)
    shortlisted = Set(ids)
  }
}

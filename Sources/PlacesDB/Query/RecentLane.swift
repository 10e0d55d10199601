/// The articles changed since the last packing that are in a region and pass a filter, best first.
///
/// Their index knows only a rounded score, so all that share one are read and sorted together.
struct RecentLane<Shape: Region> {
  private static var rowsBeforeShortlist: Int { 64 }

  private let criteria: Criteria
  private let region: Shape
  private var walk: RankWalk<Shape>
  /// Worst first.
  private var tied: [Found<Shape>] = []
  private var shortlisted: Set<Int>?
  private var misses = 0

  init(in region: Shape, criteria: Criteria) throws {
    self.criteria = criteria
    self.region = region
    walk = try RankWalk(criteria.reader.recent, in: region)
  }

  mutating func next() throws -> Found<Shape>? {
    while let rank = walk.nextRank,
      tied.isEmpty || rank <= ArticleColumns.recentRank(of: tied[tied.count - 1].article.score)
    {
      guard let entry = try walk.next(), shortlisted?.contains(Int(entry.id)) != false else { continue }
      let article = try criteria.reader.article(id: Int(entry.id))
      if let measure = try criteria.admit(article, in: region) {
        tied.insert((article, measure), at: tied.partitionPoint { article.outranks($0.article) })
      } else {
        try countMiss()
      }
    }
    return tied.popLast()
  }

  private mutating func countMiss() throws {
    misses += 1
    guard misses == Self.rowsBeforeShortlist,
      let shortlist = criteria.shortlist(in: ArticleColumns.firstRecentID ..< .max, near: region.bounds)
    else { return }
    var ids: [Int] = []
    _ = try shortlist.drain(.max, into: &ids)
    shortlisted = Set(ids)
  }
}

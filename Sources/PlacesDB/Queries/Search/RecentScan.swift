/// The articles changed since the last packing that are in a region and pass a filter, best first.
///
/// Their index knows only a rounded score, so all that share one are read and sorted together.
struct RecentScan {
  private static let missesBeforeShortlist = 64

  private let selector: ArticleSelector
  private let region: any Region
  private var walk: RankWalk
  /// The walk's next entry, which has not been read.
  private var upcoming: NodeEntry?
  /// Worst first.
  private var tied: [ArticleHit] = []
  private var shortlist: Set<Int>?
  private var missCount = 0

  /// `nil` if nothing in the region has changed since the last packing.
  init?(in region: any Region, selector: ArticleSelector) throws {
    guard try selector.snapshot.recent.root().count > 0 else { return nil }
    self.selector = selector
    self.region = region
    walk = try RankWalk(selector.snapshot.recent, in: region)
    try advance()
    if upcoming == nil { return nil }
  }

  /// The next result. It is `nil` if none is left that could have this score, and then nothing worse has been read.
  mutating func next(scoringAtLeast score: Double) throws -> ArticleHit? {
    while tied.isEmpty, let rank = upcoming?.best, rank <= RecentIndexes.rank(of: score) { try readAll(ofRank: rank) }
    return tied.popLast()
  }

  private mutating func readAll(ofRank rank: Int32) throws {
    while let entry = upcoming, entry.best == rank {
      if let hit = try selector.hit(for: selector.snapshot.article(id: Int(entry.id)), in: region) {
        tied.append(hit)
      } else {
        missCount += 1
        if missCount == Self.missesBeforeShortlist {
          shortlist = try selector.conditions?.recentCandidates().map(Set.init)
        }
      }
      try advance()
    }
    guard tied.count > 1 else { return }
    let ranked = tied.map { RankedArticle($0.article) }
    tied = tied.indices.sorted { ranked[$1] < ranked[$0] }.map { tied[$0] }
  }

  /// Moves to the next entry that the indexes cannot rule out.
  private mutating func advance() throws {
    try Cancellation.check()
    repeat {
      upcoming = try walk.next()
    } while upcoming.map(isRuledOut) == true
  }

  private func isRuledOut(_ entry: NodeEntry) -> Bool {
    shortlist?.contains(Int(entry.id)) == false || selector.conditions?.mayBeMet(byRecent: entry) == false
  }
}

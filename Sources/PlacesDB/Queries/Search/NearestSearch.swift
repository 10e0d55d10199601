/// The nearest articles of a shape, the better first at equal distances.
struct NearestSearch {
  private let selector: ArticleSelector
  private let region: any Region
  private let circle: Circle?
  /// Whether the circle is the shape itself, so that one test serves for both.
  private let isCircle: Bool

  init(_ selector: ArticleSelector, in shape: any Shape) {
    self.selector = selector
    region = shape
    circle = shape.distanceCircle
    isCircle = type(of: shape) == Circle.self
  }

  func run(limit: Int, _ receive: HitReceiver) throws {
    guard limit > 0 else { return }
    var candidates = NearestCandidates(expecting: limit)
    if let circle {
      try walk(from: circle, limit: limit, into: &candidates)
    } else {
      // The index cannot be walked outwards from a line, so all that lies beside it is measured.
      try RankSearch(selector, in: region).run(limit: .max) { candidates.add($0) }
    }
    try candidates.takeNearest(limit, rereading: hit(id:), receive)
  }

  private func walk(from circle: Circle, limit: Int, into candidates: inout NearestCandidates) throws {
    let packedIDs = selector.selection.wikis.map(\.packedIDs)
    let packed = try selector.groups ?? Forest(selector.snapshot.packed)
    var walk = try DistanceWalk(
      packed: packed, recent: selector.snapshot.recent, from: circle, bounds: region.bounds, packedIDs: packedIDs)
    walk.territory = selector.conditions?.territory
    let records = selector.snapshot.records
    var batch = CandidateBatch()
    var listed: ListedCandidates?
    var missCount = 0
    while !walk.isAtEnd {
      // Past the limit, the walk goes on only to find what is as near as the last.
      let needed = max(1, limit - candidates.count)
      batch.restart(
        wanting: selector.conditions?.hasIndex == true ? min(needed, PackedScan.missesBeforePostings) : needed)
      try walk.fill(&batch, openingAtMost: listed.map { $0.count - missCount } ?? .max)
      records.prefetch(batch)
      if batch.isEmpty, !walk.isAtEnd, let listed {
        // The walk has cost as much as reading all that the filter's index lists, so that is the quicker way.
        candidates = NearestCandidates(expecting: limit)
        return try listed.forEachID { id in if let hit = try hit(id: id) { candidates.add(hit) } }
      }
      while !batch.isEmpty {
        guard let article = try records.article(batch.takeNext()), let hit = try hit(for: article) else {
          missCount += 1
          continue
        }
        candidates.add(hit)
        if candidates.count == limit { walk.stop(beyond: candidates.maximumMeters) }
      }
      if missCount + candidates.count >= CandidateBatch.capacity { try Cancellation.check() }
      if listed == nil, missCount >= PackedScan.missesBeforePostings {
        listed = try ListedCandidates(selector.conditions)
        walk.filterIDs = listed?.packed
      }
    }
  }

  private func hit(id: Int) throws -> ArticleHit? {
    try selector.snapshot.records.article(Candidate(id: Int32(clamping: id))).flatMap(hit(for:))
  }

  private func hit(for article: Article) throws -> ArticleHit? {
    guard let circle else { return try selector.hit(for: article, in: region) }
    guard let proximity = circle.measure(article.coordinate), isCircle || region.measure(article.coordinate) != nil,
      try selector.passes(article, in: region)
    else { return nil }
    return ArticleHit(article, proximity)
  }
}

/// Every article that an index lists for a filter, wherever it lies.
private struct ListedCandidates {
  let packed: IDSet
  private let recent: [Int]

  /// `nil` if no index can tell.
  init?(_ conditions: FilterConditions?) throws {
    guard let conditions, conditions.hasIndex, let packed = try conditions.filterIDs(mayRead: true),
      let recent = try conditions.recentCandidates()
    else { return nil }
    self.packed = packed
    self.recent = recent
  }

  var count: Int { packed.count + recent.count }

  func forEachID(_ body: (_ id: Int) throws -> Void) rethrows {
    try packed.ids.forEach(body)
    try recent.forEach(body)
  }
}

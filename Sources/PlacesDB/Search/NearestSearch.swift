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
    let packed = try selector.groups ?? Forest(selector.reader.packed)
    var walk = try DistanceWalk(
      packed: packed, recent: selector.reader.recent, from: circle, bounds: region.bounds, packedIDs: packedIDs)
    let shortlist = selector.conditions?.shortlist(in: 0 ..< .max, near: region.bounds)
    var listed: [Int] = []
    let records = selector.reader.records
    var batch = CandidateBatch()
    var stepCount = 0
    while true {
      if batch.isEmpty {
        // Past the limit, the walk goes on only to find what is as near as the last.
        let needed = max(1, limit - candidates.count)
        // A short list may soon take over, so the batches then start small.
        let wanted = shortlist == nil ? needed : min(needed, stepCount + 1)
        batch = try CandidateBatch(wanting: wanted, from: records) { try walk.fill($0) }
      }
      guard let article = try batch.next(from: records) else { return }
      stepCount += 1
      if stepCount % 256 == 0 { try Cancellation.check() }
      if let hit = try hit(for: article) {
        candidates.add(hit)
        if candidates.count == limit { walk.stop(beyond: candidates.greatestMeters) }
      } else if try shortlist?.drain(2, into: &listed) == true {
        // The filter's whole list has proved about as short as the misses so far, so it is the quicker way.
        candidates = NearestCandidates(expecting: limit)
        for id in listed {
          if let hit = try hit(id: id) { candidates.add(hit) }
        }
        return
      }
    }
  }

  private func hit(id: Int) throws -> ArticleHit? { try hit(for: selector.reader.article(id: id)) }

  private func hit(for article: Article) throws -> ArticleHit? {
    guard let circle else { return try selector.hit(for: article, in: region) }
    guard let proximity = circle.measure(article.coordinate), isCircle || region.measure(article.coordinate) != nil,
      try selector.passes(article, in: region)
    else { return nil }
    return ArticleHit(article, proximity)
  }
}

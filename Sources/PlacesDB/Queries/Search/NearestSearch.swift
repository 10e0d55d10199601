/// The nearest articles of a shape, by distance or by ``Remoteness``. Of two that are equally near, the better is first.
struct NearestSearch {
  /// The walk only bounds remoteness, so it gives several candidates more than the limit.
  private static let smallestWeighedBatch = 8

  private let selector: ArticleSelector
  private let region: any Region
  private let circle: Circle?
  /// Whether the circle is the shape itself, so that one test serves for both.
  private let isCircle: Bool

  private let weighsFame: Bool

  init(_ selector: ArticleSelector, in shape: any Shape, order: PlacesQuery.Order) {
    weighsFame = order == .here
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
      for hit in selector.listedHits(in: circle) where region.measure(hit.article.coordinate) != nil {
        add(hit, to: &candidates)
      }
    } else {
      // The index cannot be walked outwards from a line, so all that lies beside it is measured.
      try RankSearch(selector, in: region).run(limit: .max) { add($0, to: &candidates) }
    }
    try candidates.takeNearest(limit, rereading: hit(id:), receive)
  }

  private func walk(from circle: Circle, limit: Int, into candidates: inout NearestCandidates) throws {
    let packedIDs = selector.selection.wikis.map(\.packedIDs)
    var walk = try DistanceWalk(
      sources(), recent: selector.snapshot.recent, from: circle, bounds: region.bounds, packedIDs: packedIDs,
      stretches: weighsFame ? selector.snapshot.rankStretches() : nil)
    walk.territory = selector.conditions?.territory
    let records = selector.snapshot.records
    var batch = CandidateBatch()
    var listed: ListedCandidates?
    var missCount = 0
    var seenIDs = weighsFame ? IntMap() : nil
    var nextStopCount = limit
    while !walk.isAtEnd {
      // Past the limit, the walk goes on only to find what is as near as the last.
      let needed = max(weighsFame ? Self.smallestWeighedBatch : 1, limit - candidates.count)
      batch.restart(
        wanting: selector.conditions?.hasIndex == true ? min(needed, PackedScan.missesBeforePostings) : needed)
      try walk.fill(&batch, openingAtMost: listed.map { $0.count - missCount } ?? .max)
      records.prefetch(batch)
      if batch.isEmpty, !walk.isAtEnd, let listed {
        // The walk has cost as much as reading all that the filter's index lists, so that is the quicker way.
        candidates = NearestCandidates(expecting: limit)
        return try listed.forEachID { id in if let hit = try hit(id: id) { add(hit, to: &candidates) } }
      }
      while !batch.isEmpty {
        let candidate = batch.takeNext()
        guard seenIDs?[Int(candidate.id)] == nil else { continue }
        seenIDs?.set(0, for: Int(candidate.id))
        guard let article = try records.article(candidate), let hit = try hit(for: article) else {
          missCount += 1
          continue
        }
        add(hit, to: &candidates)
        guard candidates.count == nextStopCount else { continue }
        walk.stop(beyond: candidates.meters(ofNearest: limit))
        // Later results may be less remote than earlier ones, which lets the walk stop sooner.
        if weighsFame { nextStopCount += nextStopCount / 4 + 1 }
      }
      if missCount + candidates.count >= CandidateBatch.capacity { try Cancellation.check() }
      if listed == nil, missCount >= PackedScan.missesBeforePostings {
        listed = try ListedCandidates(selector.conditions)
        walk.filterIDs = listed?.packed
      }
    }
  }

  /// A tree says nothing of its articles' kinds, so those with a lesser penalty are taken from their own groups' trees.
  private func sources() throws -> [DistanceWalk.Source] {
    let snapshot = selector.snapshot
    let whole = try selector.groups ?? Forest(snapshot.packed)
    guard weighsFame, selector.groups == nil else { return [DistanceWalk.Source(forest: whole)] }
    return try [
      DistanceWalk.Source(forest: snapshot.forest(of: [.sights])),
      DistanceWalk.Source(forest: snapshot.forest(of: [.withoutKind]), penalty: Remoteness.penalty(for: nil)),
      DistanceWalk.Source(forest: whole, penalty: Remoteness.otherPenalty),
    ]
  }

  private func add(_ hit: ArticleHit, to candidates: inout NearestCandidates) {
    let meters = hit.distance?.meters ?? 0
    candidates.add(hit, meters: weighsFame ? Remoteness.of(hit.article, at: meters) : meters)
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

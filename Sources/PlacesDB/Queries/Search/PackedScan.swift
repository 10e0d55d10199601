/// One wiki's packed articles that are in a region and pass a filter, best first.
///
/// The walk names the candidates, and where an index gives the filter's ids, only those among them. Whenever the walk has opened many
/// nodes in vain, the filter's next id is tried instead, and when there is none the scan ends. So the cost follows the
/// region or the filter's matches, whichever turn out to be fewer. Like its walk, a scan must not be copied.
struct PackedScan {
  /// Testing this many articles costs a fair part of reading a few lists of the text index.
  static let missesBeforePostings = 24

  private let selector: ArticleSelector
  private let records: RecordReader
  private let region: any Region
  private let ids: Range<Int>
  /// Over the whole world the walk would thin nothing out, so the filter's ids alone give the candidates.
  private let isListed: Bool
  private var walk: RankWalk
  private var awaitsFilterIDs: Bool
  /// How many nodes the walk may open before one of the filter's ids is tried.
  private var nodesPerTry = Int.max
  private var batch = CandidateBatch()
  /// The id of the last candidate, or zero before the first.
  private var lastID = 0
  private var missCount = 0

  init(_ wiki: StoredWiki, in region: any Region, selector: ArticleSelector) throws {
    let hasIndex = selector.conditions?.hasIndex == true
    let isWorld = hasIndex && selector.groups == nil && region as? BoundingBox == .world
    let filterIDs = hasIndex ? try selector.conditions?.filterIDs(mayRead: isWorld) : nil
    walk = try selector.packedWalk(of: wiki, in: region)
    self.selector = selector
    self.region = region
    records = selector.snapshot.records
    ids = wiki.packedIDs
    isListed = isWorld && filterIDs != nil
    awaitsFilterIDs = hasIndex && filterIDs == nil
    if let filterIDs { use(filterIDs) }
  }

  /// Hands over the next results, up to the limit. `expected` is how many the caller may take in all from here on.
  @inline(__always)
  mutating func take(_ limit: Int, expecting expected: Int, _ receive: HitReceiver) throws {
    // Local copies spare each result the counting of these references.
    let selector = selector
    let records = records
    let region = region
    let admitsAll = selector.admitsAllPacked
    var count = 0
    while count < limit {
      if batch.isEmpty { try findCandidates(count: expected - count) }
      guard !batch.isEmpty else { return }
      guard let article = try records.article(batch.takeNext()), let proximity = region.measure(article.coordinate),
        try admitsAll || selector.passes(article, in: region)
      else {
        missCount &+= 1
        continue
      }
      count &+= 1
      try receive(ArticleHit(consume article, proximity))
    }
  }

  mutating func next(expecting expected: Int) throws -> ArticleHit? {
    var next: ArticleHit?
    try take(1, expecting: expected) { next = $0 }
    return next
  }

  private mutating func findCandidates(count wanted: Int) throws {
    // SQLite, which looks for cancellation otherwise, has no part in reading what is cached.
    if lastID > 0 { try Cancellation.check() }
    if awaitsFilterIDs, missCount >= Self.missesBeforePostings {
      awaitsFilterIDs = false
      if let filterIDs = try selector.conditions?.filterIDs(mayRead: true) { use(filterIDs) }
    }
    batch.restart(wanting: awaitsFilterIDs ? min(wanted, Self.missesBeforePostings - missCount) : wanted)
    if walk.filterIDs == nil {
      try walk.fill(&batch)
      if batch.count > 0 { lastID = Int(batch[batch.count - 1].id) }
    } else {
      while !batch.isFull, let candidate = try isListed ? nextListed(from: 0) : nextFiltered() {
        batch.append(candidate)
        lastID = Int(candidate.id)
      }
    }
    records.prefetch(batch)
  }

  private mutating func use(_ filterIDs: IDSet) {
    walk.filterIDs = filterIDs
    // A row costs as much as eight nodes. The fewer the filter's ids, the likelier that they run out first.
    nodesPerTry = min(max(1, filterIDs.count / 64), 256)
  }

  private mutating func nextFiltered() throws -> Candidate? {
    while let entry = try walk.next(openingAtMost: nodesPerTry) {
      // Leaves that were open before the filter's ids were read have not been thinned.
      guard entry.id > lastID, walk.filterIDs?.contains(Int(entry.id)) == true else { continue }
      return Candidate(id: entry.id, address: entry.address)
    }
    if let rank = walk.nextRank, let candidate = nextListed(from: Int(rank)) { return candidate }
    walk.end()
    return nil
  }

  /// The filter's next id of this wiki, wherever its article lies.
  private func nextListed(from rank: Int) -> Candidate? {
    let id = walk.filterIDs?.first(from: max(lastID + 1, rank, ids.lowerBound))
    return id.flatMap { ids.contains($0) ? Candidate(id: Int32($0)) : nil }
  }
}

/// One wiki's packed articles that are in a region and pass a filter, best first.
///
/// The walk names the candidates, and where the filter has a sieve, only those in it. Whenever the walk has opened many
/// nodes in vain, the sieve's next id is tried instead, and when it has none the scan ends. So the cost follows the
/// region or the filter's matches, whichever turn out to be fewer. Like its walk, a scan must not be copied.
struct PackedScan {
  /// Testing this many articles costs a fair part of reading a few lists of the text index.
  static let missesBeforeSieve = 24

  private let selector: ArticleSelector
  private let records: RecordReader
  private let region: any Region
  private let ids: Range<Int>
  /// Over the whole world the walk would thin nothing out, so the sieve alone gives the candidates.
  private let isListed: Bool
  private var walk: RankWalk
  private var awaitsSieve: Bool
  /// How many nodes the walk may open before an id of the sieve is tried.
  private var nodesPerTry = Int.max
  private var batch = CandidateBatch()
  /// Of the last candidate, or zero before the first. The sieve goes on from there.
  private var lastID = 0
  private var missCount = 0

  init(_ wiki: StoredWiki, in region: any Region, selector: ArticleSelector) throws {
    let hasIndex = selector.conditions?.hasIndex == true
    let isWorld = hasIndex && selector.groups == nil && region as? BoundingBox == .world
    let sieve = hasIndex ? try selector.conditions?.sieve(mayRead: isWorld) : nil
    walk = try selector.packedWalk(of: wiki, in: region)
    self.selector = selector
    self.region = region
    records = selector.snapshot.records
    ids = wiki.packedIDs
    isListed = isWorld && sieve != nil
    awaitsSieve = hasIndex && sieve == nil
    if let sieve { use(sieve) }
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
    if awaitsSieve, missCount >= Self.missesBeforeSieve {
      awaitsSieve = false
      if let sieve = try selector.conditions?.sieve(mayRead: true) { use(sieve) }
    }
    batch.restart(wanting: awaitsSieve ? min(wanted, Self.missesBeforeSieve - missCount) : wanted)
    if walk.sieve == nil {
      try walk.fill(&batch)
      if batch.count > 0 { lastID = Int(batch[batch.count - 1].id) }
    } else {
      while !batch.isFull, let candidate = try isListed ? nextListed(from: 0) : nextSieved() {
        batch.append(candidate)
        lastID = Int(candidate.id)
      }
    }
    records.prefetch(batch)
  }

  private mutating func use(_ sieve: IDSet) {
    walk.sieve = sieve
    // A row costs as much as eight nodes. The fewer the sieve's ids, the likelier that they run out first.
    nodesPerTry = min(max(1, sieve.count / 64), 256)
  }

  private mutating func nextSieved() throws -> Candidate? {
    while let entry = try walk.next(openingAtMost: nodesPerTry) {
      // Leaves that were open before there was a sieve have not been through it.
      guard entry.id > lastID, walk.sieve?.contains(Int(entry.id)) == true else { continue }
      return Candidate(id: entry.id, address: entry.address)
    }
    if let rank = walk.nextRank, let candidate = nextListed(from: Int(rank)) { return candidate }
    walk.end()
    return nil
  }

  /// The sieve's next id of this wiki, wherever its article lies.
  private func nextListed(from rank: Int) -> Candidate? {
    let id = walk.sieve?.first(from: max(lastID + 1, rank, ids.lowerBound))
    return id.flatMap { ids.contains($0) ? Candidate(id: Int32($0)) : nil }
  }
}

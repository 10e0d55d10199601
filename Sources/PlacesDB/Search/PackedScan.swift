/// One wiki's packed articles that are in a region and pass a filter, best first.
///
/// The walk names the candidates, and where the filter has a sieve, only those that pass it. Whenever the walk has
/// opened many nodes in vain, the sieve's next id is tried instead, and when it has none the scan ends. So the cost
/// follows the region or the filter's matches, whichever turn out to be fewer.
struct PackedScan {
  /// Rows that cost a fair part of reading a few lists of the text index.
  private static let missesBeforeSieve = 24
  private static let greatestBatchSize = 64

  private let selector: ArticleSelector
  private let records: RecordStore
  private let region: any Region
  private let ids: Range<Int>
  /// Takes the walk's place when the region is the world. It reads no more of a list than is needed.
  private var shortlist: Shortlist?
  private var walk: RankWalk
  private var awaitsSieve: Bool
  /// How many nodes the walk may open before an id of the sieve is tried.
  private var patience = Int.max
  /// Their records are on their way from memory. Those before `position` have been decided.
  private var candidates: [Int] = []
  private var position = 0
  private var lastID = 0
  private var misses = 0

  init(_ wiki: StoredWiki, in region: any Region, selector: ArticleSelector) throws {
    self.selector = selector
    self.region = region
    records = selector.reader.records
    ids = wiki.packedIDs
    walk = try selector.packedWalk(of: wiki, in: region)
    awaitsSieve = selector.conditions?.hasIndex == true
    guard awaitsSieve else { return }
    if selector.groups == nil, region as? BoundingBox == .world {
      shortlist = selector.conditions?.shortlist(in: ids, near: .world)
      awaitsSieve = false
    } else {
      try takeSieve(mayRead: false)
    }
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
      if position == candidates.count { try findCandidates(count: expected - count) }
      guard position < candidates.count else { return }
      let article = try records.article(id: candidates[position])
      position &+= 1
      guard let proximity = region.measure(article.coordinate), try admitsAll || selector.passes(article, in: region)
      else {
        misses &+= 1
        continue
      }
      count &+= 1
      try receive(ArticleHit(article, proximity))
    }
  }

  mutating func next(expecting expected: Int) throws -> ArticleHit? {
    var next: ArticleHit?
    try take(1, expecting: expected) { next = $0 }
    return next
  }

  private mutating func findCandidates(count wanted: Int) throws {
    // SQLite, which looks for it otherwise, has no part in reading what is cached.
    if !candidates.isEmpty { try Cancellation.check() }
    if awaitsSieve, misses >= Self.missesBeforeSieve { try takeSieve(mayRead: true) }
    let count = min(wanted, awaitsSieve ? Self.missesBeforeSieve - misses : Self.greatestBatchSize)
    candidates.removeAll(keepingCapacity: true)
    position = 0
    while candidates.count < count, let id = try nextCandidate() {
      if candidates.isEmpty { candidates.reserveCapacity(count) }
      records.prefetchSlot(id: id)
      candidates.append(id)
      lastID = id
    }
    for id in candidates { records.prefetchRecord(id: id) }
  }

  private mutating func takeSieve(mayRead: Bool) throws {
    let sieve = try selector.conditions?.sieve(mayRead: mayRead)
    awaitsSieve = sieve == nil && !mayRead
    guard let sieve else { return }
    walk.sieve = sieve
    // A row costs as much as eight nodes. The fewer the sieve's ids, the likelier that they run out first.
    patience = min(max(1, sieve.greatestCount / 64), 256)
  }

  @inline(__always)
  private mutating func nextCandidate() throws -> Int? {
    if let shortlist { return try shortlist.next() }
    guard walk.sieve != nil else { return try walk.next().map { Int($0.id) } }
    return try nextSieved()
  }

  private mutating func nextSieved() throws -> Int? {
    while let entry = try walk.next(openingAtMost: patience) {
      // Leaves that were open before there was a sieve have not been through it.
      if entry.id > lastID, walk.sieve?.contains(Int(entry.id)) == true { return Int(entry.id) }
    }
    guard let rank = walk.nextRank else { return nil }
    let start = max(lastID + 1, Int(rank), ids.lowerBound)
    if start < ids.upperBound, let id = walk.sieve?.first(in: start..<ids.upperBound) { return id }
    walk.end()
    return nil
  }
}

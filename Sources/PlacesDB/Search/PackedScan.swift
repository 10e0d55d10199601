/// One wiki's packed articles that are in a region and pass a filter, best first.
///
/// The walk names the candidates, and where the filter has a sieve, only those that pass it. Whenever the walk has
/// opened many nodes in vain, the sieve's next id is tried instead, and when it has none the scan ends. So the cost
/// follows the region or the filter's matches, whichever turn out to be fewer. Like its walk, it must not be copied.
struct PackedScan {
  /// Rows that cost a fair part of reading a few lists of the text index.
  private static let missesBeforeSieve = 24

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
  private var candidates = CandidateBatch()
  /// Of the last candidate, or zero before the first. The sieve goes on from there.
  private var lastID = 0
  private var misses = 0

  init(_ wiki: StoredWiki, in region: any Region, selector: ArticleSelector) throws {
    let hasIndex = selector.conditions?.hasIndex == true
    let isListed = hasIndex && selector.groups == nil && region as? BoundingBox == .world
    let sieve = hasIndex && !isListed ? try selector.conditions?.sieve(mayRead: false) : nil
    walk = try selector.packedWalk(of: wiki, in: region)
    self.selector = selector
    self.region = region
    records = selector.reader.records
    ids = wiki.packedIDs
    shortlist = isListed ? selector.conditions?.shortlist(in: wiki.packedIDs, near: .world) : nil
    awaitsSieve = hasIndex && !isListed && sieve == nil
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
      if candidates.isEmpty { try findCandidates(count: expected - count) }
      guard let article = try candidates.next(from: records) else { return }
      guard let proximity = region.measure(article.coordinate), try admitsAll || selector.passes(article, in: region)
      else {
        misses &+= 1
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
    // SQLite, which looks for it otherwise, has no part in reading what is cached.
    if lastID > 0 { try Cancellation.check() }
    if awaitsSieve, misses >= Self.missesBeforeSieve {
      awaitsSieve = false
      if let sieve = try selector.conditions?.sieve(mayRead: true) { use(sieve) }
    }
    let count = awaitsSieve ? min(wanted, Self.missesBeforeSieve - misses) : wanted
    candidates = try CandidateBatch(wanting: count, from: records) { ids in
      shortlist == nil && walk.sieve == nil ? try fillFromWalk(ids) : try fillOneByOne(ids)
    }
  }

  private mutating func fillFromWalk(_ ids: UnsafeMutableBufferPointer<Int32>) throws -> Int {
    let count = try walk.fill(ids)
    if count > 0 { lastID = Int(ids[count - 1]) }
    return count
  }

  private mutating func fillOneByOne(_ ids: UnsafeMutableBufferPointer<Int32>) throws -> Int {
    for index in ids.indices {
      guard let id = try shortlist == nil ? nextSieved() : shortlist?.next() else { return index }
      ids[index] = Int32(clamping: id)
      lastID = id
    }
    return ids.count
  }

  private mutating func use(_ sieve: IDSieve) {
    walk.sieve = sieve
    // A row costs as much as eight nodes. The fewer the sieve's ids, the likelier that they run out first.
    patience = min(max(1, sieve.greatestCount / 64), 256)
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

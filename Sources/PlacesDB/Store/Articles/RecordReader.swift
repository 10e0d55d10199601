/// Where a packed article's record lies: the number of its block, and its index there.
struct RecordAddress: Equatable {
  /// For an article that is read from its row: a recent one, or one that is known only by its id.
  static var none: RecordAddress { RecordAddress(rawValue: 0) }

  let rawValue: Int32

  init(rawValue: Int32) { self.rawValue = rawValue }

  init(block: Int32, index: Int) { rawValue = block &* Int32(RecordBlock.capacity) &+ Int32(truncatingIfNeeded: index) }

  var block: Int32 { rawValue >> RecordBlock.capacity.trailingZeroBitCount }
  var index: Int { Int(rawValue) & (RecordBlock.capacity - 1) }
}

/// One snapshot's way to articles' records: from the cache, or else from their blocks or rows in the file.
final class RecordReader {
  private struct RefusedBlock {
    let number: Int32
    let block: RecordBlock
  }

  /// A query's results come from few blocks, and those of a block come close together.
  private static let maximumRefusedCount = 64

  private let lock: ReadLock
  private var selectBlock: Statement?
  private var selectRow: Statement?
  // One thread uses a reader, and a check of overlapping access would cost as much as a look-up.
  @exclusivity(unchecked) private var cache: FileCache?
  @exclusivity(unchecked) private var cached: SharedCache.Table?
  /// The blocks that the cache refused last during this query, in a ring.
  @exclusivity(unchecked) private var refused: [RefusedBlock] = []
  @exclusivity(unchecked) private var refusalCount = 0

  init(_ lock: ReadLock) { self.lock = lock }

  /// The reader keeps the cache alive until it is given another or `nil`.
  func use(_ cache: FileCache?) {
    self.cache = cache
    cached = cache?.entries.table
    guard refusalCount > 0 else { return }
    refused.removeAll(keepingCapacity: true)
    refusalCount = 0
  }

  /// `nil` for a packed article that was named by its id alone, and has been removed since it was packed.
  ///
  /// Labels only pay for a block that is read often, so a caller that passes each block once goes without.
  @inline(__always)
  func article(_ candidate: Candidate, withLabels: Bool = true) throws -> Article? {
    let id = Int(candidate.id)
    guard candidate.address != .none else { return try requiredArticle(inRow: id) }
    let key = CacheKey(kind: .block, number: candidate.address.block)
    guard let block = cached?.object(RecordBlock.self, for: key) else {
      return try uncachedArticle(candidate, withLabels: withLabels)
    }
    guard let article = Article(in: block, index: candidate.address.index, rowID: id) else {
      throw PlacesError.missingArticle(id)
    }
    return article
  }

  /// `nil` if the table has no such row.
  func article(inRow id: Int) throws -> Article? {
    guard let number = Int32(exactly: id) else { return nil }
    let key = CacheKey(kind: .row, number: number)
    if let block = cached?.object(RecordBlock.self, for: key) { return Article(in: block, index: 0, rowID: id) }
    let connection = try lock.connection()
    let select = try selectRow ?? connection.prepare("SELECT \(ArticleColumns.read) FROM article WHERE id = ?")
    selectRow = select
    select.bind(id, at: 1)
    let wikis = cache?.state.wikis ?? []
    guard let block = try select.firstRow({ try ArticleColumns.block($0, wikis: wikis) }) else { return nil }
    cache?.entries.insert(block, for: key, byteCount: block.byteCount)
    return Article(in: block, index: 0, rowID: id)
  }

  /// A record is three waits for memory away: its slot, its block's directory, and its bytes.
  /// Asking for each of those for the whole batch lets the waits overlap.
  func prefetch(_ batch: borrowing CandidateBatch) {
    guard let cached, batch.count > 1 else { return }
    @inline(__always) func key(_ index: Int) -> CacheKey { CacheKey(kind: .block, number: batch[index].address.block) }
    for index in 0..<batch.count { cached.prefetchSlot(of: key(index)) }
    for index in 0..<batch.count {
      guard let block = cached.address(of: key(index), isPeek: true) else { continue }
      PlacesDB.prefetch(block, byteCount: 2 * cacheLineBytes)
    }
    for index in 0..<batch.count {
      guard let block = cached.address(of: key(index), isPeek: true) else { continue }
      RecordBlock.prefetchRecord(batch[index].address.index, ofBlockAt: block)
    }
  }

  /// The postings still list an article that was removed after it was packed, so only a recent one must be there.
  @inline(never)
  private func requiredArticle(inRow id: Int) throws -> Article? {
    let article = try article(inRow: id)
    guard article != nil || id < ArticleColumns.firstRecentID else { throw PlacesError.missingArticle(id) }
    return article
  }

  @inline(never)
  private func uncachedArticle(_ candidate: Candidate, withLabels: Bool) throws -> Article {
    let id = Int(candidate.id)
    let number = candidate.address.block
    let block =
      try refused.first { $0.number == number }?.block ?? readBlock(number, withLabels: withLabels && isLabelled(id))
    guard let article = Article(in: block, index: candidate.address.index, rowID: id) else {
      throw PlacesError.missingArticle(id)
    }
    // A long answer reads a block again and again, and its articles must not keep every copy alive.
    return refusalCount > Self.maximumRefusedCount ? article.detached : article
  }

  private func readBlock(_ number: Int32, withLabels: Bool) throws -> RecordBlock {
    let connection = try lock.connection()
    let select = try selectBlock ?? connection.prepare("SELECT data FROM placesdb_block WHERE id = ?")
    selectBlock = select
    select.bind(number, at: 1)
    defer { select.reset() }
    guard let cache, let bytes = try select.step()?.bytes(0),
      let block = RecordBlock.make(bytes, among: cache.state.wikis, withLabels: withLabels)
    else { throw PlacesError.damaged("block \(number) of the records is missing or malformed") }
    if !cache.entries.insert(block, for: CacheKey(kind: .block, number: number), byteCount: block.byteCount) {
      keepRefused(RefusedBlock(number: number, block: block))
    }
    return block
  }

  private func isLabelled(_ id: Int) -> Bool {
    guard let cache else { return false }
    return cache.state.wikis.contains { wiki in
      wiki.packedIDs.contains(id) && id - wiki.packedIDs.lowerBound < cache.labelledCount
    }
  }

  private func keepRefused(_ block: RefusedBlock) {
    if refused.count < Self.maximumRefusedCount {
      refused.append(block)
    } else {
      refused[refusalCount % Self.maximumRefusedCount] = block
    }
    refusalCount += 1
  }
}

extension PlacesError {
  static func missingArticle(_ id: Int) -> PlacesError { .damaged("an index names article \(id), which is missing") }
}

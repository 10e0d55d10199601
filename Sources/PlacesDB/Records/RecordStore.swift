/// One reader's way to the packed and the recent articles by id: from the cache, or else from their rows.
final class RecordStore {
  private typealias Slots = SharedTable<CompactRecord>.Slots

  /// Where the cache would have an article.
  private struct Home {
    let isBest: Bool
    let index: Int
  }

  private static let usualRecordBytes = 256
  /// A reader's first rows may be on the disk. Asking for each page is a system call, which later ones are spared.
  private static let coldPrefetchCount = 8
  private static let cancellationInterval = 256

  private let connection: Connection
  private let cursor: ArticleCursor
  private var formatVersion: Int?
  private var prefetchCount = 0
  // One thread uses a store, and a check of overlapping access would cost as much as a look-up.
  @exclusivity(unchecked) private var cache: FileCache?
  @exclusivity(unchecked) private var best: Slots?
  @exclusivity(unchecked) private var others: Slots?
  /// Those of the first wiki, which usually is the only one.
  @exclusivity(unchecked) private var firstBestIDs = 0..<0
  @exclusivity(unchecked) private var hasOtherWikis = false
  @exclusivity(unchecked) private var readCount = 0
  /// The rows that are on their way, in the order in which they will be asked for.
  @exclusivity(unchecked) private var prefetched: ArraySlice<MappedArticles.Address> = []

  init(_ connection: Connection) {
    self.connection = connection
    cursor = ArticleCursor(connection)
  }

  /// The store keeps the cache alive, and so the slots valid, until it is given another or `nil`.
  func use(_ cache: FileCache?) {
    self.cache = cache
    best = cache?.bestRecords.slots
    others = cache?.otherRecords.slots
    firstBestIDs = cache?.bestIDs.first ?? 0..<0
    hasOtherWikis = cache?.bestIDs.count ?? 0 > 1
    if !prefetched.isEmpty { prefetched = [] }
  }

  /// Until then, a row that was read holds a read lock.
  func closeCursor() { cursor.close() }

  @inline(__always)
  func article(id: Int) throws -> Article { try cachedArticle(id: id) ?? read(id) }

  @inline(__always)
  func cachedArticle(id: Int) -> Article? {
    let home = home(of: id)
    guard let record = slots(of: home)?[id, home: home.index] else { return nil }
    return Article(record)
  }

  /// A record is two waits for memory away. With these hints, those of many records pass together.
  func prefetch(_ ids: UnsafeBufferPointer<Int32>) {
    for id in ids {
      let home = home(of: Int(id))
      slots(of: home)?.prefetch(home: home.index)
    }
    for id in ids {
      let home = home(of: Int(id))
      guard let record = slots(of: home)?.address(at: home.index) else { continue }
      PlacesDB.prefetch(record, byteCount: Self.usualRecordBytes)
    }
  }

  /// The same for the rows of those that the cache lacks. It takes the lock, as reading one would.
  func prefetchRows(_ ids: some Sequence<Int>) throws {
    try connection.deferringReader?.takeDeferredLock()
    let lacking = ids.lazy.filter { self.cachedArticle(id: $0) == nil }
    let fromDisk = prefetchCount < Self.coldPrefetchCount
    prefetched = cache?.state.rows?.prefetch(lacking, in: connection, fromDisk: fromDisk)[...] ?? []
    prefetchCount += 1
  }

  @inline(__always)
  private func slots(of home: Home) -> Slots? { home.isBest ? best : others }

  /// Packed ids count up from the start of a table, and recent ones down from its end.
  @inline(__always)
  private func home(of id: Int) -> Home {
    if firstBestIDs.contains(id) { return Home(isBest: true, index: id &- firstBestIDs.lowerBound) }
    if hasOtherWikis, let index = indexAmongBest(of: id) { return Home(isBest: true, index: index) }
    return Home(isBest: false, index: id < ArticleColumns.firstRecentID ? id : ArticleColumns.firstRecentID &- 1 &- id)
  }

  private func indexAmongBest(of id: Int) -> Int? {
    var start = 0
    for ids in cache?.bestIDs ?? [] {
      if ids.contains(id) { return start + id - ids.lowerBound }
      start += ids.count
    }
    return nil
  }

  @inline(never)
  private func read(_ id: Int) throws -> Article {
    guard let cache else { preconditionFailure("an article was read outside a snapshot") }
    let home = home(of: id)
    let withHeadline = home.isBest && home.index < cache.headlineCount
    let record =
      try readFromMap(id, in: cache.state, withHeadline: withHeadline)
      ?? readByStatement(id, in: cache.state, withHeadline: withHeadline)
    cache.offer(record, isBest: home.isBest, home: home.index)
    return Article(record)
  }

  private func readFromMap(_ id: Int, in state: FileState, withHeadline: Bool) throws -> CompactRecord? {
    guard let rows = state.rows else { return nil }
    // A statement would have looked for it.
    readCount &+= 1
    if readCount % Self.cancellationInterval == 0 { try Cancellation.check() }
    try connection.deferringReader?.takeDeferredLock()
    guard let address = takePrefetched(id) ?? rows.address(of: id, in: connection) else { return nil }
    return rows.record(at: address, in: connection, wikis: state.wikis, withHeadline: withHeadline)
  }

  /// Those before it are no longer needed: another thread has read them.
  private func takePrefetched(_ id: Int) -> MappedArticles.Address? {
    guard let index = prefetched.firstIndex(where: { $0.id == id }) else { return nil }
    defer { prefetched = prefetched[(index + 1)...] }
    return prefetched[index]
  }

  private func readByStatement(_ id: Int, in state: FileState, withHeadline: Bool) throws -> CompactRecord {
    if formatVersion != state.formatVersion {
      try cursor.select(ArticleColumns.read(format: state.formatVersion))
      formatVersion = state.formatVersion
    }
    // Only a snapshot, whose state has a stamp, has an end at which the cursor is closed.
    defer { if state.stamp == nil { cursor.close() } }
    guard let row = try cursor.row(id: id), row.int(0) == id else {
      throw PlacesError.damaged("an index names article \(id), which is missing")
    }
    return try ArticleColumns.compactRecord(row, id: id, wikis: state.wikis, withHeadline: withHeadline)
  }
}

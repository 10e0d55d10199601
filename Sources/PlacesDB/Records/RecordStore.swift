/// One reader's way to the packed and the recent articles by id: from the cache, or else from their rows.
final class RecordStore {
  private typealias Slots = SharedTable<CompactRecord>.Slots

  /// Where the cache would have an article.
  private struct Home {
    let isBest: Bool
    let index: Int
  }

  private static let usualRecordBytes = 256

  private let rows: RowReader
  // One thread uses a store, and a check of overlapping access would cost as much as a look-up.
  @exclusivity(unchecked) private var cache: FileCache?
  @exclusivity(unchecked) private var best: Slots?
  @exclusivity(unchecked) private var others: Slots?
  /// Those of the first wiki, which usually is the only one.
  @exclusivity(unchecked) private var firstBestIDs = 0..<0
  @exclusivity(unchecked) private var hasOtherWikis = false

  init(_ connection: Connection) { rows = RowReader(connection) }

  /// The store keeps the cache alive, and so the slots valid, until it is given another or `nil`.
  func use(_ cache: FileCache?) {
    self.cache = cache
    best = cache?.bestRecords.slots
    others = cache?.otherRecords.slots
    firstBestIDs = cache?.bestIDs.first ?? 0..<0
    hasOtherWikis = cache?.bestIDs.count ?? 0 > 1
  }

  /// Must come before the lock is given up.
  func closeRows() { rows.close() }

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
    guard let cache else { return }
    try rows.prefetch(ids.lazy.filter { self.cachedArticle(id: $0) == nil }, in: cache.state)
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
    let record = try rows.record(id: id, in: cache.state, withHeadline: withHeadline)
    cache.offer(record, isBest: home.isBest, home: home.index)
    return Article(record)
  }
}

/// The ids that a search will ask for next. Their records are on their way from memory, all at once.
struct CandidateBatch {
  static var capacity: Int { 64 }

  private var ids = SIMD64<Int32>()
  private var count = 0
  private var position = 0
  private var hasPrefetchedRows = false

  init() {}

  /// `find` gets room for the wanted ids, or for the capacity, and returns how many it has written.
  @inline(__always)
  init(wanting wanted: Int, from records: RecordStore, find: (UnsafeMutableBufferPointer<Int32>) throws -> Int) throws {
    count = try withUnsafeMutableBytes(of: &ids) { bytes in
      try bytes.withMemoryRebound(to: Int32.self) { room in
        let count = try find(UnsafeMutableBufferPointer(rebasing: room.prefix(wanted)))
        records.prefetch(UnsafeBufferPointer(rebasing: room.prefix(count)))
        return count
      }
    }
  }

  var isEmpty: Bool { position == count }

  /// Rows wait until one is really needed, since looking for them takes the lock.
  @inline(__always)
  mutating func next(from records: RecordStore) throws -> Article? {
    guard position < count else { return nil }
    let id = Int(ids[position])
    position &+= 1
    if let article = records.cachedArticle(id: id) { return article }
    if !hasPrefetchedRows, position < count { try prefetchRows(from: records) }
    return try records.article(id: id)
  }

  @inline(never)
  private mutating func prefetchRows(from records: RecordStore) throws {
    hasPrefetchedRows = true
    try records.prefetchRows((position - 1..<count).lazy.map { [ids] in Int(ids[$0]) })
  }
}

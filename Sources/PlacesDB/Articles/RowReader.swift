/// One connection's way to articles' rows by id: from the map of the file where it can, and else through a statement.
final class RowReader {
  /// The first rows may be on the disk. Asking for each page is a system call, which later ones are spared.
  private static let coldPrefetchCount = 8
  private static let cancellationInterval = 256

  private let connection: Connection
  private let cursor: ArticleCursor
  private var formatVersion: Int?
  private var prefetchCount = 0
  // One thread uses a reader, and checks of overlapping access would show.
  @exclusivity(unchecked) private var readCount = 0
  /// The rows that are on their way, in the order in which they will be asked for.
  @exclusivity(unchecked) private var prefetched: ArraySlice<MappedArticles.Address> = []

  init(_ connection: Connection) {
    self.connection = connection
    cursor = ArticleCursor(connection)
  }

  /// Ends what the lock was needed for. Until then, a row that was read may hold it.
  func close() {
    cursor.close()
    prefetched = []
  }

  /// Starts the rows on their way. It takes the lock, as reading one would.
  func prefetch(_ ids: some Sequence<Int>, in state: FileState) throws {
    try connection.deferringReader?.takeDeferredLock()
    prefetched = state.rows?.prefetch(ids, in: connection, fromDisk: prefetchCount < Self.coldPrefetchCount)[...] ?? []
    prefetchCount += 1
  }

  @inline(__always)
  func record(id: Int, in state: FileState, withHeadline: Bool) throws -> CompactRecord {
    try readFromMap(id, in: state, withHeadline: withHeadline)
      ?? readByStatement(id, in: state, withHeadline: withHeadline)
  }

  private func readFromMap(_ id: Int, in state: FileState, withHeadline: Bool) throws -> CompactRecord? {
    guard let rows = state.rows else { return nil }
    readCount &+= 1
    // SQLite, which looks for it otherwise, has no part in this.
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

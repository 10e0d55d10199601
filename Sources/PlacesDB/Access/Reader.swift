/// A connection with its way to what has been decoded of the file. All of that is dropped when anyone commits.
package final class Reader {
  /// The file changed between a query's start and its first need of the file.
  struct StaleSnapshot: Error {}

  private static let greatestMapBytes = 0x7fff_0000

  package let connection: Connection
  let file: OpenFile
  let records: RecordStore
  // Read by every query, where the checks of overlapping access would show.
  @exclusivity(unchecked) package private(set) var wikis: [StoredWiki] = []
  @exclusivity(unchecked) private(set) var formatVersion = 0
  /// The numbers of the roots in `grouped` that have been asked for.
  var groupRoots: [ArticleGroup: Int32] = [:]
  /// The saved articles' row ids, once they have been asked for.
  var savedIDs: Set<Int>?
  var patches = PatchCache()
  let drawnAreas = DrawnAreaCache()
  /// `nil` between snapshots.
  @exclusivity(unchecked) private(set) var cache: FileCache?
  private let nodes: NodeStore
  private let dataVersion: Statement
  /// Takes the shared one's place if the file has a write-ahead log.
  private var ownLatest: LatestCache?
  @exclusivity(unchecked) private var state: FileState?
  @exclusivity(unchecked) private var isLocked = false

  init(_ file: OpenFile, usesMemoryMap: Bool) throws {
    self.file = file
    connection = file.connection
    // Mapped pages belong to the system's file cache, so they cost neither a copy nor private memory.
    try connection.execute("PRAGMA mmap_size = \(usesMemoryMap ? Self.greatestMapBytes : 0)")
    dataVersion = try connection.prepare("PRAGMA data_version")
    records = RecordStore(connection)
    nodes = NodeStore(connection)
  }

  var packed: StoredTree { StoredTree(table: .packed, nodes: nodes) }
  var recent: StoredTree { StoredTree(table: .recent, nodes: nodes) }
  var covered: StoredTree { StoredTree(table: .covered, nodes: nodes) }
  var grouped: StoredTree { StoredTree(table: .grouped, nodes: nodes) }

  var packedIDEnd: Int { state?.ids.packedEnd ?? 0 }
  var articleColumns: String { ArticleColumns.read(format: formatVersion) }

  /// Runs the body on one unchanging state of the file.
  ///
  /// If it `mayDeferLock` and the file's header shows no commit since the cache was made, the lock waits for the first
  /// statement, which may never come. That statement throws ``StaleSnapshot`` if there has been a commit by then.
  @inline(__always)
  func snapshot<Result>(sharing latest: LatestCache, mayDeferLock: Bool, _ body: (Reader) throws -> Result) throws
    -> Result
  {
    let cache = try begin(sharing: latest, mayDeferLock: mayDeferLock)
    defer { end(cache, sharing: latest) }
    return try body(self)
  }

  /// For a connection with a transaction of its own, which sees its own changes and so must share nothing.
  func reload() throws { use(FileCache(of: try FileState(of: connection, stamp: nil), budget: 0)) }

  /// Also by another code of its Wikipedia, as `nb` is of `no`.
  package func wiki(named name: String) -> StoredWiki? {
    wikis.first { $0.wiki.name == name } ?? wikis.first { $0.wiki.isWikipedia(alsoCalled: name) }
  }

  package func stored(_ name: String) throws -> StoredWiki {
    guard let wiki = wiki(named: name) else { throw PlacesError(.notFound, "there is no wiki named '\(name)'") }
    return wiki
  }

  @inline(__always)
  package func article(id: Int) throws -> Article {
    try records.article(id: id)
  }

  /// The connection calls this before the first statement of a snapshot that began without the lock, and
  /// ``RowReader`` before it looks at the map.
  func takeDeferredLock() throws {
    guard try lock() != state?.stamp else { return }
    // Should the error be swallowed, no later statement may run either.
    connection.deferringReader = self
    throw StaleSnapshot()
  }

  private func begin(sharing latest: LatestCache, mayDeferLock: Bool) throws -> FileCache {
    if mayDeferLock, let cache = latest.current, cache.state.stamp == stamp(logVersion: nil) {
      use(cache)
      connection.deferringReader = self
      return cache
    }
    do {
      let stamp = try lock()
      if stamp.logVersion != nil, ownLatest == nil { ownLatest = LatestCache(budget: latest.budgetOfOneReader) }
      let holder = stamp.logVersion == nil ? latest : ownLatest ?? latest
      let cache = try holder.cache(for: stamp) { try FileState(of: connection, stamp: stamp) }
      use(cache)
      return cache
    } catch {
      unlock()
      throw error
    }
  }

  private func end(_ cache: FileCache, sharing latest: LatestCache) {
    connection.deferringReader = nil
    // An idle reader must not keep tables alive that the others have dropped.
    self.cache = nil
    nodes.use(nil)
    records.use(nil)
    guard isLocked else { return }
    unlock()
    if cache.isFull { (cache.state.stamp?.logVersion == nil ? latest : ownLatest)?.trim(cache) }
    drawnAreas.trim()
  }

  /// A statement that stands on a row holds the read lock, for less than BEGIN and COMMIT cost.
  private func lock() throws -> FileStamp {
    connection.deferringReader = nil
    dataVersion.reset()
    isLocked = true
    let version = try dataVersion.step()?.int(0)
    return stamp(logVersion: connection.header.hasWriteAheadLog ? version : nil)
  }

  private func unlock() {
    records.closeRows()
    dataVersion.reset()
    isLocked = false
  }

  private func stamp(logVersion: Int?) -> FileStamp {
    FileStamp(identity: file.identity, header: connection.header, logVersion: logVersion)
  }

  private func use(_ cache: FileCache) {
    self.cache = cache
    nodes.use(cache)
    records.use(cache)
    guard state !== cache.state else { return }
    state = cache.state
    // A copy, since threads would contend for the count of references to one array.
    wikis = cache.state.wikis.map(\.self)
    formatVersion = cache.state.formatVersion
    groupRoots = [:]
    savedIDs = nil
    patches = PatchCache()
  }
}

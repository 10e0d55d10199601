/// One unchanging state of the file, as one thread sees it. It is all that a query knows of the store.
///
/// A snapshot's trees, records and sets of ids come from the shared cache where they can, and its tables from SQL.
/// The object is used again for one query after another, which keeps its connection and prepared statements.
package final class Snapshot {
  private static let maximumMapBytes = 0x7fff_0000
  /// Enough for the inner pages of the tables of a million articles' nodes and blocks.
  private static let pageCacheKilobytes = 1200

  let records: RecordReader
  let nodes: NodeReader
  // Every query reads these, and checks of overlapping access would show.
  @exclusivity(unchecked) package private(set) var wikis: [StoredWiki] = []
  @exclusivity(unchecked) private(set) var state: FileState?
  /// The cache that the running query uses, or `nil` between queries.
  @exclusivity(unchecked) private(set) var cache: FileCache?

  /// What this snapshot has decoded of the small tables, until the next commit.
  var decoded = DecodedRows()
  let drawnAreas = DrawnAreaCache()

  private let lock: ReadLock
  /// This snapshot's own cache, which takes the shared one's place if the file has a write-ahead log.
  private var ownLatest: LatestCache?

  init(_ file: OpenFile, usesMemoryMap: Bool = false) throws {
    try file.connection.execute(
      "PRAGMA mmap_size = \(usesMemoryMap ? Self.maximumMapBytes : 0); PRAGMA cache_size = -\(Self.pageCacheKilobytes)")
    lock = try ReadLock(file)
    records = RecordReader(lock)
    nodes = NodeReader(lock)
  }

  /// Makes a snapshot that holds the read lock for as long as it lives. An older format is read from an upgraded copy.
  convenience init(readingAllOf file: OpenFile) throws {
    let isCurrent = try Schema().version(of: file.connection) == Schema.currentVersion
    try self.init(isCurrent ? file : Schema().upgradedCopy(of: file.connection))
    try connection.execute("BEGIN")
    try reload()
  }

  var file: OpenFile { lock.file }

  /// Asking for the connection takes the read lock, if the snapshot began without it.
  package var connection: Connection {
    get throws { try lock.connection() }
  }

  var packed: StoredTree { StoredTree(table: .packed, nodes: nodes) }
  var recent: StoredTree { StoredTree(table: .recent, nodes: nodes) }
  var covered: StoredTree { StoredTree(table: .covered, nodes: nodes) }
  var grouped: StoredTree { StoredTree(table: .grouped, nodes: nodes) }

  var textIndex: TextIndex { TextIndex(snapshot: self) }
  package var articles: ArticleTable { ArticleTable(snapshot: self) }
  package var otherNames: OtherNameTable { OtherNameTable(snapshot: self) }
  package var introductions: IntroductionTable { IntroductionTable(snapshot: self) }
  package var pictures: PictureTable { PictureTable(snapshot: self) }
  package var coverage: CoverageTable { CoverageTable(snapshot: self) }
  package var locations: LocationTable { LocationTable(snapshot: self) }
  package var saved: SavedTable { SavedTable(snapshot: self) }
  var lists: ListTable { ListTable(snapshot: self) }
  package var ledger: IngestLedger { IngestLedger(snapshot: self) }

  /// Finds a wiki by its name, or by another code of its Wikipedia, as `nb` is of `no`.
  package func wiki(named name: String) -> StoredWiki? {
    wikis.first { $0.wiki.name == name } ?? wikis.first { $0.wiki.isWikipedia(alsoCalled: name) }
  }

  package func stored(_ name: String) throws -> StoredWiki {
    guard let wiki = wiki(named: name) else { throw PlacesError(.notFound, "there is no wiki named '\(name)'") }
    return wiki
  }

  /// The article with a row id that an index has given.
  package func article(id: Int) throws -> Article {
    guard let article = try records.article(inRow: id) else { throw PlacesError.missingArticle(id) }
    return article
  }

  /// Runs the body on one state of the file, or throws ``ReadLock/StaleSnapshot``.
  ///
  /// `modification` is what the file's path last showed. If the snapshot `mayPostponeLock`, and neither that nor the
  /// file's header shows a change since the cache was made, the body starts without the lock.
  @inline(__always)
  func use<Result>(
    sharing latest: LatestCache, modification: FileModification?, mayPostponeLock: Bool,
    _ body: (Snapshot) throws -> Result
  ) throws -> Result {
    defer { end(sharing: latest) }
    try begin(sharing: latest, modification: modification, mayPostponeLock: mayPostponeLock)
    let result: Result
    do {
      result = try body(self)
    } catch {
      try checkNotOverwritten(sharing: latest)
      throw error
    }
    try checkNotOverwritten(sharing: latest)
    return result
  }

  /// Runs one search after another, and between them lets go of the nodes that the cache had no space for.
  func forEach<Question>(of questions: [Question], _ search: (Question) throws -> Void) rethrows {
    for question in questions {
      try search(question)
      nodes.releaseRefused()
    }
  }

  /// For a caller that will read nothing more through this snapshot.
  func releaseLock() { lock.release() }

  func forgetDecodedRows() {
    decoded = DecodedRows()
    nodes.forgetCoverage()
  }

  /// Reads the file's state again and forgets what was read before. This is for a connection in a transaction of its
  /// own, which sees its own changes and so must share nothing.
  func reload() throws { adopt(FileCache(of: try FileState(of: file.connection, stamp: nil), budget: 0)) }

  private func begin(sharing latest: LatestCache, modification: FileModification?, mayPostponeLock: Bool) throws {
    if mayPostponeLock, let cache = latest.current, let stamp = cache.state.stamp,
      stamp == lock.stamp(withModification: modification)
    {
      lock.postpone(expecting: stamp)
      return adopt(cache)
    }
    let stamp = try lock.take()
    if stamp.logVersion != nil, ownLatest == nil { ownLatest = LatestCache(budget: latest.budgetOfOneSnapshot) }
    let holder = stamp.logVersion == nil ? latest : ownLatest ?? latest
    adopt(try holder.cache(for: stamp, of: file.connection))
  }

  /// What was read from a file that was being overwritten may be of either file, so the cache goes too.
  private func checkNotOverwritten(sharing latest: LatestCache) throws {
    guard lock.wasOverwritten(since: state?.stamp) else { return }
    latest.clear()
    throw ReadLock.StaleSnapshot()
  }

  private func end(sharing latest: LatestCache) {
    let hasReadFile = lock.isHeld
    lock.release()
    // An idle snapshot must not keep a cache alive that the others have dropped.
    let used = exchange(&cache, with: nil)
    nodes.use(nil)
    records.use(nil)
    guard hasReadFile, let used else { return }
    if used.entries.needsTrimming { (used.state.stamp?.logVersion == nil ? latest : ownLatest)?.trim(used) }
    drawnAreas.trim()
  }

  private func adopt(_ cache: FileCache) {
    self.cache = cache
    nodes.use(cache.entries)
    records.use(cache)
    guard state !== cache.state else { return }
    state = cache.state
    // A copy, since threads would contend for the count of references to one array.
    wikis = cache.state.wikis.map(\.self)
    forgetDecodedRows()
  }
}

/// Rows of the small tables that queries ask for again and again.
struct DecodedRows {
  /// The numbers of the groups' roots, by the groups' names.
  var groupRoots: [String: Int32]?
  /// What is on some lists, by their names.
  var listed: [Set<String>: ListedArticles] = [:]
  var sparedIDs: Set<Int>?
  var patches = PatchCache()
  var rankStretches: RankStretches?
  var subtreeSizes: [StoredTree.Table: SubtreeSizes] = [:]
}

/// The rows of one table, or of a few that belong together, as a snapshot sees them.
protocol SnapshotTable {
  var snapshot: Snapshot { get }
}

extension SnapshotTable {
  var connection: Connection {
    get throws { try snapshot.connection }
  }

  var wikis: [StoredWiki] { snapshot.wikis }
}

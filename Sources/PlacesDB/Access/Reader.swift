/// A connection with what it has decoded of the file. All of that is dropped when anyone commits.
package final class Reader {
  private static let greatestMapBytes = 0x7fff_0000

  package let connection: Connection
  let file: OpenFile
  // Read for every row, where the checks of overlapping access would cost as much as a column.
  @exclusivity(unchecked) package private(set) var wikis: [StoredWiki] = []
  /// An older file lacks the tables of later formats.
  private(set) var formatVersion = 0
  let packed: NodeCache
  let recent: NodeCache
  let covered: NodeCache
  let grouped: NodeCache
  /// The numbers of the roots in `grouped` that have been asked for.
  var groupRoots: [ArticleGroup: Int32] = [:]
  var patches = PatchCache()
  let drawnAreas = DrawnAreaCache()
  private let dataVersion: Statement
  private let cursor: ArticleCursor
  @exclusivity(unchecked) private var isInSnapshot = false
  private var cachedVersion: Int?

  init(_ file: OpenFile, usesMemoryMap: Bool) throws {
    self.file = file
    connection = file.connection
    // Mapped pages belong to the system's file cache, so they cost neither a copy nor private memory.
    try connection.execute("PRAGMA mmap_size = \(usesMemoryMap ? Self.greatestMapBytes : 0)")
    dataVersion = try connection.prepare("PRAGMA data_version")
    cursor = ArticleCursor(connection)
    packed = NodeCache(table: "packed_index", in: connection, hasRankedPoints: true)
    recent = NodeCache(table: "recent_index", in: connection, hasRankedPoints: false)
    covered = NodeCache(table: "coverage_index", in: connection, hasRankedPoints: false)
    grouped = NodeCache(table: "placesdb_group", in: connection, hasRankedPoints: true)
  }

  var articleColumns: String { ArticleColumns.read(format: formatVersion) }

  /// Runs the body on one unchanging state of the file.
  @inline(__always)
  func snapshot<Result>(_ body: (Reader) throws -> Result) throws -> Result {
    isInSnapshot = true
    defer {
      cursor.close()
      dataVersion.reset()
      isInSnapshot = false
    }
    // A statement that stands on a row holds the read lock, for less than BEGIN and COMMIT cost.
    let version = try dataVersion.step()?.int(0)
    if version != cachedVersion {
      try reload()
      cachedVersion = version
    }
    return try body(self)
  }

  /// A connection's own changes do not move its data version, so a writer calls this itself.
  func reload() throws {
    for cache in [packed, recent, covered, grouped] { cache.trim(toBytes: 0) }
    groupRoots = [:]
    patches = PatchCache()
    // A later release may have upgraded the file since it was opened.
    let version = try Schema().version(of: connection)
    if version != formatVersion { try cursor.select(ArticleColumns.read(format: version)) }
    formatVersion = version
    wikis = try StoredWiki.all(in: connection, format: version)
  }

  package var cachedByteCount: Int { packed.byteCount + grouped.byteCount + recent.byteCount + covered.byteCount }

  func trimCaches(toBytes budget: Int) {
    // These two share their room, and the larger makes way.
    let share = budget / 8 * 6
    packed.trim(toBytes: share - min(grouped.byteCount, share / 2))
    grouped.trim(toBytes: share - packed.byteCount)
    recent.trim(toBytes: budget / 8)
    covered.trim(toBytes: budget / 8)
    drawnAreas.trim()
  }

  /// Also by another code of its Wikipedia, as `nb` is of `no`.
  package func wiki(named name: String) -> StoredWiki? {
    wikis.first { $0.wiki.name == name } ?? wikis.first { $0.wiki.isWikipedia(alsoCalled: name) }
  }

  package func stored(_ name: String) throws -> StoredWiki {
    guard let wiki = wiki(named: name) else { throw PlacesError(.notFound, "there is no wiki named '\(name)'") }
    return wiki
  }

  package func article(id: Int) throws -> Article {
    defer { if !isInSnapshot { cursor.close() } }
    guard let row = try cursor.row(id: id), row.int(0) == id else {
      throw PlacesError.damaged("an index names article \(id), which is missing")
    }
    return try ArticleColumns.article(row, id: id, wikis: wikis)
  }
}

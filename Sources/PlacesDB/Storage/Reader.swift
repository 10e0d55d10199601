/// A connection with what it has decoded of the file. All of that is dropped when anyone commits.
package final class Reader {
  package let connection: Connection
  package private(set) var wikis: [StoredWiki] = []
  let packed: NodeCache
  let recent: NodeCache
  let covered: NodeCache
  var patches = PatchCache()
  private let dataVersion: Statement
  private let cursor: ArticleCursor
  private var isInSnapshot = false
  private var cachedVersion: Int?

  init(_ connection: Connection) throws {
    self.connection = connection
    // Mapped pages belong to the system's file cache, so they cost neither a copy nor private memory.
    try connection.execute("PRAGMA mmap_size = 2147418112")
    dataVersion = try connection.prepare("PRAGMA data_version")
    cursor = try ArticleCursor(connection)
    packed = NodeCache(table: "packed_index", in: connection, hasRankedPoints: true)
    recent = NodeCache(table: "recent_index", in: connection, hasRankedPoints: false)
    covered = NodeCache(table: "coverage_index", in: connection, hasRankedPoints: false)
  }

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
    for cache in [packed, recent, covered] { cache.trim(toBytes: 0) }
    patches = PatchCache()
    wikis = try StoredWiki.all(in: connection)
  }

  package var cachedByteCount: Int { packed.byteCount + recent.byteCount + covered.byteCount }

  func trimCaches(toBytes budget: Int) {
    packed.trim(toBytes: budget / 8 * 6)
    recent.trim(toBytes: budget / 8)
    covered.trim(toBytes: budget / 8)
  }

  package func wiki(named name: String) -> StoredWiki? { wikis.first { $0.wiki.name == name } }

  package func stored(_ name: String) throws -> StoredWiki {
    guard let wiki = wiki(named: name) else { throw PlacesError(.notFound, "there is no wiki named '\(name)'") }
    return wiki
  }

  package func article(id: Int) throws -> Article {
    defer { if !isInSnapshot { cursor.close() } }
    guard let row = try cursor.row(id: id), row.int(0) == id else {
      throw PlacesError.damaged("an index names article \(id), which is missing")
    }
    return try ArticleColumns.article(row, wikis: wikis)
  }

  /// `condition` is the library's own SQL; anything from outside goes in `arguments`.
  func articles(where condition: String, _ arguments: any SQLValue...) throws -> [Article] {
    var articles: [Article] = []
    try connection.prepare("SELECT \(ArticleColumns.read) FROM article WHERE \(condition)", arguments).forEachRow {
      articles.append(try ArticleColumns.article($0, wikis: wikis))
    }
    return articles
  }

  package func article(pageID: Int, in wiki: StoredWiki) throws -> Article? {
    try articles(where: "page_id = ? AND wiki = ?", pageID, wiki.id).first
  }

  /// The articles whose titles have the same letters, whatever their case, accents and punctuation.
  func articles(titledLike title: String) throws -> [Article] {
    let letters = FoldedText(title).scalars
    return try articles(where: "title_key = ?", FoldedText.key(of: title))
      .filter { FoldedText($0.title).scalars == letters && (!letters.isEmpty || $0.title == title) }
  }
}

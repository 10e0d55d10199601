/// Replaces the article table with a merger of itself and any number of new records, and builds its indexes anew.
///
/// Records wait in a temporary table, so memory holds only their keys and readers are not held up until `finish`.
package final class ArticleRewrite {
  /// What becomes of a stored article.
  package enum Decision {
    /// It stays, and a new record of it is discarded.
    case keep
    case drop
    /// This takes its place, and that of the new record.
    case replace(ArticleRecord)
    /// It is another subject than the new record: both stay, and it loses its page id.
    case separate
  }

  /// Given a stored article, and the new record of the same article if there is one.
  package typealias Decider = (_ stored: Article, _ incoming: ArticleRecord?) throws -> Decision

  private struct Keys {
    var byPageID = IntMap()
    var byTitle: [String: Int] = [:]
  }

  private let writer: Writer
  private let connection: Connection
  private let insert: Statement
  private let indexesText: Bool
  private var keys: [Int: Keys] = [:]
  private var lastRow = 0
  private var rules = KindRules()

  /// The text index can be left for the caller to rebuild, so that a benchmark can time the two apart.
  package init(_ writer: Writer, indexingText: Bool = true) throws {
    indexesText = indexingText
    self.writer = writer
    connection = writer.connection
    try connection.execute("CREATE TEMP TABLE staged (id INTEGER PRIMARY KEY, \(ArticleColumns.values))")
    insert = try connection.prepare("INSERT OR REPLACE INTO staged VALUES (\(ArticleColumns.placeholders))")
  }

  /// Says whether the record is the first of its article. A later one takes the earlier one's place.
  @discardableResult
  package func add(_ record: ArticleRecord, to wiki: StoredWiki) throws -> Bool {
    let earlier = row(of: record, wiki: wiki.id)
    let row = try stage(record, wiki: wiki, at: earlier)
    if let pageID = record.pageID {
      keys[wiki.id, default: Keys()].byPageID.set(row, for: pageID)
    } else {
      keys[wiki.id, default: Keys()].byTitle[record.title] = row
    }
    return earlier == nil
  }

  package func finish(deciding decide: Decider) throws {
    try mergeStoredArticles(decide)
    keys = [:]
    try dropTitleOnlyTwins()
    try StoredKinds.copyFromTwins(in: "staged", among: writer.reader.wikis, connection: connection)
    try StoredKinds.noteRules(in: connection)

    // The user may have added to these, so they are made again from the file's own SQL. Packing must fire no trigger.
    let attached = try SchemaObject.all(in: connection).filter { $0.table.lowercased() == "article" }
    // A savepoint makes the R*Trees let go of their open nodes, which would bar dropping anything.
    try connection.execute("SAVEPOINT rewrite; RELEASE rewrite")
    for object in attached { try object.drop(in: connection) }
    try connection.execute("DELETE FROM article")
    let ranges = try writer.reader.wikis.map(copyInRankOrder)
    try connection.execute("DROP TABLE staged")
    for object in attached { try object.create(in: connection) }
    try PackedIndexWriter.write(ranges, in: connection)
    try GroupIndexWriter.write(ranges, in: connection)
    for index in TextIndex.all(in: connection) where indexesText { try index.rebuild() }
    writer.hasChangedArticles = true
    try writer.reader.reload()
  }

  private func row(of record: ArticleRecord, wiki: Int) -> Int? {
    guard let pageID = record.pageID else { return keys[wiki]?.byTitle[record.title] }
    return keys[wiki]?.byPageID[pageID]
  }

  private func stage(_ record: ArticleRecord, wiki: StoredWiki, at row: Int?) throws -> Int {
    if row == nil { lastRow += 1 }
    guard lastRow < ArticleColumns.firstRecentID else {
      throw PlacesError(.limitExceeded, "a database holds at most \(ArticleColumns.firstRecentID.grouped) articles")
    }
    if lastRow & 0xffff == 0 { try checkCancellation() }
    ArticleColumns.bind(record, kind: rules.kind(of: record, in: wiki), id: row ?? lastRow, wiki: wiki.id, to: insert)
    try insert.run()
    return row ?? lastRow
  }

  private func mergeStoredArticles(_ decide: Decider) throws {
    let staged = try connection.prepare("SELECT \(ArticleColumns.read) FROM staged WHERE id = ?")
    func merge(_ stored: SQLRow) throws {
      let old = try ArticleColumns.article(stored, wikis: writer.reader.wikis)
      // A record without a page id meets the first stored article of its title, and so one without a page id first.
      let row =
        old.pageID.flatMap { keys[old.storedWiki.id]?.byPageID[$0] }
        ?? keys[old.storedWiki.id]?.byTitle.removeValue(forKey: old.title)
      staged.bind(row, at: 1)
      switch try decide(old, row == nil ? nil : staged.firstRow { try ArticleColumns.article($0, wikis: writer.reader.wikis).record }) {
      case .keep: _ = try stage(old.record, wiki: old.storedWiki, at: row)
      case .replace(let record): _ = try stage(record, wiki: old.storedWiki, at: row)
      case .drop: break
      case .separate:
        try writer.releaseSavedPageID(of: old)
        var record = old.record
        record.pageID = nil
        _ = try stage(record, wiki: old.storedWiki, at: nil)
      }
    }
    let hasTitleOnlyRecords = keys.values.contains { !$0.byTitle.isEmpty }
    for condition in hasTitleOnlyRecords ? ["page_id IS NULL", "+page_id NOT NULL"] : ["1"] {
      try connection.prepare("SELECT \(ArticleColumns.read) FROM article WHERE \(condition)").forEachRow(merge)
    }
  }

  /// An article known only by its title gives way to the same one nearby with a page id.
  private func dropTitleOnlyTwins() throws {
    guard try connection.integer("SELECT 1 FROM staged WHERE page_id IS NULL") != nil else { return }
    let twins = try connection.rows(
      """
      SELECT own.id, own.lat, own.lon, page.lat, page.lon FROM staged page JOIN staged own USING (wiki, title)
      WHERE own.page_id IS NULL AND page.page_id NOT NULL
      """
    ) { row in try row.coordinate(1).isAboutWhere(row.coordinate(3)) ? row.int(0) : nil }
    for case let id? in twins { try connection.run("DELETE FROM staged WHERE id = ?", id) }
  }

  /// The order is that of `Article.outranks`. Text sorts after every number, so a missing page id comes last.
  private func copyInRankOrder(_ wiki: StoredWiki) throws -> Range<Int> {
    func nextID() throws -> Int { try connection.integer("SELECT max(id) + 1 FROM article") ?? 1 }
    let first = try nextID()
    let columns = ArticleColumns.values
    try connection.run(
      """
      INSERT INTO article (\(columns)) SELECT \(columns) FROM staged WHERE wiki = ?
      ORDER BY score DESC, coalesce(languages, 0) DESC, coalesce(length, 0) DESC, coalesce(page_id, ''), title
      """, wiki.id)
    let end = try nextID()
    try connection.run("UPDATE wiki SET first_packed = ?, last_packed = ? WHERE id = ?", first, end - 1, wiki.id)
    return first..<end
  }
}

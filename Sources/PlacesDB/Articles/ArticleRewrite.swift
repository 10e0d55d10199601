/// Replaces the article table with a merger of itself and any number of new records, and builds its indexes anew.
///
/// Records wait in a temporary file, so memory holds only their keys, and readers are not held up until `finish`.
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

    /// Returns the number that it replaces.
    mutating func file(_ number: Int, under record: ArticleRecord) -> Int? {
      guard let pageID = record.pageID else { return byTitle.updateValue(number, forKey: record.title) }
      defer { byPageID.set(number, for: pageID) }
      return byPageID[pageID]
    }
  }

  private let writer: Writer
  private let connection: Connection
  private let indexesText: Bool
  private let staged = StagedArticles()
  /// The numbers of the new records, for each wiki.
  private var keys: [Int: Keys] = [:]

  /// The text index can be left for the caller to rebuild, so that a benchmark can time the two apart.
  package init(_ writer: Writer, indexingText: Bool = true) {
    indexesText = indexingText
    self.writer = writer
    connection = writer.connection
  }

  /// Says whether the record is the first of its article. A later one takes the earlier one's place.
  @discardableResult
  package func add(_ record: ArticleRecord, to wiki: StoredWiki) throws -> Bool {
    let number = try staged.add(record, to: wiki)
    let earlier = keys[wiki.id, default: Keys()].file(number, under: record)
    earlier.map(staged.remove)
    return earlier == nil
  }

  package func finish(deciding decide: Decider) throws {
    try mergeStoredArticles(decide)
    keys = [:]
    let wikis = writer.reader.wikis
    let articles = try RankedArticles(staged, wikis: wikis)
    var textIndexes = indexesText ? TextIndexBuild(startingWith: articles) : nil
    try replaceRows(with: articles)
    try StoredKinds.noteRules(in: connection)

    let points = try wikis.map { wiki in
      let ids = articles.ids(of: wiki)
      try connection.run(
        "UPDATE wiki SET first_packed = ?, last_packed = ? WHERE id = ?", ids.lowerBound, ids.upperBound - 1, wiki.id)
      var points = WikiPoints()
      try articles.forEach(in: ids) { id, article in
        points.add(RankedPoint(id: id, article.view.head.coordinate), kind: article.kind, type: article.view[.type])
      }
      return points
    }
    try PackedIndexWriter.write(points.map(\.all), in: connection)
    try GroupIndexWriter.write(points, in: connection)
    try textIndexes?.finish(in: connection)
    writer.hasChangedArticles = true
    try writer.reader.reload()
  }

  private func mergeStoredArticles(_ decide: Decider) throws {
    func merge(_ stored: SQLRow) throws {
      let old = try ArticleColumns.article(stored, wikis: writer.reader.wikis)
      let wiki = old.storedWiki
      // A record without a page id meets the first stored article of its title, and so one without a page id first.
      let number =
        old.pageID.flatMap { keys[wiki.id]?.byPageID[$0] } ?? keys[wiki.id]?.byTitle.removeValue(forKey: old.title)
      switch try decide(old, number.flatMap(staged.record)) {
      case .keep:
        number.map(staged.remove)
        _ = try staged.add(old.record, to: wiki)
      case .replace(let record):
        number.map(staged.remove)
        _ = try staged.add(record, to: wiki)
      case .drop: break
      case .separate:
        try writer.releaseSavedPageID(of: old)
        var record = old.record
        record.pageID = nil
        _ = try staged.add(record, to: wiki)
      }
    }
    let hasTitleOnlyRecords = keys.values.contains { !$0.byTitle.isEmpty }
    for condition in hasTitleOnlyRecords ? ["page_id IS NULL", "+page_id NOT NULL"] : ["1"] {
      try connection.prepare("SELECT \(ArticleColumns.read) FROM article WHERE \(condition)").forEachRow(merge)
    }
  }

  private func replaceRows(with articles: RankedArticles) throws {
    // The user may have added to these, so they are made again from the file's own SQL. Packing must fire no trigger.
    let attached = try SchemaObject.all(in: connection).filter { $0.table.lowercased() == "article" }
    // A savepoint makes the R*Trees let go of their open nodes, which would bar dropping anything.
    try connection.execute("SAVEPOINT rewrite; RELEASE rewrite")
    for object in attached { try object.drop(in: connection) }
    try connection.execute("DELETE FROM article")
    var ids = articles.ids
    // Starting a statement costs as much as a row. OR FAIL spares it a journal of its own.
    for rowCount in [32, 1] {
      let rows = Array(repeating: "(\(ArticleColumns.placeholders))", count: rowCount).joined(separator: ", ")
      let insert = try connection.prepare("INSERT OR FAIL INTO article (id, \(ArticleColumns.values)) VALUES \(rows)")
      let batched = ids.dropLast(ids.count % rowCount)
      try articles.forEach(in: batched) { id, article in
        let row = (id - batched.lowerBound) % rowCount
        ArticleColumns.bind(article, id: id, to: insert, asRow: row)
        if row == rowCount - 1 { try insert.run() }
      }
      ids = ids.dropFirst(batched.count)
    }
    for object in attached { try object.create(in: connection) }
  }
}

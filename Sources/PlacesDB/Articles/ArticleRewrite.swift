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
  }

  /// Given a stored article, and the new record of the same place if there is one.
  package typealias Decider = (_ stored: Article, _ incoming: ArticleRecord?) throws -> Decision

  package private(set) var separations = Separations()
  private let writer: Writer
  private let connection: Connection
  private let indexesText: Bool
  private let staged = StagedArticles()
  /// The numbers of the new records, for each wiki.
  private var keys: [Int: IncomingKeys] = [:]

  /// The text index can be left for the caller to rebuild, so that a benchmark can time the two apart.
  package init(_ writer: Writer, indexingText: Bool = true) {
    indexesText = indexingText
    self.writer = writer
    connection = writer.connection
  }

  /// Says whether the record is the first of its place. A later one replaces the earlier one.
  @discardableResult
  package func add(_ record: ArticleRecord, to wiki: StoredWiki) throws -> Bool {
    var record = record
    let replaced = try keys[wiki.id, default: IncomingKeys()]
      .file(&record, as: staged.count, noting: &separations, earlier: staged.record)
    try staged.add(record, to: wiki)
    replaced.map(staged.remove)
    return replaced == nil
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
    var merge = RewriteMerge(staged, keys: keys, separations: separations, writer: writer)
    try merge.run(deciding: decide)
    separations = merge.separations
  }

  private func replaceRows(with articles: RankedArticles) throws {
    // The user may have added to these, so they are made again from the file's own SQL. Packing must fire no trigger.
    let attached = try SchemaObject.all(in: connection).filter { $0.table.lowercased() == "article" }
    // A savepoint makes the R*Trees let go of their open nodes, which would bar dropping anything.
    try connection.execute("SAVEPOINT rewrite; RELEASE rewrite")
    for object in attached { try object.drop(in: connection) }
    try writer.addedColumns?.setAside(rowIDs: 0...Int.max)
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
    if let addedColumns = writer.addedColumns {
      try articles.forEach(in: articles.ids) { id, article in
        if let formerID = article.formerID { try addedColumns.restore(from: formerID, to: id) }
      }
    }
    for object in attached { try object.create(in: connection) }
  }
}

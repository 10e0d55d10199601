/// Replaces the article table with a merger of itself and any number of new records, and builds its indexes anew.
///
/// Records wait in a temporary file, so memory holds only their keys, and readers are not held up until `finish`.
package final class ArticleRewrite {
  /// What becomes of a stored article.
  package enum Decision {
    /// The stored article stays, and a new record of it is discarded.
    case keep
    case drop
    /// The given record takes the place of both the stored article and the new record.
    case replace(ArticleRecord)
  }

  /// Decides on a stored article, given the new record of the same place if there is one.
  package typealias Decider = (_ stored: Article, _ incoming: ArticleRecord?) throws -> Decision

  package private(set) var separations = Separations()
  private let writer: Writer
  private let connection: Connection
  private let staged = StagedArticles()
  /// The numbers of the new records, for each wiki.
  private var keys: [Int: IncomingKeys] = [:]

  package init(_ writer: Writer) {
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
    let wikis = writer.snapshot.wikis
    let articles = try PackedArticles(ranking: staged, wikis: wikis)
    let indexes = IndexBuild(startingWith: articles)
    try replaceRows(with: articles)
    try StoredKinds.noteRules(in: connection)
    for wiki in wikis {
      let places = articles.places(of: wiki)
      try connection.run(
        "UPDATE wiki SET first_packed = ?, last_packed = ? WHERE id = ?", places.lowerBound + 1, places.upperBound,
        wiki.id)
    }
    try indexes.finish(for: wikis, in: connection)
    writer.note(.articles)
    try writer.snapshot.reload()
  }

  private func mergeStoredArticles(_ decide: Decider) throws {
    var merge = RewriteMerge(staged, keys: keys, separations: separations, writer: writer)
    try merge.run(deciding: decide)
    separations = merge.separations
  }

  private func replaceRows(with articles: PackedArticles) throws {
    // The user may have added to these, so they are made again from the file's own SQL. Packing must fire no trigger.
    let attached = try SchemaObject.all(in: connection).filter { $0.table.lowercased() == "article" }
    // A savepoint makes the R*Trees let go of their open nodes, which would bar dropping anything.
    try connection.execute("SAVEPOINT rewrite; RELEASE rewrite")
    for object in attached { try object.drop(in: connection) }
    try writer.addedColumns?.setAside(rowIDs: 0...Int.max)
    try connection.execute("DELETE FROM article")
    var places = 0..<articles.count
    // Starting a statement costs as much as a row. OR FAIL spares it a journal of its own.
    for rowCount in [32, 1] {
      let rows = Array(repeating: "(\(ArticleColumns.placeholders))", count: rowCount).joined(separator: ", ")
      let insert = try connection.prepare("INSERT OR FAIL INTO article (\(ArticleColumns.written)) VALUES \(rows)")
      let batched = places.dropLast(places.count % rowCount)
      var row = 0
      try articles.forEachArticle(at: batched) { article in
        ArticleColumns.bind(article, to: insert, asRow: row)
        row = (row + 1) % rowCount
        if row == 0 { try insert.run() }
      }
      places = places.dropFirst(batched.count)
    }
    if let addedColumns = writer.addedColumns {
      try articles.forEachArticle { article in
        if article.formerID > 0 { try addedColumns.restore(from: Int(article.formerID), to: Int(article.id)) }
      }
    }
    for object in attached { try object.create(in: connection) }
  }
}

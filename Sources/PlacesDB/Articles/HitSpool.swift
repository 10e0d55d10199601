/// Results in a temporary database of their own, which SQLite keeps on disk, sorts there, and removes when it closes.
///
/// The rows are copies, so the real file's lock is free again before anyone reads them.
final class HitSpool {
  private static let extraColumns = "distance, distance_along, sort_key, is_saved"

  private(set) var count = 0
  private(set) var wikis: [StoredWiki] = []
  private let connection: Connection
  private let insert: Statement

  init() throws {
    connection = try Connection(path: "", creating: true)
    try connection.execute(
      """
      PRAGMA journal_mode = OFF; PRAGMA cache_size = -2000;
      CREATE TABLE hit (id, \(ArticleColumns.values), \(Self.extraColumns));
      BEGIN
      """)
    insert = try connection.prepare("INSERT INTO hit VALUES (\(ArticleColumns.placeholders), ?, ?, ?, ?)")
  }

  func append(_ hit: ArticleHit) throws {
    let article = hit.article
    if !wikis.contains(where: { $0 === article.storedWiki }) { wikis.append(article.storedWiki) }
    ArticleColumns.bind(article.record, kind: article.kind, id: article.rowID, wiki: article.storedWiki.id, to: insert)
    insert.bind(hit.distance?.meters, at: ArticleColumns.readCount + 2)
    insert.bind(hit.distanceAlong?.meters, at: ArticleColumns.readCount + 3)
    insert.bind(FoldedText(article.title).sortKey, at: ArticleColumns.readCount + 4)
    insert.bind(hit.isSaved, at: ArticleColumns.readCount + 5)
    try insert.run()
    count += 1
  }

  func forEach(in order: PlacesQuery.Order, _ body: (ArticleHit) throws -> Void) throws {
    let keys =
      switch order {
      case .title: "sort_key, rowid"
      case .route: "distance_along, rowid"
      default: "rowid"
      }
    let select = try connection.prepare(
      "SELECT \(ArticleColumns.read), distance, distance_along, is_saved FROM hit ORDER BY \(keys)")
    try select.forEachRow { row in
      let proximity = Proximity(
        distance: row.double(ArticleColumns.readCount).map(Distance.init(validMeters:)),
        distanceAlong: row.double(ArticleColumns.readCount + 1).map(Distance.init(validMeters:)))
      var hit = try ArticleHit(ArticleColumns.article(row, wikis: wikis), proximity)
      hit.isSaved = row.int(ArticleColumns.readCount + 2) == 1
      try body(hit)
    }
  }
}

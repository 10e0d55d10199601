/// Results in a temporary database of their own, which SQLite keeps on disk, sorts there, and removes when it closes.
///
/// The rows are copies, so the real file's lock is free again before anyone reads them.
final class HitSpool {
  private(set) var count = 0
  private(set) var wikis: [StoredWiki] = []

  private let connection: Connection
  private let insert: Statement
  private var hasSortKeys = false

  init() throws {
    connection = try Connection(path: "", creating: true)
    try connection.execute(
      """
      PRAGMA journal_mode = OFF; PRAGMA cache_size = -2000;
      CREATE TABLE hit (block, id, distance, distance_along, is_saved, sort_key);
      BEGIN
      """)
    insert = try connection.prepare("INSERT INTO hit VALUES (?, ?, ?, ?, ?, ?)")
  }

  /// Results are given back by the bytes of their sort keys, and otherwise in the order of adding.
  func append(_ hit: ArticleHit, sortKey: [UInt8]?) throws {
    let article = hit.article
    if !wikis.contains(where: { $0 === article.storedWiki }) { wikis.append(article.storedWiki) }
    insert.bind(article.detached.read { Array($0.bytes) }, at: 1)
    insert.bind(article.rowID, at: 2)
    insert.bind(hit.distance?.meters, at: 3)
    insert.bind(hit.distanceAlong?.meters, at: 4)
    insert.bind(hit.isSaved, at: 5)
    insert.bind(sortKey, at: 6)
    try insert.run()
    count += 1
    hasSortKeys = hasSortKeys || sortKey != nil
  }

  func forEach(_ body: (ArticleHit) throws -> Void) throws {
    try connection.prepare("SELECT * FROM hit ORDER BY \(hasSortKeys ? "sort_key, " : "")rowid").forEachRow { row in
      guard let block = row.bytes(0).flatMap({ RecordBlock.make($0, among: wikis) }) else {
        throw PlacesError(.storage, "cannot read the results back").at(file: connection.name)
      }
      let hit = ArticleHit(
        article: Article(alone: block, rowID: row.int(1) ?? 0),
        distance: row.double(2).map(Distance.init(validMeters:)),
        distanceAlong: row.double(3).map(Distance.init(validMeters:)), isSaved: row.int(4) == 1)
      try body(hit)
    }
  }
}

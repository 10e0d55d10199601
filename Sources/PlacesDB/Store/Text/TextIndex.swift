/// Finds articles by their ``TextTokens``: the packed ones in the ``PostingTable``, and the recent ones in FTS5.
///
/// The index may name an article that does not match, so the caller tests each.
struct TextIndex: SnapshotTable {
  /// A formula's ids in the cache, which files them under a hash of the formula.
  private final class CachedIDs: Sendable {
    let formula: TokenFormula
    let ids: IDSet

    init(formula: TokenFormula, ids: IDSet) {
      self.formula = formula
      self.ids = ids
    }
  }

  let snapshot: Snapshot

  static func recentTable(in connection: Connection) -> TokenTable {
    TokenTable(name: "text_index", connection: connection)
  }

  /// `nil` unless ``packedIDs(satisfying:)`` has read them before.
  func cachedPackedIDs(satisfying formula: TokenFormula) -> IDSet? {
    let cached = snapshot.cache?.entries.table.object(CachedIDs.self, for: Self.key(of: formula))
    return cached?.formula == formula ? cached?.ids : nil
  }

  func packedIDs(satisfying formula: TokenFormula) throws -> IDSet {
    if let cached = cachedPackedIDs(satisfying: formula) { return cached }
    let ids = try postings().ids(satisfying: formula)
    let entry = CachedIDs(formula: formula, ids: ids)
    snapshot.cache?.entries.insert(entry, for: Self.key(of: formula), byteCount: ids.byteCount + formula.byteCount)
    return ids
  }

  func recentIDs(satisfying formula: TokenFormula, limit: Int = .max) throws -> [Int] {
    guard snapshot.state?.ids.recentCount != 0 else { return [] }
    return try Self.recentTable(in: connection).ids(satisfying: formula, limit: limit)
  }

  /// The first articles in the order of their ids.
  func articles(satisfying formula: TokenFormula, limit: Int = .max) throws -> [Article] {
    var articles: [Article] = []
    for id in try postings().ids(satisfying: formula).ids {
      guard articles.count < limit else { return articles }
      if let article = try snapshot.records.article(inRow: id) { articles.append(article) }
    }
    return try articles + recentIDs(satisfying: formula, limit: limit - articles.count).map(snapshot.article(id:))
  }

  /// Whether both indexes hold just the tokens of the table's articles, besides those of removed packed ones.
  func agreesWithTable() throws -> Bool {
    var packed = TokenChecksum()
    var recent = TokenChecksum()
    var present = IDSet.Builder(below: packedIDEnd)
    var tokens = TextTokens()
    try snapshot.articles.forEachArticle { article, _ in
      article.read { tokens.replace(with: $0) }
      present.insert(article.rowID)
      if article.rowID < ArticleColumns.firstRecentID {
        packed.add(tokens: tokens.utf8, id: article.rowID)
      } else {
        recent.add(tokens: tokens.utf8, id: article.rowID)
      }
    }
    let presentIDs = present.finish()
    var posted = TokenChecksum()
    try postings().forEachPosting { token, id in if presentIDs.contains(id) { posted.add(token: token, id: id) } }
    return try posted == packed && Self.recentTable(in: connection).checksum() == recent
  }

  var packedIDEnd: Int { snapshot.state?.ids.packedEnd ?? 0 }

  private func postings() throws -> PostingTable { PostingTable(connection: try connection, idEnd: packedIDEnd) }

  private static func key(of formula: TokenFormula) -> CacheKey {
    CacheKey(kind: .idSet, number: Int32(truncatingIfNeeded: formula.hashValue))
  }
}

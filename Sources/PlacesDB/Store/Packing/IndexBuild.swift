/// Makes all that is derived from the packed articles: their trees, their blocks of records and their postings.
///
/// The postings are gathered on a second thread from the start, so the caller can write the rows meanwhile.
struct IndexBuild {
  private let articles: PackedArticles
  private let postings: Background<[PostingTable.Row]>

  init(startingWith articles: PackedArticles) {
    self.articles = articles
    postings = Background {
      var lists = PostingLists()
      var tokens = TextTokens()
      try articles.forEachArticle { article in
        tokens.replace(with: article.view)
        lists.add(tokens.utf8, id: Int(article.id))
      }
      return PostingTable.rows(of: lists.sorted())
    }
  }

  /// Derives everything from the `article` table again, and leaves its rows and their ids as they are.
  ///
  /// This is the one step that follows the migrations, and it also follows a change to the rules of kinds.
  static func rebuildAll(in connection: Connection) throws {
    let wikis = try StoredWiki.all(in: connection)
    try StoredKinds.rework(among: wikis, in: connection)
    let staged = StagedArticles()
    try connection.forEachArticle(ids: 1..<ArticleColumns.firstRecentID, among: wikis) { article, _ in
      guard article.storedWiki.packedIDs.contains(article.rowID) else {
        throw PlacesError.damaged("article \(article.rowID) lies outside its wiki's ids")
      }
      try staged.add(article.record, to: article.storedWiki, replacingRow: article.rowID)
    }
    try IndexBuild(startingWith: PackedArticles(keepingIDsOf: staged)).finish(for: wikis, in: connection)
    try connection.forEachArticle(ids: ArticleColumns.firstRecentID ..< .max, among: wikis) { article, _ in
      try RecentIndexes(connection).add([article])
    }
    try ChangeTokens.renew(.articles, in: connection)
  }

  /// Writes the indexes, and empties those of the recent articles.
  func finish(for wikis: [StoredWiki], in connection: Connection) throws {
    let points = try wikis.map { wiki in
      var points = WikiPoints()
      try articles.forEachArticle(at: articles.places(of: wiki)) { article in
        let point = RankedPoint(id: Int(article.id), article.view.coordinate)
        points.add(point, kind: article.kind, type: article.view[.type])
      }
      return points
    }
    let addresses = try PackedIndexWriter.write(articles, points: points.map(\.all), in: connection)
    try GroupIndexWriter.write(points, addresses: addresses, in: connection)
    try PostingTable(connection: connection, idEnd: articles.idEnd).replaceAll(with: postings.wait())
    try RecentIndexes(connection).removeAll()
  }
}

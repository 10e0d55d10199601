/// How an article lies in a row: the one place that knows the order of its columns.
enum ArticleColumns {
  /// Ids from here up belong to articles that changed since the last packing.
  static let firstRecentID = 1 << 30

  /// The columns that make an ``Article``.
  static let read = """
    id, wiki, page_id, title, lat, lon, description, type, dim, links, popularity, languages, length, wikidata, \
    placesdb_thumbnail, image, fetched_at, kind, kind_source, placesdb_personal
    """
  /// The columns that an insert fills: those of `read`, and the two that are derived from them.
  static let written = read + ", title_key, score"
  static let titleKeyColumn: Int32 = 20

  private static let writtenCount: Int32 = 22
  static let placeholders = Array(repeating: "?", count: Int(writtenCount)).joined(separator: ", ")
  static var names: [String] { written.split(separator: ", ").map(String.init) }

  static func article(_ row: SQLRow, wikis: [StoredWiki]) throws -> Article {
    Article(alone: try block(row, wikis: wikis), rowID: row.int(0) ?? 0)
  }

  /// A block of the row's one record.
  static func block(_ row: SQLRow, wikis: [StoredWiki]) throws -> RecordBlock {
    let wikiID = row.int(1)
    guard let wiki = wikis.first(where: { $0.id == wikiID }) else {
      throw PlacesError.damaged("an article has no wiki")
    }
    let head = RecordHead(
      coordinate: try row.coordinate(4), kind: row.bytes(17).flatMap(ArticleKind.init(stored:)),
      kindSource: row.text(18).flatMap(GivenKind.Source.init), personalPart: row.text(19).flatMap(PersonalPart.init))
    let numbers = RecordNumbers(
      pageID: row.int(2), wikidata: row.int(13), dim: row.int(8), links: row.int(9), languages: row.int(11),
      length: row.int(12), fetchedAt: row.timestamp(16), popularity: row.double(10))
    let texts = RecordTexts(
      title: row.bytes(3), description: row.bytes(6), type: row.bytes(7), image: row.bytes(15), thumbnail: row.bytes(14)
    )
    return RecordBlock.single(of: wiki) { $0.append(head, numbers, texts) }
  }

  /// Binds an article to an insert, which has the placeholders once for each of its rows.
  static func bind(_ article: StagedArticle, to statement: Statement, asRow row: Int = 0) {
    var parameter = Int32(row) * writtenCount
    @inline(__always) func next() -> Int32 {
      parameter += 1
      return parameter
    }
    let view = article.view
    let position = view.coordinate
    let numbers = view.numbers
    statement.bind(article.id, at: next())
    statement.bind(article.wikiID, at: next())
    statement.bind(numbers.pageID, at: next())
    statement.bind(utf8: view.bytes(of: .title), at: next())
    statement.bind(position.latitude, at: next())
    statement.bind(position.longitude, at: next())
    statement.bind(utf8: view.bytes(of: .description), at: next())
    statement.bind(utf8: view.bytes(of: .type), at: next())
    statement.bind(numbers.dim, at: next())
    statement.bind(numbers.links, at: next())
    statement.bind(numbers.popularity, at: next())
    statement.bind(numbers.languages, at: next())
    statement.bind(numbers.length, at: next())
    statement.bind(numbers.wikidata, at: next())
    statement.bind(utf8: view.bytes(of: .thumbnail), at: next())
    statement.bind(utf8: view.bytes(of: .image), at: next())
    statement.bind(numbers.fetchedAt, at: next())
    statement.bind(article.kind?.rawValue, at: next())
    statement.bind(article.kindSource?.rawValue, at: next())
    statement.bind(view.personalPart?.rawValue, at: next())
    statement.bind(article.titleKey, at: next())
    statement.bind(numbers.score, at: next())
  }
}

extension Connection {
  /// The articles in the order of the table, each with its row, whose columns are ``ArticleColumns/written``.
  func forEachArticle(ids: Range<Int>, among wikis: [StoredWiki], _ body: (Article, SQLRow) throws -> Void) throws {
    try prepare(
      "SELECT \(ArticleColumns.written) FROM article WHERE id >= ? AND id < ? ORDER BY id",
      [ids.lowerBound, ids.upperBound]
    ).forEachRow { try body(ArticleColumns.article($0, wikis: wikis), $0) }
  }
}

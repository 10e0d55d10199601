/// How an article lies in a row: the one place that knows the order of its columns.
package enum ArticleColumns {
  /// Ids from here up belong to articles that changed since the last packing.
  static let firstRecentID = 1 << 30

  package static let read = ofFormat1 + ", kind, kind_source"
  static let readCount: Int32 = 20
  private static let ofFormat1 = """
    id, wiki, page_id, title, lat, lon, description, type, dim, links, popularity, languages, length, wikidata, \
    thumbnail_url, image, fetched_at, score
    """
  /// All columns after the id.
  static let values = read.dropFirst("id, ".count) + ", title_key"
  static let placeholders = Array(repeating: "?", count: Int(readCount) + 1).joined(separator: ", ")

  static func read(format: Int) -> String { format >= 2 ? read : ofFormat1 + ", NULL, NULL" }

  /// The names in the table's own order, which has `title_key` before the kind.
  static func stored(format: Int) -> [String] {
    let names = ofFormat1 + ", title_key" + (format >= 2 ? ", kind, kind_source" : "")
    return names.utf8.split { ", ".utf8.contains($0) }.map { String(decoding: $0, as: UTF8.self) }
  }

  static let storedKindColumn: Int32 = 19

  /// The rank under which `recent_index` files a score.
  static func recentRank(of score: Double) -> Int32 { Int32(score * -1e8) }

  package static func article(_ row: SQLRow, wikis: [StoredWiki]) throws -> Article {
    Article(try compactRecord(row, id: row.int(0) ?? 0, wikis: wikis))
  }

  @inline(__always)
  static func compactRecord(
    _ row: some RowValues, id: Int, wikis: [StoredWiki], kindColumn: Int32 = 18, withHeadline: Bool = false
  ) throws -> CompactRecord {
    let wikiID = try row.int(1)
    guard let wiki = wikis.first(where: { $0.id == wikiID }), let score = try row.double(17), score >= 0, score <= 13
    else { throw PlacesError.damaged("an article has no wiki or no score") }
    let source = try row.bytes(kindColumn + 1).map { String(decoding: $0, as: UTF8.self) }
    let head = try RecordHead(
      rowID: id, coordinate: Coordinate(storedLatitude: row.double(4), longitude: row.double(5)), score: score,
      kind: row.bytes(kindColumn).flatMap(ArticleKind.init(stored:)), givenBy: source.flatMap(GivenKind.Source.init))
    let numbers = try RecordNumbers(
      pageID: row.int(2), wikidata: row.int(13), dim: row.int(8), links: row.int(9), languages: row.int(11),
      length: row.int(12), fetchedAt: row.int(16).map(Timestamp.init), popularity: row.double(10))
    let texts = try RecordEncoder.Texts(
      title: row.bytes(3), description: row.bytes(6), type: row.bytes(7), image: row.bytes(15), thumbnail: row.bytes(14)
    )
    return RecordEncoder.withEncoded(head, numbers, texts) {
      CompactRecord.make($0, of: wiki, withHeadline: withHeadline)
    }
  }

  static func bind(_ record: ArticleRecord, kind: ArticleKind?, id: Int, wiki: Int, to statement: Statement) {
    let source = record.givenKind?.source
    let head = RecordHead(rowID: id, coordinate: record.coordinate, score: record.score, kind: kind, givenBy: source)
    RecordEncoder.withEncoded(head, record) { bytes in
      guard let start = bytes.baseAddress else { return }
      let article = StagedArticle(
        view: RecordView(start: start), titleKey: Int32(FoldedText.key(of: record.title)),
        wikiID: Int32(clamping: wiki),
        kind: kind, kindSource: source)
      bind(article, id: id, to: statement, asRow: 0)
    }
  }

  /// For a statement that has the placeholders once for each of its rows.
  static func bind(_ article: StagedArticle, id: Int, to statement: Statement, asRow row: Int) {
    let start = Int32(row) * (readCount + 1)
    let view = article.view
    let head = view.head
    let numbers = view.numbers
    statement.bind(id, at: start + 1)
    statement.bind(article.wikiID, at: start + 2)
    statement.bind(numbers.pageID, at: start + 3)
    statement.bind(utf8: view.bytes(of: .title), at: start + 4)
    statement.bind(head.latitude, at: start + 5)
    statement.bind(head.longitude, at: start + 6)
    statement.bind(utf8: view.bytes(of: .description), at: start + 7)
    statement.bind(utf8: view.bytes(of: .type), at: start + 8)
    statement.bind(numbers.dim, at: start + 9)
    statement.bind(numbers.links, at: start + 10)
    statement.bind(numbers.popularity, at: start + 11)
    statement.bind(numbers.languages, at: start + 12)
    statement.bind(numbers.length, at: start + 13)
    statement.bind(numbers.wikidata, at: start + 14)
    statement.bind(view[.thumbnail], at: start + 15)
    statement.bind(utf8: view.bytes(of: .image), at: start + 16)
    statement.bind(numbers.fetchedAt, at: start + 17)
    statement.bind(head.score, at: start + 18)
    statement.bind(article.kind?.rawValue, at: start + 19)
    statement.bind(article.kindSource?.rawValue, at: start + 20)
    statement.bind(article.titleKey, at: start + 21)
  }
}

extension SQLRow {
  @inline(__always)
  func kind(_ column: Int32) -> ArticleKind? { bytes(column).flatMap(ArticleKind.init(stored:)) }
}

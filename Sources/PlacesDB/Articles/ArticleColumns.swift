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

  /// The rank under which `recent_index` files a score.
  static func recentRank(of score: Double) -> Int32 { Int32(score * -1e8) }

  package static func article(_ row: SQLRow, wikis: [StoredWiki]) throws -> Article {
    Article(try compactRecord(row, id: row.int(0) ?? 0, wikis: wikis))
  }

  @inline(__always)
  static func compactRecord(_ row: SQLRow, id: Int, wikis: [StoredWiki]) throws -> CompactRecord {
    let wikiID = row.int(1)
    guard let wiki = wikis.first(where: { $0.id == wikiID }), let score = row.double(17), score >= 0, score <= 13 else {
      throw PlacesError.damaged("an article has no wiki or no score")
    }
    let head = RecordHead(
      rowID: id, coordinate: try row.coordinate(4), score: score, kind: row.kind(18),
      givenBy: row.text(19).flatMap(GivenKind.Source.init))
    let numbers = RecordNumbers(
      pageID: row.int(2), wikidata: row.int(13), dim: row.int(8), links: row.int(9), languages: row.int(11),
      length: row.int(12), fetchedAt: row.timestamp(16), popularity: row.double(10))
    let texts = RecordEncoder.Texts(
      title: row.bytes(3), description: row.bytes(6), type: row.bytes(7), image: row.bytes(15), thumbnail: row.bytes(14))
    return RecordEncoder.withEncoded(head, numbers, texts) { CompactRecord.make($0, of: wiki) }
  }

  static func bind(_ record: ArticleRecord, kind: ArticleKind?, id: Int, wiki: Int, to statement: Statement) {
    statement.bind(id, at: 1)
    statement.bind(wiki, at: 2)
    statement.bind(record.pageID, at: 3)
    statement.bind(record.title, at: 4)
    statement.bind(record.coordinate.latitude, at: 5)
    statement.bind(record.coordinate.longitude, at: 6)
    statement.bind(record.description, at: 7)
    statement.bind(record.type, at: 8)
    statement.bind(record.dim, at: 9)
    statement.bind(record.links, at: 10)
    statement.bind(record.popularity, at: 11)
    statement.bind(record.languages, at: 12)
    statement.bind(record.length, at: 13)
    statement.bind(record.wikidata, at: 14)
    statement.bind(record.thumbnail, at: 15)
    statement.bind(record.image, at: 16)
    statement.bind(record.fetchedAt, at: 17)
    statement.bind(record.score, at: 18)
    statement.bind(kind?.rawValue, at: 19)
    statement.bind(record.givenKind?.source.rawValue, at: 20)
    statement.bind(FoldedText.key(of: record.title), at: 21)
  }
}

extension SQLRow {
  @inline(__always)
  func kind(_ column: Int32) -> ArticleKind? { bytes(column).flatMap(ArticleKind.init(stored:)) }
}

// Passes over the `article` table that build or check an index, each reading only the columns that it needs.

/// What the text index files of an article.
struct IndexedText {
  let title: String
  let description: String?
  let type: String?
  let position: Coordinate
}

extension IndexedText {
  init(_ record: ArticleRecord) {
    self.init(title: record.title, description: record.description, type: record.type, position: record.coordinate)
  }
}

extension Connection {
  func forEachGroupedArticle(ids: Range<Int>, _ body: (RankedPoint, ArticleKind?, _ type: String?) -> Void) throws {
    try prepare(
      "SELECT id, lat, lon, kind, type FROM article WHERE id >= ? AND id < ?", [ids.lowerBound, ids.upperBound]
    )
    .forEachRow { row in body(RankedPoint(id: row.int(0) ?? 0, try row.coordinate(1)), row.kind(3), row.text(4)) }
  }

  func forEachTitle(_ body: (_ id: Int, _ title: String) throws -> Void) throws {
    try prepare("SELECT id, title FROM article ORDER BY id").forEachRow { try body($0.int(0) ?? 0, $0.text(1) ?? "") }
  }

  func forEachIndexedText(_ body: (_ id: Int, IndexedText) throws -> Void) throws {
    try prepare("SELECT id, title, description, type, lat, lon FROM article ORDER BY id").forEachRow { row in
      let text = IndexedText(
        title: row.text(1) ?? "", description: row.text(2), type: row.text(3), position: try row.coordinate(4))
      try body(row.int(0) ?? 0, text)
    }
  }
}

extension Reader {
  /// Every article in the order of the table, with the key that its title is filed under.
  package func forEachArticle(_ body: (Article, _ titleKey: Int?) throws -> Void) throws {
    try connection.prepare("SELECT \(articleColumns), title_key FROM article ORDER BY id").forEachRow { row in
      try body(ArticleColumns.article(row, wikis: wikis), row.int(ArticleColumns.readCount))
    }
  }
}

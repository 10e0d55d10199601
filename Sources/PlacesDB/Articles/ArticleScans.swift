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
  func mapArticlePositions<Value>(ids: Range<Int>, _ transform: (_ id: Int, Coordinate) -> Value) throws -> [Value] {
    try rows("SELECT id, lat, lon FROM article WHERE id >= ? AND id < ?", ids.lowerBound, ids.upperBound) { row in
      transform(row.int(0) ?? 0, try row.coordinate(1))
    }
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
    try connection.prepare("SELECT \(ArticleColumns.read), title_key FROM article ORDER BY id").forEachRow { row in
      try body(ArticleColumns.article(row, wikis: wikis), row.int(ArticleColumns.readCount))
    }
  }
}

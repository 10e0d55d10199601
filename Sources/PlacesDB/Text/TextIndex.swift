/// Keeps one of the two indexes of text in step with the article table.
package struct TextIndex {
  package enum Content: String, CaseIterable {
    /// Parts of words, in titles and descriptions.
    case parts = "text_index"
    /// The whole words of titles. Format 1 lacks it.
    case words = "placesdb_word_index"
  }

  private let content: Content
  private let table: TokenTable

  package init(_ connection: Connection, of content: Content) {
    self.content = content
    table = TokenTable(name: content.rawValue, connection: connection)
  }

  package static func all(in connection: Connection) -> [TextIndex] {
    Content.allCases.map { TextIndex(connection, of: $0) }
  }

  func add(_ record: ArticleRecord, id: Int) throws { try table.add(tokens(of: record), id: id) }

  func remove(_ record: ArticleRecord, id: Int) throws { try table.remove(tokens(of: record), id: id) }

  package func rebuild() throws { try table.replaceRows(with: forEachArticle) }

  func agreesWithTable() throws -> Bool { try table.holdsExactly(forEachArticle) }

  private func forEachArticle(_ body: TokenTable.RowReceiver) throws {
    var tokens = TextTokens()
    guard content == .parts else {
      return try table.connection.forEachTitle { id, title in
        tokens.replace(withWordsOf: title)
        try body(id, tokens.utf8)
      }
    }
    try table.connection.forEachIndexedText { id, text in
      tokens.replace(with: text)
      try body(id, tokens.utf8)
    }
  }

  private func tokens(of record: ArticleRecord) -> [UInt8] {
    var tokens = TextTokens()
    if content == .parts {
      tokens.replace(with: IndexedText(record))
    } else {
      tokens.replace(withWordsOf: record.title)
    }
    return tokens.utf8
  }
}

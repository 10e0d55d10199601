/// Keeps `text_index` in step with the article table.
package struct TextIndex {
  private let connection: Connection

  package init(_ connection: Connection) { self.connection = connection }

  func add(_ record: ArticleRecord, id: Int) throws {
    try run("INSERT INTO text_index (rowid, tokens) VALUES (?, ?)", on: record, id: id)
  }

  /// A contentless index forgets a row only when it is told the row's tokens again.
  func remove(_ record: ArticleRecord, id: Int) throws {
    try run("INSERT INTO text_index (text_index, rowid, tokens) VALUES ('delete', ?, ?)", on: record, id: id)
  }

  package func rebuild() throws {
    try connection.execute("INSERT INTO text_index (text_index) VALUES ('delete-all')")
    // With room for all the lists in memory, FTS5 writes one segment instead of merging hundreds.
    try connection.execute("INSERT INTO text_index (text_index, rank) VALUES ('hashsize', \(96 << 20))")
    let insert = try connection.prepare("INSERT INTO text_index (rowid, tokens) VALUES (?, ?)")
    try forEachArticle { id, tokens in
      insert.bind(id, at: 1)
      insert.bind(utf8: tokens, at: 2)
      try insert.run()
    }
  }

  /// Whether the index holds exactly the tokens of the table, by a sum that does not depend on their order.
  func agreesWithTable() throws -> Bool {
    func fingerprint(_ id: Int, _ token: some Sequence<UInt8>) -> Int {
      var digest = Digest()
      digest.add(word: UInt64(truncatingIfNeeded: id))
      for byte in token { digest.add(word: UInt64(byte)) }
      return digest.value
    }
    var balance = 0
    try forEachArticle { id, tokens in
      for print in Set(tokens.split(separator: UInt8(ascii: " ")).map { fingerprint(id, $0) }) { balance &+= print }
    }
    try connection.execute("CREATE VIRTUAL TABLE temp.text_entry USING fts5vocab (main, text_index, instance)")
    defer { try? connection.execute("DROP TABLE temp.text_entry") }
    try connection.prepare("SELECT doc, term FROM text_entry").forEachRow { row in
      if let token = row.bytes(1) { balance &-= fingerprint(row.int(0) ?? 0, token) }
    }
    return balance == 0
  }

  private func forEachArticle(_ body: (Int, [UInt8]) throws -> Void) throws {
    var tokens = TextTokens()
    try connection.forEachIndexedText { id, text in
      tokens.replace(with: text)
      try body(id, tokens.utf8)
    }
  }

  private func run(_ sql: String, on record: ArticleRecord, id: Int) throws {
    var tokens = TextTokens()
    tokens.replace(with: IndexedText(record))
    try connection.run(sql, id, String(decoding: tokens.utf8, as: UTF8.self))
  }
}

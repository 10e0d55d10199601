/// A contentless FTS5 table whose rows are placesdb's own tokens, parted by spaces.
struct TokenTable {
  typealias RowReceiver = (_ id: Int, _ tokens: [UInt8]) throws -> Void

  let name: String
  let connection: Connection

  func add(_ tokens: [UInt8], id: Int) throws {
    try connection.run("INSERT INTO \(name) (rowid, tokens) VALUES (?, ?)", id, String(decoding: tokens, as: UTF8.self))
  }

  /// It forgets a row only when it is told the row's tokens again.
  func remove(_ tokens: [UInt8], id: Int) throws {
    try connection.run(
      "INSERT INTO \(name) (\(name), rowid, tokens) VALUES ('delete', ?, ?)", id,
      String(decoding: tokens, as: UTF8.self))
  }

  /// The rows must come in the order of their ids.
  func replaceRows(with forEachRow: (RowReceiver) throws -> Void) throws {
    var writer = try SegmentWriter(emptying: name, connection: connection)
    var lists = PostingLists()
    try forEachRow { id, tokens in
      guard SegmentFormat.ids.contains(id) else { throw PlacesError.damaged("a row has the id \(id)") }
      lists.add(tokens, id: id)
      guard lists.rowCount == PostingLists.greatestRowCount else { return }
      try writer.write(lists.segment())
      lists = PostingLists()
    }
    try writer.write(lists.segment())
    try writer.finish()
  }

  /// All ids below `end` that have the token.
  func idSet(of token: String, below end: Int) throws -> IDSet {
    try IDSet(named: IDSet.name(ofToken: token, in: name), below: end) { set in
      guard let reader = try SegmentReader(table: name, connection: connection) else {
        return try ids(matching: TokenFormula(allOf: [token]).expression).forEach(set.insert)
      }
      try reader.addIDs(of: token, to: set)
    }
  }

  /// The lowest ids that satisfy an FTS5 expression.
  func ids(matching expression: String, limit: Int = -1) throws -> [Int] {
    try connection.rows("SELECT rowid FROM \(name) WHERE \(name) MATCH ? LIMIT ?", expression, limit) { $0.int(0) ?? 0 }
  }

  /// By a sum that does not depend on the order of the tokens.
  func holdsExactly(_ forEachRow: (RowReceiver) throws -> Void) throws -> Bool {
    func fingerprint(_ id: Int, _ token: some Sequence<UInt8>) -> Int {
      var digest = Digest()
      digest.add(word: UInt64(truncatingIfNeeded: id))
      for byte in token { digest.add(word: UInt64(byte)) }
      return digest.value
    }
    var balance = 0
    try forEachRow { id, tokens in
      for print in Set(tokens.split(separator: UInt8(ascii: " ")).map { fingerprint(id, $0) }) { balance &+= print }
    }
    try connection.execute("CREATE VIRTUAL TABLE temp.text_entry USING fts5vocab (main, \(name), instance)")
    defer { try? connection.execute("DROP TABLE temp.text_entry") }
    try connection.prepare("SELECT doc, term FROM text_entry").forEachRow { row in
      if let token = row.bytes(1) { balance &-= fingerprint(row.int(0) ?? 0, token) }
    }
    return balance == 0
  }
}

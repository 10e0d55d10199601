/// A contentless FTS5 table whose rows are placesdb's own tokens, parted by spaces.
struct TokenTable {
  let name: String
  let connection: Connection

  func add(_ tokens: [UInt8], id: Int) throws {
    try connection.run("INSERT INTO \(name) (rowid, tokens) VALUES (?, ?)", id, String(decoding: tokens, as: UTF8.self))
  }

  /// The table forgets a row only when it is told the row's tokens again.
  func remove(_ tokens: [UInt8], id: Int) throws {
    try connection.run(
      "INSERT INTO \(name) (\(name), rowid, tokens) VALUES ('delete', ?, ?)", id,
      String(decoding: tokens, as: UTF8.self))
  }

  func removeAll() throws { try connection.execute("INSERT INTO \(name) (\(name)) VALUES ('delete-all')") }

  /// The lowest ids that satisfy the formula.
  func ids(satisfying formula: TokenFormula, limit: Int = .max) throws -> [Int] {
    try connection.rows("SELECT rowid FROM \(name) WHERE \(name) MATCH ? LIMIT ?", formula.expression, limit) {
      $0.int(0) ?? 0
    }
  }

  /// The connection must be allowed to make a temporary table.
  func checksum() throws -> TokenChecksum {
    try connection.execute("CREATE VIRTUAL TABLE temp.text_entry USING fts5vocab (main, \(name), instance)")
    defer { try? connection.execute("DROP TABLE temp.text_entry") }
    var checksum = TokenChecksum()
    try connection.prepare("SELECT doc, term FROM text_entry").forEachRow { row in
      if let token = row.bytes(1) { checksum.add(token: token, id: row.int(0) ?? 0) }
    }
    return checksum
  }
}

/// A sum over pairs of a token and an id, which does not depend on their order.
struct TokenChecksum: Equatable {
  private var sum = 0

  mutating func add(token: some Sequence<UInt8>, id: Int) { sum &+= Self.fingerprint(token, id) }

  /// The tokens are parted by spaces. One that a row has twice counts once, as it does in an index.
  mutating func add(tokens: [UInt8], id: Int) {
    let fingerprints = Set(tokens.split(separator: UInt8(ascii: " ")).map { Self.fingerprint($0, id) })
    for fingerprint in fingerprints { sum &+= fingerprint }
  }

  private static func fingerprint(_ token: some Sequence<UInt8>, _ id: Int) -> Int {
    var digest = Digest()
    digest.add(word: UInt64(truncatingIfNeeded: id))
    for byte in token { digest.add(word: UInt64(byte)) }
    return digest.value
  }
}

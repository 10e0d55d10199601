/// Finds rows of other names, and keeps `placesdb_name_index` in step with `placesdb_other_names`.
struct OtherNameIndex {
  private let table: TokenTable

  init(_ connection: Connection) { table = TokenTable(name: "placesdb_name_index", connection: connection) }

  func add(_ names: [String], id: Int) throws { try table.add(Self.tokens(of: names), id: id) }

  func remove(_ names: [String], id: Int) throws { try table.remove(Self.tokens(of: names), id: id) }

  func ids(satisfying formula: TokenFormula, limit: Int) throws -> [Int] {
    try table.ids(satisfying: formula, limit: limit)
  }

  func rebuild() throws {
    try table.removeAll()
    try forEachPage(table.add)
    // One merged segment answers a suggestion's thousand look-ups several times as quickly.
    try table.connection.execute("INSERT INTO \(table.name) (\(table.name)) VALUES ('optimize')")
  }

  func agreesWithTable() throws -> Bool {
    var checksum = TokenChecksum()
    try forEachPage { checksum.add(tokens: $0, id: $1) }
    return try checksum == table.checksum()
  }

  private func forEachPage(_ body: (_ tokens: [UInt8], _ id: Int) throws -> Void) throws {
    try table.connection.prepare("SELECT id, names FROM placesdb_other_names ORDER BY id").forEachRow { row in
      try body(Self.tokens(of: OtherNames.split(row.text(1) ?? "")), row.int(0) ?? 0)
    }
  }

  private static func tokens(of names: [String]) -> [UInt8] {
    Array(names.map { NameToken.of(FoldedText($0).scalars) }.joined(separator: " ").utf8)
  }
}

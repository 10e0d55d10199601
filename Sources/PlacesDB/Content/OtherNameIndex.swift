/// Finds rows of other names, and keeps `placesdb_name_index` in step with `placesdb_other_names`.
struct OtherNameIndex {
  private let table: TokenTable

  init(_ connection: Connection) { table = TokenTable(name: "placesdb_name_index", connection: connection) }

  func add(_ names: [String], id: Int) throws { try table.add(Self.tokens(of: names), id: id) }

  func remove(_ names: [String], id: Int) throws { try table.remove(Self.tokens(of: names), id: id) }

  func ids(matching expression: String, limit: Int) throws -> [Int] {
    try table.ids(matching: expression, limit: limit)
  }

  func rebuild() throws { try table.replaceRows(with: forEachPage) }

  func agreesWithTable() throws -> Bool { try table.holdsExactly(forEachPage) }

  private func forEachPage(_ body: TokenTable.RowReceiver) throws {
    try table.connection.prepare("SELECT id, names FROM placesdb_other_names ORDER BY id").forEachRow { row in
      try body(row.int(0) ?? 0, Self.tokens(of: OtherNames.split(row.text(1) ?? "")))
    }
  }

  private static func tokens(of names: [String]) -> [UInt8] {
    Array(names.map { NameTokens.token(ofName: FoldedText($0).scalars) }.joined(separator: " ").utf8)
  }
}

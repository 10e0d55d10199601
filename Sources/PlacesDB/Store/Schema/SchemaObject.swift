/// An index or a trigger, with the SQL that makes it again.
struct SchemaObject {
  let type: String
  let name: String
  let table: String
  let sql: String

  /// The file's indexes and triggers, except the indexes that SQLite makes by itself for a constraint.
  static func all(in connection: Connection) throws -> [SchemaObject] {
    try connection.rows(
      "SELECT type, name, tbl_name, sql FROM main.sqlite_master WHERE type IN ('index', 'trigger') AND sql IS NOT NULL"
    ) { row in
      SchemaObject(type: row.text(0) ?? "", name: row.text(1) ?? "", table: row.text(2) ?? "", sql: row.text(3) ?? "")
    }
  }

  func drop(in connection: Connection) throws {
    try connection.execute("DROP \(type) main.\(name.quotedAsSQLName)")
  }

  func create(in connection: Connection) throws { try connection.run(sql) }
}

extension String {
  var quotedAsSQLName: String { "\"" + replacing("\"", with: "\"\"") + "\"" }
}

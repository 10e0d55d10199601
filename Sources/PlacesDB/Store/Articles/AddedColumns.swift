/// The columns that the user has added to `article`. Their values wait in a temporary table while rows are replaced.
struct AddedColumns {
  private let connection: Connection
  private let quotedNames: [String]

  /// `nil` if the user has added no columns, or only generated ones.
  init?(in connection: Connection) throws {
    let ownNames = Set(ArticleColumns.names)
    let names = try connection.rows("SELECT name FROM pragma_table_info('article', 'main')") { $0.text(0) ?? "" }
    self.connection = connection
    quotedNames = names.filter { !ownNames.contains($0) }.map(\.quotedAsSQLName)
    guard !quotedNames.isEmpty else { return nil }
    try connection.execute(
      "CREATE TEMP TABLE IF NOT EXISTS placesdb_added_value (id, position, value, PRIMARY KEY (id, position)) WITHOUT ROWID"
    )
  }

  /// Sets the values of these rows aside, in place of any that were set aside before.
  func setAside(rowIDs: ClosedRange<Int>) throws {
    try connection.run("DELETE FROM temp.placesdb_added_value")
    for (position, name) in quotedNames.enumerated() {
      try connection.run(
        "INSERT INTO temp.placesdb_added_value SELECT id, ?, \(name) FROM article WHERE id BETWEEN ? AND ?", position,
        rowIDs.lowerBound, rowIDs.upperBound)
    }
  }

  /// Gives a new row the values that were set aside from the row that it replaces.
  func restore(from formerID: Int, to rowID: Int) throws {
    let assignments = quotedNames.enumerated().map { position, name in
      "\(name) = (SELECT value FROM temp.placesdb_added_value WHERE id = ?1 AND position = \(position))"
    }
    try connection.run("UPDATE article SET \(assignments.joined(separator: ", ")) WHERE id = ?2", formerID, rowID)
  }
}

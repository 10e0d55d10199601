import PlacesSQLite

/// The one connection that changes the file. Every commit leaves the table and its indexes in agreement.
package final class Writer {
  package let connection: Connection
  /// Sees the transaction's own changes to wikis, but the indexes as they were when it began.
  package let reader: Reader
  var hasChangedArticles = false
  /// As the transaction found them.
  private(set) var addedColumns: AddedColumns?

  init(_ file: OpenFile) throws {
    connection = file.connection
    reader = try Reader(file, usesMemoryMap: false)
    // Packing writes the R*Tree's own tables, which some builds of SQLite forbid by default.
    places_set_defensive(connection.handle, 0)
    try connection.execute(
      "PRAGMA secure_delete = FAST; PRAGMA cache_size = -32000; PRAGMA threads = 2")
  }

  /// An older format is upgraded first, so that a failed change leaves it as it was.
  /// `nil` if the condition does not hold once the lock is taken.
  func transaction<Result>(if condition: () -> Bool, _ body: (Writer) throws -> Result) throws -> Result? {
    defer {
      sqlite3_db_release_memory(connection.handle)
      reader.drawnAreas.trim()
    }
    return try connection.transaction {
      guard condition() else { return nil }
      hasChangedArticles = false
      try Schema().migrate(connection)
      try reader.reload()
      addedColumns = try AddedColumns(in: connection)
      let result = try body(self)
      if hasChangedArticles { try reattachSavedEntries() }
      try Cancellation.check()
      return .some(result)
    }
  }
}

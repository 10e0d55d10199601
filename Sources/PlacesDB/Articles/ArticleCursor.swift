import PlacesSQLite

/// Reads the articles that ``MappedArticles`` cannot, through one statement that stays open between them.
///
/// Running `WHERE id = ?` for each would start a statement, open the table and close both again every time. This one
/// joins a run of empty rows with the table, and asks a function for each row's id.
final class ArticleCursor {
  private static let runLength = 64

  private let wantedID = UnsafeMutablePointer<Int64>.allocate(capacity: 1)
  private let connection: Connection
  @exclusivity(unchecked) private var statement: Statement?

  init(_ connection: Connection) {
    self.connection = connection
    sqlite3_create_function(
      connection.handle, "wanted_id", 0, SQLITE_UTF8, wantedID,
      { context, _, _ in sqlite3_result_int64(context, sqlite3_user_data(context).load(as: Int64.self)) }, nil, nil)
  }

  /// The columns depend on the file's format, which may change while it is open.
  func select(_ columns: String) throws {
    let run = Array(repeating: "(0)", count: Self.runLength).joined(separator: ",")
    statement = try connection.prepare("SELECT \(columns) FROM (VALUES \(run)) LEFT JOIN article ON id = wanted_id()")
  }

  deinit { wantedID.deallocate() }

  /// The row is valid until the next call. A missing article gives a row of NULLs.
  @inline(__always)
  func row(id: Int) throws -> SQLRow? {
    wantedID.pointee = Int64(id)
    if let row = try statement?.step() { return row }
    // The run has ended. Apple's SQLite does not start a statement again by itself.
    statement?.reset()
    return try statement?.step()
  }

  /// Until then it holds a read lock.
  func close() { statement?.reset() }
}

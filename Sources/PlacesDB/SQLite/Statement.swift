import PlacesSQLite

/// A compiled statement, on loan from its connection.
package final class Statement {
  private let handle: OpaquePointer
  private let sql: String
  private let connection: Connection

  init(handle: OpaquePointer, sql: String, connection: Connection) {
    self.handle = handle
    self.sql = sql
    self.connection = connection
  }

  deinit { connection.takeBack(handle, sql: sql) }

  /// Parameters count from 1.
  @inline(__always)
  package func bind(_ value: some SQLValue, at index: Int32) { value.bind(to: handle, at: index) }

  func bind(utf8: UnsafeRawBufferPointer?, at index: Int32) {
    guard let utf8 else { return bind(String?.none, at: index) }
    places_bind_text(handle, index, utf8.baseAddress, UInt64(utf8.count))
  }

  /// The row is valid until the next step or reset. After the last row, only a reset starts the statement again.
  package func step() throws -> SQLRow? {
    switch sqlite3_step(handle) {
    case SQLITE_ROW: return SQLRow(statement: handle)
    case SQLITE_DONE: return nil
    default: throw connection.failure(in: sql)
    }
  }

  package func reset() { sqlite3_reset(handle) }

  package func run() throws { try forEachRow { _ in } }

  package func forEachRow(_ body: (SQLRow) throws -> Void) throws {
    defer { reset() }
    while let row = try step() { try body(row) }
  }

  @inline(__always)
  package func firstRow<Value>(_ map: (SQLRow) throws -> Value) throws -> Value? {
    defer { reset() }
    guard let row = try step() else { return nil }
    return try map(row)
  }
}

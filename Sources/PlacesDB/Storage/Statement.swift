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

  package func bind(utf8: [UInt8], at index: Int32) { places_bind_text(handle, index, utf8, UInt64(utf8.count)) }

  /// The row is valid until the next step or reset.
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

/// The row that a statement stands on. Columns count from 0, and NULL is `nil`.
package struct SQLRow {
  fileprivate let statement: OpaquePointer

  @inline(__always)
  private func value(_ column: Int32) -> OpaquePointer? {
    let value = sqlite3_column_value(statement, column)
    return sqlite3_value_type(value) == SQLITE_NULL ? nil : value
  }

  package func int(_ column: Int32) -> Int? { value(column).map { Int(truncatingIfNeeded: sqlite3_value_int64($0)) } }
  package func double(_ column: Int32) -> Double? { value(column).map { sqlite3_value_double($0) } }
  package func text(_ column: Int32) -> String? { bytes(column).map { String(decoding: $0, as: UTF8.self) } }
  func timestamp(_ column: Int32) -> Timestamp? { int(column).map(Timestamp.init) }

  /// Valid as long as the row is.
  func bytes(_ column: Int32) -> UnsafeRawBufferPointer? {
    value(column).map { value in
      guard let start = sqlite3_value_blob(value) else { return UnsafeRawBufferPointer(start: nil, count: 0) }
      return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_value_bytes(value)))
    }
  }

  /// The latitude in this column and the longitude in the next.
  package func coordinate(_ column: Int32) throws -> Coordinate {
    guard let latitude = double(column), let longitude = double(column + 1), abs(latitude) <= 90, abs(longitude) <= 180
    else { throw PlacesError.damaged("a position is out of range") }
    return Coordinate(validLatitude: latitude, longitude: longitude)
  }
}

/// A value that can be a statement's argument.
package protocol SQLValue {
  func bind(to statement: OpaquePointer, at index: Int32)
}

extension Int: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) { sqlite3_bind_int64(statement, index, Int64(self)) }
}

extension Int32: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) { sqlite3_bind_int(statement, index, self) }
}

extension Bool: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) { sqlite3_bind_int(statement, index, self ? 1 : 0) }
}

extension Double: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) { sqlite3_bind_double(statement, index, self) }
}

extension Timestamp: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) { milliseconds.bind(to: statement, at: index) }
}

extension String: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) {
    var text = self
    _ = text.withUTF8 { places_bind_text(statement, index, $0.baseAddress, UInt64($0.count)) }
  }
}

extension [UInt8]: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) {
    places_bind_blob(statement, index, self, UInt64(count))
  }
}

extension Optional: SQLValue where Wrapped: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) {
    if let self { self.bind(to: statement, at: index) } else { sqlite3_bind_null(statement, index) }
  }
}

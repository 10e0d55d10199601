import PlacesSQLite

/// The row that a statement stands on. Columns count from 0, and NULL is `nil`.
package struct SQLRow {
  let statement: OpaquePointer

  @inline(__always)
  private func value(_ column: Int32) -> OpaquePointer? {
    let value = sqlite3_column_value(statement, column)
    return sqlite3_value_type(value) == SQLITE_NULL ? nil : value
  }

  package func int(_ column: Int32) -> Int? { value(column).map { Int(truncatingIfNeeded: sqlite3_value_int64($0)) } }
  package func double(_ column: Int32) -> Double? { value(column).map { sqlite3_value_double($0) } }
  package func text(_ column: Int32) -> String? { bytes(column).map { String(decoding: $0, as: UTF8.self) } }
  func timestamp(_ column: Int32) -> Timestamp? { int(column).map(Timestamp.init) }

  /// A column's bytes, which are valid as long as the row is.
  package func bytes(_ column: Int32) -> UnsafeRawBufferPointer? {
    value(column).map { value in
      guard let start = sqlite3_value_blob(value) else { return UnsafeRawBufferPointer(start: nil, count: 0) }
      return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_value_bytes(value)))
    }
  }

  /// A reader of a column's bytes, which is valid as long as the row is. NULL has none.
  func reader(_ column: Int32) -> ByteReader {
    ByteReader(bytes(column) ?? UnsafeRawBufferPointer(start: nil, count: 0))
  }

  /// The latitude in this column and the longitude in the next.
  package func coordinate(_ column: Int32) throws -> Coordinate {
    try Coordinate(storedLatitude: double(column), longitude: double(column + 1))
  }
}

extension Coordinate {
  @inline(__always)
  init(storedLatitude latitude: Double?, longitude: Double?) throws {
    guard let latitude, let longitude, abs(latitude) <= 90, abs(longitude) <= 180 else {
      throw PlacesError.damaged("a position is out of range")
    }
    self.init(validLatitude: latitude, longitude: longitude)
  }
}

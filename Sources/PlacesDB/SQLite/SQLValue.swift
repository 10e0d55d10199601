import PlacesSQLite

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

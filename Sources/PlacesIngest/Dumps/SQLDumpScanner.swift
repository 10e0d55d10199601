import PlacesDB

/// Reads the rows of one table from `mariadb-dump`'s output, fed in pieces of any size.
///
/// Column order comes from the file's own `CREATE TABLE`. An `INSERT` may be one line, or a line for each row.
package struct SQLDumpScanner {
  private enum State { case statements, columns, rows }

  static let maximumRowBytes = 4 << 20
  private static let maximumColumnCount = 200

  /// What the file's comments say.
  private(set) var databaseName: String?
  private(set) var completionDate: Date?

  private let table: String
  private let wanted: [String]
  private let requiredCount: Int
  private var state = State.statements
  private var pending: [UInt8] = []
  private var columns: [String] = []
  private var positions: [Int] = []
  private var fields: [DumpRow.Field] = []
  private var hasBanner = false
  private var hasRows = false
  private var isUnfinished = false
  private var hasTrailer = false

  package init(table: String, columns: [String], optional: [String] = []) {
    self.table = table
    wanted = columns + optional
    requiredCount = columns.count
  }

  @inline(__always)
  package mutating func scan(_ piece: [UInt8], row: (DumpRow) throws -> Void) throws {
    var buffer = pending
    pending = []
    buffer += piece
    var position = 0
    try buffer.withUnsafeBufferPointer { bytes in
      while position < bytes.count {
        let next = try state == .rows ? scanRows(bytes, from: position, row: row) : scanLine(bytes, from: position)
        guard next > position else { break }
        position = next
      }
    }
    guard buffer.count - position <= Self.maximumRowBytes else {
      throw PlacesError(.limitExceeded, "a row or line is longer than \(Self.maximumRowBytes >> 20) MiB")
    }
    pending = Array(buffer[position...])
  }

  package mutating func finish() throws {
    try scan([UInt8(ascii: "\n")]) { _ in }
    // A file with the banner is as `mariadb-dump` wrote it, so it must also end as that ends one.
    guard state == .statements, pending.isEmpty, !hasBanner || !isUnfinished && (hasRows || hasTrailer) else {
      throw PlacesError(.invalidInput, "it is truncated; download it again")
    }
    guard !columns.isEmpty else { throw PlacesError(.invalidInput, "it is not an SQL dump of the \(table) table") }
  }

  /// Returns the position after the line, or after `VALUES`; the same position if more input is needed.
  private mutating func scanLine(_ bytes: UnsafeBufferPointer<UInt8>, from start: Int) throws -> Int {
    let rest = bytes[start...]
    if state == .statements, rest.starts(with: "INSERT".utf8) || rest.starts(with: "REPLACE".utf8) {
      guard let end = rest.indices.prefix(8192).first(where: { rest[$0...].starts(with: "VALUES".utf8) }) else {
        return start
      }
      try beginRows(named: Self.quotedNames(in: String(decoding: rest[..<end], as: UTF8.self)))
      return end + "VALUES".count
    }
    guard let end = rest.firstIndex(of: UInt8(ascii: "\n")) else { return start }
    let line = String(decoding: rest[..<end].prefix(1000), as: UTF8.self).drop(while: \.isWhitespace)
    if state == .columns {
      if line.hasPrefix("`"), columns.count < Self.maximumColumnCount {
        columns += Self.quotedNames(in: line).prefix(1)
      }
      if line.hasPrefix(")") { state = .statements }
    } else if line.hasPrefix("CREATE TABLE") {
      try checkTable(Self.quotedNames(in: line).first)
      state = .columns
      columns = []
    } else {
      note(line)
    }
    return end + 1
  }

  private mutating func note(_ line: Substring) {
    if line.hasPrefix("-- MySQL dump") || line.hasPrefix("-- MariaDB dump") { hasBanner = true }
    if line.hasPrefix("-- Host:") { databaseName = line.split(whereSeparator: \.isWhitespace).last.map(String.init) }
    if line.hasPrefix("-- Dump completed") {
      hasTrailer = true
      completionDate = DumpFolder.date(line)
    }
    if line.hasPrefix("/*!40000 ALTER TABLE") { isUnfinished = !line.contains("ENABLE KEYS") }
  }

  private func checkTable(_ name: String?) throws {
    guard name == table else {
      throw PlacesError(.invalidInput, "it holds the table \(name?.prefix(60) ?? "?"), not \(table)")
    }
  }

  /// `names` are the table's, then the columns' if the statement lists them.
  private mutating func beginRows(named names: [String]) throws {
    try checkTable(names.first)
    if names.count > 1 { columns = Array(names.dropFirst()) }
    positions = wanted.map { columns.firstIndex(of: $0) ?? -1 }
    if let missing = positions.prefix(requiredCount).firstIndex(of: -1) {
      throw PlacesError(.invalidInput, "its table has no column \(wanted[missing])")
    }
    fields = Array(repeating: DumpRow.Field(), count: columns.count)
    state = .rows
    hasRows = true
  }

  /// Returns the position after the last whole row.
  @inline(__always)
  private mutating func scanRows(_ bytes: UnsafeBufferPointer<UInt8>, from start: Int, row: (DumpRow) throws -> Void)
    throws
    -> Int
  {
    var position = start
    var isClosed = false
    try positions.withUnsafeBufferPointer { positions in
      try fields.withUnsafeMutableBufferPointer { fields in
        while position < bytes.count, !isClosed {
          let byte = bytes[position]
          if byte == UInt8(ascii: "(") {
            guard let end = try Self.scanFields(bytes, from: position + 1, into: fields) else { return }
            try row(DumpRow(bytes: bytes, fields: fields, positions: positions))
            position = end
          } else {
            isClosed = byte == UInt8(ascii: ";")
            guard isClosed || byte == UInt8(ascii: ",") || byte <= UInt8(ascii: " ") else {
              throw Self.malformed(bytes[position...])
            }
            position += 1
          }
        }
      }
    }
    if isClosed { state = .statements }
    return position
  }

  /// Returns the position after the closing bracket, or `nil` if the input ends first.
  @inline(__always)
  private static func scanFields(
    _ bytes: UnsafeBufferPointer<UInt8>, from start: Int, into fields: UnsafeMutableBufferPointer<DumpRow.Field>
  ) throws -> Int? {
    let quote = UInt8(ascii: "'")
    let comma = UInt8(ascii: ",")
    let close = UInt8(ascii: ")")
    var position = start
    for index in fields.indices {
      while position < bytes.count, bytes[position] == UInt8(ascii: " ") { position &+= 1 }
      var field = DumpRow.Field(start: position)
      while position < bytes.count, bytes[position] != comma, bytes[position] != close, bytes[position] != quote {
        position &+= 1
      }
      field.end = position
      // Whatever stood before the quote is a character set's name, as in `_binary '…'`.
      if position < bytes.count, bytes[position] == quote {
        position &+= 1
        field = DumpRow.Field(start: position, isQuoted: true)
        while true {
          while position < bytes.count, bytes[position] != quote, bytes[position] != UInt8(ascii: "\\") {
            position &+= 1
          }
          guard position &+ 1 < bytes.count else { return nil }
          if bytes[position] == quote, bytes[position &+ 1] != quote { break }
          position &+= 2
          field.hasEscapes = true
        }
        field.end = position
        position &+= 1
      }
      guard position < bytes.count else { return nil }
      guard bytes[position] == (index == fields.count &- 1 ? close : comma) else {
        throw malformed(bytes[(start - 1)...])
      }
      fields[index] = field
      position &+= 1
    }
    return position
  }

  private static func malformed(_ bytes: Slice<UnsafeBufferPointer<UInt8>>) -> PlacesError {
    PlacesError(
      .invalidInput, "a row does not fit the table's columns: \(String(decoding: bytes.prefix(60), as: UTF8.self))")
  }

  private static func quotedNames(in text: some StringProtocol) -> [String] {
    text.split(separator: "`", omittingEmptySubsequences: false).enumerated().filter { $0.offset % 2 == 1 }.map {
      String($1)
    }
  }
}

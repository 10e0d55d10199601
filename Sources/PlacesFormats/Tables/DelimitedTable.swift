import PlacesDB

/// A table of places as a spreadsheet saves it. Its header says what the delimiter is, and which column is which.
struct DelimitedTable {
  private var rows: DelimitedScanner
  private var columns: [Int?] = []
  private var headerWidth = 0
  private var latitudeHeading: String?

  init(_ start: TableStart) throws {
    guard let header = start.header else { throw start.fault }
    rows = start.rows
    rows.delimiter = header.delimiter
    while try rows.advance(), rows.line < header.line {}
    headerWidth = rows.fieldCount
    let names = TableStart.plainNames(in: rows)
    columns = try Column.allCases.map { column in
      let matches = column.matches(in: names)
      guard matches.count <= 1 else {
        throw PlacesError(.invalidInput, "two columns are named \(names[matches[0]]); rename one").at(line: header.line)
      }
      return matches.first
    }
    latitudeHeading = try text(has(.latitude) ? .latitude : .position)
  }

  var line: Int { rows.line }

  func has(_ column: Column) -> Bool { columns[column.rawValue] != nil }

  /// Moves to the next row that is not empty, a comment or the header again.
  mutating func advance() throws -> Bool {
    while try rows.advance() {
      if rows.plainNumber(columns[Column.latitude.rawValue]) != nil { return true }
      let position = try? text(has(.latitude) ? .latitude : .position)
      let isComment = position == nil && (try? rows.text(0))?.hasPrefix("#") == true
      if !rows.isBlank, !isComment, position != latitudeHeading { return true }
    }
    return false
  }

  func text(_ column: Column) throws -> String? { try rows.text(columns[column.rawValue]) }

  func coordinate() throws -> Coordinate {
    guard try rows.fieldCount <= headerWidth || (headerWidth..<rows.fieldCount).allSatisfy({ try rows.text($0) == nil })
    else {
      throw PlacesError(
        .invalidInput,
        "the row has \(rows.fieldCount) cells but the header has \(headerWidth); does a cell hold the delimiter?"
      )
    }
    guard has(.latitude), has(.longitude) else {
      let cell = try text(.position) ?? ""
      guard cell.hasPrefix("POINT") else { return try Coordinate(parsing: cell) }
      // Well-known text, as Google My Maps and QGIS export it, has the longitude first.
      let numbers = cell.drop { $0 != "(" }.split { "() ".contains($0) }.map(String.init)
      return try CoordinateText.coordinate(latitude: numbers.dropFirst().first, longitude: numbers.first)
    }
    func degrees(_ column: Column, _ axis: CoordinateText.Axis) throws -> Double {
      try rows.plainNumber(columns[column.rawValue])?.value ?? CoordinateText.single(text(column), as: axis)
    }
    return try Coordinate(latitude: degrees(.latitude, .latitude), longitude: degrees(.longitude, .longitude))
  }

  /// A whole number, which may be grouped in thousands.
  func count(_ column: Column) throws -> Int? {
    if let number = rows.plainNumber(columns[column.rawValue]), !number.hasPoint, number.value >= 0 {
      return Int(number.value)
    }
    guard let text = try known(column) else { return nil }
    let groups = text.split(omittingEmptySubsequences: false) { ",.'’".contains($0) || $0.isWhitespace }
    let isGrouped =
      groups.count > 1 && groups[0].count <= 3 && groups[0].first != "0"
      && groups.dropFirst().allSatisfy { $0.count == 3 }
    // "1.000" is a thousand or one. Semicolons go with decimal commas, and tabs with either.
    let groupMark = rows.delimiter == UInt8(ascii: ";") ? "." : ","
    if isGrouped, groups.count == 2, groups[1] == "000", text.contains(where: ",.".contains), !text.contains(groupMark)
    {
      throw PlacesError(
        .invalidInput, "the \(column) '\(text)' could be \(groups[0]) or \(groups[0])000; write it without a mark")
    }
    let value = isGrouped ? Double(groups.joined()) : Self.number(text)
    guard let count = value.flatMap({ Int(exactly: $0) }), (0...1 << 53).contains(count) else {
      throw PlacesError(.invalidInput, "the \(column) '\(text.prefix(60))' is not a whole number of zero or more")
    }
    return count
  }

  func fraction(_ column: Column) throws -> Double? {
    guard let text = try known(column) else { return nil }
    let value = text.hasSuffix("%") ? Self.number(String(text.dropLast())).map { $0 / 100 } : Self.number(text)
    guard let value, value >= 0, value.isFinite else {
      throw PlacesError(.invalidInput, "the \(column) '\(text.prefix(60))' is not a number of zero or more")
    }
    return value
  }

  /// The cell, unless it is one of the ways in which tools write "no value" among numbers.
  func known(_ column: Column) throws -> String? {
    try text(column).flatMap { ["null", "na", "n/a", "#n/a", "none", "\\n", "-"].contains($0.lowercased()) ? nil : $0 }
  }

  /// With a decimal point or comma: the last mark in it is the decimal one, and any other groups thousands.
  private static func number(_ text: String) -> Double? {
    if let value = Double(text) { return value }
    let mark = text.last { $0 == "," || $0 == "." }
    return Double(String(text.compactMap { $0 == mark ? "." : $0 == "," || $0 == "." || $0.isWhitespace ? nil : $0 }))
  }
}

import PlacesCommon
import PlacesDB
import PlacesParsing

/// A table of places as a spreadsheet saves it. Its header says what the delimiter is, and which column is which.
struct DelimitedTable {
  private static let totalWords = Set("total totals totaal totale sum summe gesamt итого 合計 合计".words)

  private var rows: DelimitedScanner
  let columns: TableColumns
  private let width: Int
  // Kept from `columns`, since every row asks.
  private let positionIndices: [Int]
  private let takesPlainNumbers: Bool
  /// Of each `Column`, the first that matches.
  private let indices: [Int?]
  /// The header's own cells, or none if the table has no header.
  private let header: [String?]
  /// Whether the scanner stands on a row that has not been handed over.
  private var hasWaitingRow: Bool
  /// Whether the header has a space after each delimiter, which is then no part of a cell.
  private let isSpaced: Bool
  /// Of the positions so far.
  private var sum = SIMD2<Double>.zero
  private var readCount = 0

  init(_ start: TableStart) throws {
    guard let found = start.header else { throw try start.fault() }
    do { columns = try found.search.columns.get() } catch let error as PlacesError { throw error.at(line: found.line) }
    rows = start.rows
    rows.delimiter = found.delimiter
    while try rows.advance(), rows.line < found.line {}
    width = rows.fieldCount
    hasWaitingRow = !columns.hasHeader
    isSpaced = (1..<max(1, width)).allSatisfy { [rows] in (try? rows.typedText($0))?.hasPrefix(" ") == true }
    header = columns.hasHeader ? try (0..<width).map(rows.text) : []
    positionIndices = columns.positions[0].indices.all
    takesPlainNumbers = columns.positions[0].takesPlainNumbers
    indices = Column.allCases.map { [columns] in columns.matches(for: $0).first }
    if columns.hasUnitsLine { while try rows.advance(), rows.isBlank {} }
  }

  /// Which columns are read as what, unless that is obvious.
  var notice: String? { columns.notice(title: indices[Column.title.rawValue]) }

  var line: Int { rows.line }

  /// As the file has them.
  func columnNames() throws -> [String] {
    guard width <= Sample.maximumColumnCount else { throw PlacesError.tooManyColumns }
    return columns.hasHeader ? header.map { $0 ?? "" } : columns.headings.map(\.text)
  }

  /// One for each column, as they were typed. Those that a row has too many stay with its last.
  func cells() throws -> [String] {
    let all = try (0..<max(width, rows.fieldCount)).map(rows.typedText).map {
      isSpaced ? String($0.trimmingPrefix(" ")) : $0
    }
    guard all.dropFirst(width).contains(where: { !$0.isEmpty }) else { return Array(all.prefix(width)) }
    return all.prefix(width - 1) + [all.dropFirst(width - 1).joined(separator: String(Unicode.Scalar(rows.delimiter)))]
  }

  /// Moves to the next row that is not empty, a comment or the header again.
  mutating func advance() throws -> Bool {
    while try hasWaitingRow || rows.advance() {
      hasWaitingRow = false
      if rows.plainNumber(positionIndices[0]) != nil { return true }
      let position = positionIndices.map { try? rows.text($0) }
      let isHeaderAgain = !header.isEmpty && position[0] != nil && position == positionIndices.map { header[$0] }
      if !isHeaderAgain { try refuseOtherHeader() }
      if !rows.isBlank, !isHeaderAgain, position[0] != nil || !isComment { return true }
    }
    return false
  }

  /// Under a header with the latitude and the longitude elsewhere, every row would be misread.
  private func refuseOtherHeader() throws {
    guard !header.isEmpty, !columns.isChosen, rows.fieldCount <= Sample.maximumColumnCount else { return }
    let cells = (0..<rows.fieldCount).map { ((try? rows.text($0)) ?? "").lowercased() }
    let named = [Column.latitude, .longitude].compactMap { cells.firstIndex(where: $0.isSpelt) }
    guard named.count == 2, named != positionIndices, named.allSatisfy({ cells[$0].count > 1 }) else { return }
    throw PlacesError(.invalidInput, "this is a second header, with the position in other columns; keep one of the two")
      .at(line: rows.line)
  }

  /// A full row that starts with `#` has a number there.
  private var isComment: Bool {
    guard let first = try? rows.text(0), first.hasPrefix("#"), first.dropFirst().first?.isNumber != true else {
      return false
    }
    return rows.fieldCount != width || (1..<width).allSatisfy { (try? rows.text($0)) == nil }
  }

  func text(_ column: Column) throws -> String? { try rows.text(indices[column.rawValue]) }

  /// The current row's position. Call this once for each row.
  mutating func coordinate() throws -> Coordinate {
    let position = try position()
    let degrees = SIMD2(position.latitude, position.longitude)
    defer { sum += degrees }
    // A place may be called Total, so the numbers decide.
    guard all(degrees - sum .< 1e-4) && all(sum - degrees .< 1e-4), let label = try rows.text(0),
      Heading(label).has(anyOf: Self.totalWords), readCount >= 2
    else {
      readCount += 1
      return position
    }
    throw PlacesError(.invalidInput, "the row is the sum of those above it, and no place")
  }

  private func position() throws -> Coordinate {
    guard try rows.fieldCount <= width || (width..<rows.fieldCount).allSatisfy({ try rows.text($0) == nil }) else {
      throw PlacesError(
        .invalidInput,
        "the row has \(rows.fieldCount) cells but the first has \(width); does a cell hold the delimiter?")
    }
    if takesPlainNumbers, let latitude = rows.plainNumber(positionIndices[0]),
      let longitude = rows.plainNumber(positionIndices[1])
    {
      return try NumberPair(latitude: latitude.value, longitude: longitude.value).coordinate()
    }
    return try columns.coordinate(cell: rows.text)
  }

  /// A whole number, which may be grouped in thousands.
  func count(_ column: Column) throws -> Int? {
    if let number = rows.plainNumber(indices[column.rawValue]), !number.hasPoint, number.value >= 0 {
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
  func known(_ column: Column) throws -> String? { try text(column).flatMap { $0.meansNoValue ? nil : $0 } }

  /// With a decimal point or comma: the last mark in it is the decimal one, and any other groups thousands.
  private static func number(_ text: String) -> Double? {
    if let value = Double(text) { return value }
    let mark = text.last { $0 == "," || $0 == "." }
    return Double(String(text.compactMap { $0 == mark ? "." : $0 == "," || $0 == "." || $0.isWhitespace ? nil : $0 }))
  }
}

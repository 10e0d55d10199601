import PlacesCommon
import PlacesDB

/// The first lines of a text file, read until its header and columns are known or it is clear that it has none.
struct TableStart {
  /// A table's first row: its header, or its first place if the user has named the columns.
  struct Header {
    let line: Int
    let delimiter: UInt8
    let search: TableColumns.Search
    fileprivate let width: Int
    /// The line of the next row that is not blank.
    fileprivate let nextLine: Int?

    fileprivate func isTitle(of other: Header) -> Bool {
      other.line == nextLine && other.line > line + 1 && other.delimiter == delimiter
    }
  }

  static let delimiters = Array("\t;,|".utf8)
  private static let linesBeforeHeader = 50
  private static let maximumByteCount = 4 << 20
  /// How many rows are tried as the header, with each delimiter.
  private static let maximumTrialCount = 5

  let bytes: [UInt8]
  private(set) var header: Header?
  /// Where the rest comes from, unless the bytes are all.
  private let source: ByteSource?
  private let choice: ColumnChoice?

  /// With a source, `start` is what has been read of it, and no more is waited for than the columns need.
  init(_ start: [UInt8], continuing source: ByteSource? = nil, choice: ColumnChoice? = nil) throws {
    var bytes = start
    var source = source
    while true {
      let window = bytes.prefix(Self.maximumByteCount)
      let lineEnd = window.contains(UInt8(ascii: "\n")) ? UInt8(ascii: "\n") : UInt8(ascii: "\r")
      let isWhole = source == nil && window.count == bytes.count
      let lines = isWhole ? window : window.prefix(window.lastIndex(of: lineEnd) ?? 0)
      header = try Self.header(in: Array(lines), choice: choice)
      let isEnough =
        source == nil || window.count == Self.maximumByteCount
        || lines.count { $0 == lineEnd } > Self.linesBeforeHeader + Sample.maximumRowCount
      guard header?.search.isSettled != true, !isEnough else { break }
      if try source?.read(DelimitedScanner.pieceBytes, into: &bytes) != true { source = nil }
    }
    self.bytes = bytes
    self.source = source
    self.choice = choice
  }

  /// From the first line on.
  var rows: DelimitedScanner { DelimitedScanner(bytes, continuing: source) }

  /// The first row with numbers under its position, or else the first that names one. The widest cut is tried first.
  ///
  /// A title such as "Locations, spring" may pass for a header. It is none if a blank line and a header follow it.
  private static func header(in bytes: [UInt8], choice: ColumnChoice?) throws -> Header? {
    var trials: [Header] = []
    for delimiter in delimiters {
      let rows = try firstRows(in: bytes, delimiter: delimiter)
      for index in possibleHeaders(in: rows, choice: choice) {
        try checkCancellation()
        if let header = header(of: rows[index...], delimiter: delimiter, choice: choice) { trials.append(header) }
      }
    }
    trials.sort { ($0.line, $1.width) < ($1.line, $0.width) }
    let proven = trials.filter(\.search.hasNumbers)
    return proven.first { title in choice != nil || !proven.contains { title.isTitle(of: $0) } } ?? trials.first
  }

  /// The rows that name a position, and the first that is as wide as the table: a title above it is narrower.
  private static func possibleHeaders(in rows: [Sample.Row], choice: ColumnChoice?) -> [Int] {
    let widths = rows.map { $0.cells.lastIndex { $0 != nil } ?? 0 }
    let firstFull = widths.firstIndex { $0 >= widths.sorted()[widths.count / 2] }
    let early = rows.indices.prefix { rows[$0].line <= linesBeforeHeader }
    let named = early.lazy.filter { index in
      if let choice { return choice.fits(rows[index].headings) }
      let isData = index > 0 && rows[index].cells.contains { $0?.contains(".") == true && Double($0 ?? "") != nil }
      return index == firstFull || !isData && rows[index].namesPosition
    }
    return Array(named.prefix(maximumTrialCount))
  }

  private static func header(of rows: ArraySlice<Sample.Row>, delimiter: UInt8, choice: ColumnChoice?) -> Header? {
    guard let first = rows.first else { return nil }
    // A row with more cells than its header is cut wrongly, so it is no evidence.
    let fitting = rows.dropFirst().filter { $0.cells.dropFirst(first.cells.count).allSatisfy { $0 == nil } }
    let below = Array(fitting.prefix(Sample.maximumRowCount))
    guard choice != nil || !first.cells.contains(where: { $0.map(PositionCell.describesItself) == true }),
      choice != nil || first.cells.count > 1 || isHeaderOfOneColumn(first.headings[0]) && !below.isEmpty
    else { return nil }
    guard let search = TableColumns.Search(first, above: below, choice: choice) else { return nil }
    // The rows above a header are passed over as its title, which takes the evidence of rows below it or of plain names.
    guard choice != nil || !below.isEmpty || rows.startIndex == 0 || search.isObvious else { return nil }
    return Header(
      line: first.line, delimiter: delimiter, search: search, width: first.cells.count,
      nextLine: rows.dropFirst().first?.line)
  }

  /// A list of names may start with "West Point" or "Location", and hold a link among its names.
  private static func isHeaderOfOneColumn(_ heading: Heading) -> Bool {
    let claim = PositionCell.Claim(of: heading)
    let namesPosition = claim == .sure || claim == .possible && PositionCell.words.contains(heading.plain)
    return namesPosition && Column.titles(in: [heading]).isEmpty && !heading.text.contains(where: ",;|".contains)
  }

  /// The first rows that are not blank, as the delimiter cuts them.
  static func firstRows(in bytes: [UInt8], delimiter: UInt8) throws -> [Sample.Row] {
    var scanner = DelimitedScanner(bytes)
    scanner.delimiter = delimiter
    var rows: [Sample.Row] = []
    // A row that is too long is refused when its turn comes.
    while rows.count < linesBeforeHeader + Sample.maximumRowCount, (try? scanner.advance()) == true {
      try checkCancellation()
      guard !scanner.isBlank else { continue }
      let cells = (0..<min(scanner.fieldCount, Sample.maximumColumnCount)).map { try? scanner.text($0) }
      rows.append(Sample.Row(line: scanner.line, cells: cells))
    }
    return rows
  }

  /// Why there is no header.
  func fault() throws -> PlacesError {
    if let fault = PlacesError.notText(bytes) { return fault }
    if bytes.allSatisfy({ $0 <= UInt8(ascii: " ") }) { return PlacesError(.invalidInput, "the file is empty") }
    if bytes.prefix(1000).split(separator: 0x0a).contains(where: { "{[<".utf8.contains($0.first ?? 0) }) {
      return PlacesError(
        .invalidInput, "it is not a table with a header; if it is JSON or XML, remove the lines before that")
    }
    if bytes.prefix(while: { $0 != UInt8(ascii: "\n") }).isBrokenUTF8 { return .notUTF8 }
    var scanner = DelimitedScanner(bytes)
    _ = try scanner.advance()
    let cuts = try Self.delimiters.map { try Self.firstRows(in: bytes, delimiter: $0) }
    let rows = cuts.max { ($0.first?.cells.count ?? 0) < ($1.first?.cells.count ?? 0) } ?? []
    let sample = Sample(headings: rows.first?.headings ?? [], rows: Array(rows.dropFirst()))
    let reason =
      choice == nil
      ? "no header names a latitude and a longitude, and two numbers could be in either order"
      : "it does not have the columns that were named"
    return PlacesError(.invalidInput, "\(reason). The table starts with \(sample.headings.listed)")
      .suggesting(.nameColumns(ColumnChoice.guesses(in: sample)))
  }
}

extension Sample.Row {
  /// The row, read as a header.
  var headings: [Heading] { cells.map { Heading($0 ?? "") } }

  fileprivate var namesPosition: Bool { headings.contains { $0.mention != nil || PositionCell.Claim(of: $0) != .none } }
}

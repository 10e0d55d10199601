import PlacesDB

/// The first lines of a text file, read as far as a table's header or until it is clear that there is none.
struct TableStart {
  /// A table's first row: its header, or its first place if the user has named the columns.
  struct Header {
    let line: Int
    let delimiter: UInt8
    let columns: TableColumns
  }

  private struct Row {
    let line: Int
    let delimiter: UInt8
    let cells: [Heading]
  }

  static let greatestColumnCount = 1000
  private static let delimiters = Array("\t;,|".utf8)
  private static let linesBeforeHeader = 50
  private static let bytesBeforeHeader = 4 << 20

  let bytes: [UInt8]
  let header: Header?
  /// Where the rest comes from, unless the bytes are all.
  private let source: ByteSource?
  private let choice: ColumnChoice?

  /// With a source, `start` is what has been read of it, and no more is waited for than the header needs.
  init(_ start: [UInt8], continuing source: ByteSource? = nil, choice: ColumnChoice? = nil) throws {
    var bytes = start
    var source = source
    var header: Header?
    var refusal: PlacesError?
    while header == nil {
      let lineEnds = bytes.indices.lazy.filter { [bytes] in
        bytes[$0] == UInt8(ascii: "\n") || bytes[$0] == UInt8(ascii: "\r")
      }
      let isAll = source == nil || bytes.count > Self.bytesBeforeHeader || lineEnds.count > 2 * Self.linesBeforeHeader
      header = try Self.header(
        in: isAll ? bytes : Array(bytes.prefix(lineEnds.last ?? 0)), choice: choice, refusal: &refusal)
      if header == nil, isAll, let refusal { throw refusal }
      if header == nil, isAll, choice == nil { header = try Self.headerAbovePositions(in: bytes) }
      guard header == nil, !isAll else { break }
      if try source?.read(DelimitedScanner.pieceBytes, into: &bytes) != true { source = nil }
    }
    self.bytes = bytes
    self.header = header
    self.source = source
    self.choice = choice
  }

  /// From the first line on.
  var rows: DelimitedScanner { DelimitedScanner(bytes, continuing: source) }

  /// The first row that has columns, with whichever delimiter.
  ///
  /// A title, or a row that is cut at the wrong delimiter, may look like a faulty header, so a fault is only noted.
  private static func header(in bytes: [UInt8], choice: ColumnChoice?, refusal: inout PlacesError?) throws -> Header? {
    var header: Header?
    var refusedWidth = 1
    try forEachRow(in: bytes, upTo: header?.line) { row in
      do {
        guard let columns = try choice.map({ try $0.columns(for: row.cells) }) ?? TableColumns(row.cells) else {
          return
        }
        if row.line == header?.line, case .two = header?.columns.position.indices { return }
        if row.line == header?.line, case .one = columns.position.indices { return }
        header = Header(line: row.line, delimiter: row.delimiter, columns: columns)
      } catch let error as PlacesError {
        if row.cells.count > refusedWidth { refusal = error.at(line: row.line) }
        refusedWidth = max(refusedWidth, row.cells.count)
      }
    }
    return header
  }

  /// For a table whose positions are known only by how they are written, as links or as well-known text.
  private static func headerAbovePositions(in bytes: [UInt8]) throws -> Header? {
    var all: [Row] = []
    try forEachRow(in: bytes) { all.append($0) }
    let byDelimiter = delimiters.map { delimiter in all.filter { $0.delimiter == delimiter } }
    // A header has no stray commas, so it tells the delimiter better than the rows do.
    for rows in byDelimiter.sorted(by: { $0.first?.cells.count ?? 0 > $1.first?.cells.count ?? 0 }) {
      for row in rows {
        guard let first = rows.first(where: { $0.cells.count == row.cells.count }), first.line < row.line,
          let columns = try TableColumns(first.cells, above: row.cells)
        else { continue }
        return Header(line: first.line, delimiter: row.delimiter, columns: columns)
      }
    }
    return nil
  }

  /// The first rows that are not blank, as each delimiter cuts them.
  private static func forEachRow(
    in bytes: [UInt8], upTo end: @autoclosure () -> Int? = nil, _ body: (Row) throws -> Void
  ) throws {
    for delimiter in delimiters {
      var trial = DelimitedScanner(bytes)
      trial.delimiter = delimiter
      while try trial.advance(), trial.line <= end() ?? linesBeforeHeader {
        try checkCancellation()
        guard !trial.isBlank else { continue }
        try body(Row(line: trial.line, delimiter: delimiter, cells: trial.headings))
      }
    }
  }

  /// Why there is no header.
  var fault: PlacesError {
    if let fault = PlacesError.notText(bytes) { return fault }
    if bytes.allSatisfy({ $0 <= UInt8(ascii: " ") }) { return PlacesError(.invalidInput, "the file is empty") }
    if bytes.prefix(1000).split(separator: 0x0a).contains(where: { "{[<".utf8.contains($0.first ?? 0) }) {
      return PlacesError(
        .invalidInput, "it is not a table with a header; if it is JSON or XML, remove the lines before that")
    }
    var widest: [Heading] = []
    try? Self.forEachRow(in: bytes, upTo: 5) { if $0.cells.count > widest.count { widest = $0.cells } }
    if bytes.prefix(while: { $0 != UInt8(ascii: "\n") }).isBrokenUTF8 { return .notUTF8 }
    let reason =
      choice == nil
      ? "no header names a latitude and a longitude, and two numbers could be in either order"
      : "it does not have the columns that were named"
    return PlacesError(.invalidInput, "\(reason). The table starts with \(widest.listed)").suggesting(.nameColumns)
  }
}

extension DelimitedScanner {
  /// The current row, read as a header.
  var headings: [Heading] {
    (0..<min(fieldCount, TableStart.greatestColumnCount)).map { Heading((try? text($0)) ?? "") }
  }
}

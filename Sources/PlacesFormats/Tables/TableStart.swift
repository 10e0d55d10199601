import PlacesDB

/// The first lines of a text file, read as far as a table's header or until it is clear that there is none.
struct TableStart {
  struct Header {
    let line: Int
    let delimiter: UInt8
  }

  private static let linesBeforeHeader = 50
  private static let bytesBeforeHeader = 4 << 20

  let bytes: [UInt8]
  let header: Header?
  /// Where the rest comes from, unless the bytes are all.
  private let source: ByteSource?

  /// With a source, `start` is what has been read of it, and no more is waited for than the header needs.
  init(_ start: [UInt8], continuing source: ByteSource? = nil) throws {
    var bytes = start
    var source = source
    var header: Header?
    while header == nil {
      let lineEnds = bytes.indices.lazy.filter { [bytes] in
        bytes[$0] == UInt8(ascii: "\n") || bytes[$0] == UInt8(ascii: "\r")
      }
      let isAll = source == nil || bytes.count > Self.bytesBeforeHeader || lineEnds.count > 2 * Self.linesBeforeHeader
      header = try Self.header(in: isAll ? bytes : Array(bytes.prefix(lineEnds.last ?? 0)))
      guard header == nil, !isAll else { break }
      if try source?.read(DelimitedScanner.pieceBytes, into: &bytes) != true { source = nil }
    }
    self.bytes = bytes
    self.header = header
    self.source = source
  }

  /// From the first line on.
  var rows: DelimitedScanner { DelimitedScanner(bytes, continuing: source) }

  /// The first row that names a position, with whichever delimiter.
  private static func header(in bytes: [UInt8]) throws -> Header? {
    var header: Header?
    for delimiter in "\t;,|".utf8 {
      var trial = DelimitedScanner(bytes)
      trial.delimiter = delimiter
      while try trial.advance(), trial.line < header?.line ?? linesBeforeHeader {
        let names = plainNames(in: trial)
        func has(_ column: Column) -> Bool { !column.matches(in: names).isEmpty }
        if has(.latitude) && has(.longitude) || has(.position) && has(.title) {
          header = Header(line: trial.line, delimiter: delimiter)
        }
      }
    }
    return header
  }

  static func plainNames(in row: DelimitedScanner) -> [String] {
    (0..<min(row.fieldCount, 1000)).map { Column.plain((try? row.text($0)) ?? "") }
  }

  /// Why there is no header.
  var fault: PlacesError {
    if bytes.prefix(1000).contains(0) { return .notUTF8 }
    if bytes.allSatisfy({ $0 <= UInt8(ascii: " ") }) { return PlacesError(.invalidInput, "the file is empty") }
    if bytes.prefix(1000).split(separator: 0x0a).contains(where: { "{[<".utf8.contains($0.first ?? 0) }) {
      return PlacesError(
        .invalidInput, "it is not a table with a header; if it is JSON or XML, remove the lines before that")
    }
    return PlacesError(
      .invalidInput,
      "no header names a latitude and a longitude column. If the file has them, add a first line such as "
        + "title,lat,lon, since two numbers could be in either order. A list of names has one on each line, and nothing else"
    )
  }
}

import PlacesDB
import PlacesParsing

/// Reads the lines and polygons of well-known text: a file of nothing else, or a column of a table.
struct WKTReader {
  private let reader: GeoReader

  init(for reader: GeoReader) { self.reader = reader }

  /// Says whether the text has any. If not, nothing has been handed over.
  func read(_ bytes: [UInt8]) throws -> Bool {
    let content = bytes.dropFirst(FileKind.contentStart(in: bytes))
    if Self.isLineOrPolygon(content), !content.contains(where: { $0 == UInt8(ascii: "\t") || $0 == UInt8(ascii: "\"") })
    {
      try read(geometry: content, line: 1)
      return true
    }
    let firstLine = content.prefix { $0 != UInt8(ascii: "\n") }
    func count(_ delimiter: UInt8) -> Int { firstLine.count { $0 == delimiter } }
    for delimiter in TableStart.delimiters.sorted(by: { count($0) > count($1) }) {
      var rows = DelimitedScanner(bytes)
      rows.delimiter = delimiter
      // One cell may hold a country's whole border.
      rows.maximumRowBytes = bytes.count + 1
      guard let (column, firstLine) = try Self.column(in: rows) else { continue }
      while try rows.advance() {
        guard rows.line >= firstLine, let cell = try rows.text(column), !cell.meansNoValue else { continue }
        try read(geometry: ArraySlice(cell.utf8), line: rows.line)
      }
      return true
    }
    return false
  }

  private static func isLineOrPolygon(_ text: some Collection<UInt8>) -> Bool {
    WellKnownText.keyword(of: text).map { $0 != .point && $0 != .multipoint } == true
  }

  /// The column that has them in the table's first rows, and the first line on which it does.
  private static func column(in table: DelimitedScanner) throws -> (index: Int, firstLine: Int)? {
    var rows = table
    var firstLines: [Int: Int] = [:]
    for _ in 0..<Sample.maximumRowCount where try rows.advance() {
      for index in 0..<min(rows.fieldCount, Sample.maximumColumnCount) where firstLines[index] == nil {
        guard let cell = try? rows.text(index), cell.hasSuffix(")"), isLineOrPolygon(cell.utf8) else { continue }
        firstLines[index] = rows.line
      }
    }
    guard firstLines.count <= 1 else {
      let numbers = firstLines.keys.sorted().prefix(4).map { String($0 + 1) }.joined(separator: " and ")
      throw PlacesError(.invalidInput, "columns \(numbers) have lines or polygons in well-known text; keep only one")
    }
    return firstLines.first.map { ($0.key, $0.value) }
  }

  private func read(geometry text: ArraySlice<UInt8>, line: Int) throws {
    // For a list of places it is enough to know what else the file holds.
    guard reader.subject != .places else {
      let isLine = [.linestring, .multilinestring].contains(WellKnownText.keyword(of: text))
      return try isLine
        ? reader.addSegment([NumberPair(latitude: 0, longitude: 0)], line: line) : reader.addPolygon(line: line) { [] }
    }
    do {
      for shape in try WellKnownText.shapes(in: text, countPoint: reader.countPoint) { try add(shape, line: line) }
    } catch let error as PlacesError {
      throw error.at(line: line)
    }
  }

  private func add(_ shape: WellKnownText.Shape, line: Int) throws {
    switch shape {
    case .point: break
    case .polygon(let rings): try reader.addPolygon(line: line) { try rings.map { try $0.map { try $0.vertex() } } }
    case .line(let points): try reader.addSegment(points, line: line)
    }
  }
}

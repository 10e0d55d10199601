import PlacesDB
import PlacesInput

/// A table whose header has been read, so that a wrong file is refused before any database is made.
package final class TableFile {
  struct Entry {
    var record: ArticleRecord
    let line: Int
  }

  private let source: ByteSource
  private let size: Int
  private var table: ArticleTableReader
  private var readAhead: ArraySlice<Entry> = []

  package init(path: String, columns: ColumnChoice? = nil) throws {
    source = try ByteSource(path: path)
    table = try ArticleTableReader(source, columns: columns)
    size = fileSize(path)
  }

  var name: String { source.name }
  var fractionRead: Double { min(1, Double(source.offset) / Double(max(size, 1))) }

  var notices: [String] {
    let kinds = table.firstUnknownKind.map {
      "The kind was worked out for \(table.unknownKindCount.counting("row")) whose own is unknown, first on \($0)."
    }
    let zeros =
      table.zeroCount == 0
      ? nil : "Imported \(table.zeroCount.counting("row")) at 0, 0, which may stand for no position."
    return [table.notice, kinds, zeros].compactMap { $0 }
  }

  /// How many rows are left, or `nil` if they are more than the limit. They are kept for `next`.
  func rowCount(upTo limit: Int) throws -> Int? {
    while readAhead.count <= limit {
      guard let entry = try read() else { return readAhead.count }
      readAhead.append(entry)
    }
    return nil
  }

  func next() throws -> Entry? { try readAhead.popFirst() ?? read() }

  private func read() throws -> Entry? { try table.next().map { Entry(record: $0, line: table.line) } }
}

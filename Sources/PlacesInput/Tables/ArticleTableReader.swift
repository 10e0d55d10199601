import Foundation
import PlacesDB
import PlacesParsing

/// Streams the articles of a CSV or TSV table. The first bad row ends it, with its line.
package struct ArticleTableReader {
  private let name: String
  private var table: DelimitedTable
  /// Whether the table is the user's own. One with page ids and a measure of the pages is a copy of the wiki's data.
  private let isPersonal: Bool
  /// A column of that name may be the user's own, so a word that is no kind is counted and not refused.
  package private(set) var unknownKindCount = 0
  package private(set) var firstUnknownKind: PlacesError?
  /// How many rows are at 0, 0. They are kept, since there are articles about that very spot.
  package private(set) var zeroCount = 0

  package init(_ source: ByteSource, columns: ColumnChoice? = nil) throws {
    try self.init([], named: source.name, continuing: source, columns: columns)
  }

  package init(_ bytes: [UInt8], named name: String, continuing source: ByteSource? = nil, columns: ColumnChoice? = nil)
    throws
  {
    self.name = name
    do {
      table = try DelimitedTable(TableStart(bytes, continuing: source, choice: columns))
      try Self.check(table.columns)
    } catch let error as PlacesError {
      throw error.at(file: name)
    }
    let columns = table.columns
    let hasMeasure = [Column.links, .popularity, .length].contains { !columns.matches(for: $0).isEmpty }
    isPersonal = columns.matches(for: .pageID).isEmpty || !hasMeasure
  }

  package var line: Int { table.line }
  /// Which columns are read as what, unless that is obvious.
  package var notice: String? { table.notice.map { "\(name): \($0)" } }

  /// An import needs a title, and uses every column that it knows.
  private static func check(_ columns: TableColumns) throws {
    guard !columns.matches(for: .title).isEmpty else {
      throw PlacesError(.invalidInput, "the header has no title column, only \(columns.headings.listed)")
        .suggesting(.nameColumns([]))
    }
    for column in Column.allCases where ![.latitude, .longitude, .position].contains(column) {
      let matches = columns.matches(for: column)
      guard matches.count > 1 else { continue }
      throw PlacesError(
        .invalidInput, "two columns mean the same: \(matches.prefix(2).map { columns.headings[$0] }.listed)"
      )
      .suggesting(
        .nameColumns(matches.prefix(2).map { "\(column)=" + ColumnChoice.pick(of: $0, in: columns.headings) }))
    }
  }

  package mutating func next() throws -> ArticleRecord? {
    do {
      guard try table.advance() else { return nil }
    } catch let error as PlacesError {
      throw error.at(file: name)
    }
    do {
      return try record()
    } catch let error as PlacesError {
      throw error.at(file: name, line: line)
    }
  }

  private mutating func givenKind() throws -> GivenKind? {
    guard let name = try table.known(.kind) else { return nil }
    do {
      return GivenKind(try ArticleKind(parsing: name), from: .table)
    } catch let error as PlacesError {
      unknownKindCount += 1
      firstUnknownKind = firstUnknownKind ?? error.at(line: line)
      return nil
    }
  }

  private mutating func record() throws -> ArticleRecord {
    let coordinate = try table.coordinate()
    if coordinate.latitude == 0, coordinate.longitude == 0 { zeroCount += 1 }
    guard let title = try table.text(.title) else { throw PlacesError(.invalidInput, "the title is missing") }
    var record = ArticleRecord(pageID: try table.count(.pageID), title: title.asTitle, coordinate: coordinate)
    record.personalPart = isPersonal ? .place : nil
    record.description = try table.text(.description)
    record.type = try table.text(.type).flatMap(ArticleRecord.normalizedType)
    record.givenKind = try givenKind()
    record.dim = try table.count(.dim)
    record.links = try table.count(.links)
    record.popularity = try table.fraction(.popularity)
    record.length = try table.count(.length)
    if let item = try table.known(.wikidata) {
      record.wikidata = ArticleRecord.wikidataNumber(item)
      guard record.wikidata != nil else {
        throw PlacesError(.invalidInput, "'\(item.prefix(60))' is not a Wikidata id such as Q727")
      }
    }
    return record
  }
}

extension String {
  /// As MediaWiki stores a title, so that it finds its page: composed, and with ordinary spaces.
  var asTitle: String {
    guard unicodeScalars.contains(where: { $0.value == 0xa0 || $0.value >= 0x300 }) else { return self }
    return precomposedStringWithCanonicalMapping.replacing("\u{a0}", with: " ")
  }
}

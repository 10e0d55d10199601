import PlacesCommon
import PlacesDB

/// A position of a batch, with its place among the others.
package struct BatchPoint: Sendable {
  package let index: Int
  package let position: Coordinate

  package init(index: Int, position: Coordinate) {
    self.index = index
    self.position = position
  }
}

/// The rows that a format with columns would write, kept as values. One thread uses a table at a time.
package final class ColumnTable: @unchecked Sendable {
  /// Adds each report's rows to a table, and writes no bytes.
  private struct Writer: FormatWriter {
    let table: ColumnTable
    let keepsEmptyReports: Bool

    func write(_ report: Report) throws -> Int {
      try report.forEachFeature(keepingEmpty: keepsEmptyReports) { row in
        var feature = row
        feature.isExact = true
        try table.append(feature)
      }
      return report.hits.count
    }

    func finish(_ summary: DocumentSummary) {}
  }

  package private(set) var rowCount = 0

  private let source: ReportFormat
  private let builders: [ColumnBuilder]

  /// Makes a table of the format's chosen fields or counts.
  package convenience init(for format: ReportFormat) { self.init(format.layout.fields ?? [], from: format) }

  /// Makes a table for a batch, whose counts need not repeat the places that they are of.
  package convenience init(forBatchIn format: ReportFormat) {
    self.init(format.layout.counts?.countFields ?? format.layout.fields ?? [], from: format)
  }

  private init(_ fields: [Field], from format: ReportFormat) {
    source = format
    builders = fields.map(ColumnBuilder.init)
  }

  package var columns: [FieldColumn] { builders.map(\.column) }

  /// The format to give a ``ReportWriter`` that is to fill this table.
  package var format: ReportFormat {
    var format = ReportFormat("columns", mediaType: "") { _, layout in
      Writer(table: self, keepsEmptyReports: layout.keepsEmptyReports)
    }
    format.layout = source.layout
    return format
  }

  /// Adds a row for each point. The database has the articles' introductions.
  package func append(_ found: PointAnswers, for points: ArraySlice<BatchPoint>, from database: PlacesDatabase) throws {
    var feature = Feature(report: Report(ofBatchWith: found.marks), isExact: true)
    source.prepare(&feature.report, from: database)
    for (point, answer) in zip(points, found.answers) {
      feature.report.move(to: point, answer: answer)
      feature.hit = answer.hit
      feature.rank = answer.hit == nil ? nil : 1
      try append(feature)
    }
  }

  /// Adds rows of which nothing is known.
  package func appendUnknown(count: Int) {
    for builder in builders { builder.appendUnknown(count: count) }
    rowCount += count
  }

  /// Puts the rows of a like table, which are those of some points, in those points' places.
  package func place(_ part: ColumnTable, of points: ArraySlice<BatchPoint>) {
    for (builder, column) in zip(builders, part.columns) { builder.place(column, of: points) }
  }

  private func append(_ feature: borrowing Feature) throws {
    for builder in builders { try builder.append(feature) }
    rowCount += 1
  }
}

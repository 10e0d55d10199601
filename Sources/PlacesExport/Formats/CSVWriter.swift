import PlacesCommon
import PlacesDB

extension ReportFormat {
  /// A row for each article, for spreadsheets.
  public static let csv = ReportFormat("csv", mediaType: "text/csv", sections: CSVWriter.self)
}

private struct CSVWriter: SectionedFormat {
  /// Released columns keep their places, so a new one goes at the very end, after the user's own.
  private static let columns = """
    rank title lat lon distance_m along_m count description type links wiki page_id url app_url origin coverage licence \
    kind saved origin_row origin_lat origin_lon
    """.words
  private static let columnsBeforeOrigin = columns.firstIndex(of: "origin") ?? 0

  private let layout: ReportLayout
  private let fields: [Field]?

  init(_ layout: ReportLayout) {
    self.layout = layout
    fields = layout.fields
  }

  func opening(isFile: Bool) -> String {
    if let names = fields?.map(\.name) {
      return CSVRow.header(names + layout.joinedNames(beside: names), isFile: isFile)
    }
    let ours = Self.columns + (layout.includesText ? ["extract"] : [])
    return CSVRow.header(ours + layout.joinedNames(beside: ours) + layout.lastNames.all, isFile: isFile)
  }

  func writeSection(for report: Report, to output: Output) throws {
    if let fields { return try write(fields, of: report, to: output) }
    let origin = report.origin?.description
    let row = CSVRow(text: output.text)
    try report.forEachHit { rank, hit in
      row.text.append(rank)
      add(hit, to: row, scratch: output.scratch)
      row.add(origin)
      row.add(report.coverage.rawValue)
      row.add(hit.article.hasPage ? hit.article.storedWiki.credit : nil)
      row.add(hit.article.kind?.rawValue)
      row.add(report.isSaved(hit)) { row.text.append(literal: $0 ? "true" : "false") }
      try end(row, of: report, about: hit)
      try output.flushIfFull()
    }
    guard report.hits.count == 0, layout.joinedColumns != nil else { return }
    row.skip(Self.columnsBeforeOrigin - 1)
    row.add(origin)
    row.add(report.coverage.rawValue)
    row.skip(3)
    try end(row, of: report, about: nil)
  }

  private func write(_ fields: [Field], of report: Report, to output: Output) throws {
    let row = CSVRow(text: output.text)
    try report.forEachFeature(keepingEmpty: layout.keepsEmptyReports) { feature in
      let start = row.text.count
      for (index, field) in fields.enumerated() {
        if index > 0 { row.skip(1) }
        try row.append(field, of: feature)
      }
      for cell in report.row?.cells ?? [] { row.add(typed: cell.text) }
      // A reader would pass over a row that is one empty cell.
      if row.text.count == start { row.text.append(literal: "\"\"") }
      row.text.append(literal: "\r\n")
      try output.flushIfFull()
    }
  }

  private func add(_ hit: ArticleHit, to row: CSVRow, scratch: TextBuffer) {
    let article = hit.article
    let title = article.title
    let wiki = article.storedWiki
    let numbers = article.numbers
    let links = ArticleLinks(title: title, wiki: wiki, in: scratch)
    row.add(title)
    row.add(article.coordinate.latitude)
    row.add(article.coordinate.longitude)
    row.add(hit.distance?.meters.rounded(decimals: 1))
    row.add(hit.distanceAlong?.meters.rounded(decimals: 1))
    row.add(hit.cluster?.countText)
    row.add(article.description)
    row.add(article.type)
    row.add(numbers.links)
    row.add(wiki.name)
    row.add(numbers.pageID)
    guard article.hasPage else { return row.skip(2) }
    row.add(links.page) { row.text.append(spreadsheetField: $0) }
    row.add(links) { $0.appendAppLink(to: row.text) }
  }

  private func end(_ row: CSVRow, of report: Report, about hit: ArticleHit?) throws {
    let article = hit?.article
    row.add(report.row?.number)
    row.add(report.origin?.coordinate.latitude)
    row.add(report.origin?.coordinate.longitude)
    if layout.includesText { row.add(typed: try article.flatMap(report.introduction)) }
    for cell in report.row?.cells ?? [] { row.add(typed: cell.text) }
    let whereabouts = article?.whereabouts
    row.add(whereabouts?.country?.code)
    row.add(whereabouts?.region?.code)
    let mark = hit.flatMap(report.mark)
    row.add(mark?.list)
    row.add(typed: mark?.note)
    row.text.append(literal: "\r\n")
  }
}

/// Writes the fields after a row's first. `nil` is an empty one.
struct CSVRow {
  let text: TextBuffer

  /// Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
  static func header(_ names: [String], isFile: Bool) -> String {
    (isFile ? "\u{feff}" : "") + names.map(\.spreadsheetField).joined(separator: ",") + "\r\n"
  }

  @inline(__always)
  func add<Value>(_ value: Value?, appending append: (Value) -> Void) {
    text.append(ascii: ",")
    if let value { append(value) }
  }

  func add(_ value: Int?) { add(value) { text.append($0) } }
  func add(_ value: Double?) { add(value) { text.append($0) } }
  func add(_ value: String?) { add(value) { $0.withBytes(text.append(spreadsheetField:)) } }
  func add(typed value: String?) { add(value) { $0.withBytes(text.append(typedField:)) } }
  func skip(_ count: Int) { for _ in 0..<count { text.append(ascii: ",") } }

  /// Unlike `add`, it writes no comma first.
  fileprivate func append(_ field: Field, of feature: Feature) throws {
    switch field.reader {
    case .text(let read): try read(feature)?.withBytes(text.append(spreadsheetField:))
    case .integer(let read): if let value = read(feature) { text.append(value) }
    case .number(let read): if let value = read(feature) { text.append(value) }
    case .truth(let read): if let value = read(feature) { text.append(literal: value ? "true" : "false") }
    }
  }
}

import PlacesCommon
import PlacesDB

extension ReportFormat {
  /// Columns for reading, fitted to a terminal's width if one is given.
  public static func table(width: Int? = nil) -> ReportFormat {
    var format = ReportFormat("table", mediaType: "text/plain", otherExtensions: ["txt"], sections: TableWriter.self)
    format.layout.width = width
    return format
  }
}

private struct TableWriter: SectionedFormat {
  private static let grid = TextGrid(columns: [
    "#": .right, "Title": .elastic, "Note": .left, "Wiki": .left, "Distance": .right, "Km": .right, "Articles": .right,
    "Position": .left, "Kind": .left, "Description": .elastic,
  ])

  private let layout: ReportLayout

  init(_ layout: ReportLayout) { self.layout = layout }

  private var width: Int? { layout.width }
  var separator: String { "\n" }

  func writeSection(for report: Report, to output: Output) throws {
    if let page = report.page, layout.fields == nil {
      try output.write(page.text(width: width))
    } else {
      try output.write(report.heading.printable.wrapped(to: width) + "\n")
      let facts = layout.joinedFacts(of: report)
      if !facts.isEmpty { try output.write(facts.joined(separator: "; ").printable.wrapped(to: width) + "\n") }
      if let counts = layout.counts { return try output.write(counts.table(of: report, width: width)) }
      try report.hits.count == 0 ? output.write("No articles.\n") : writeRows(of: report, to: output)
    }
  }

  func closing(_ summary: DocumentSummary) -> String {
    summary.credits.isEmpty ? "" : "\n" + summary.credits.map { $0.printable.wrapped(to: width) + "\n" }.joined()
  }

  /// The hits are read twice, first for the widths, so that none has to be kept.
  private func writeRows(of report: Report, to output: Output) throws {
    if let fields = layout.fields { return try write(fields, of: report, to: output) }
    let showsWiki = report.hits.wikis.count > 1
    var grid = Self.grid
    try report.forEachHit { rank, hit in grid.measure(report.row(of: hit, rank: rank, showsWiki: showsWiki)) }
    grid.fit(to: width)
    try output.write(grid.headingLine)
    try report.forEachHit { rank, hit in
      try output.write(grid.line(report.row(of: hit, rank: rank, showsWiki: showsWiki)))
      if let note = report.mark(of: hit)?.note { try output.write(note.indentedParagraphs(width: width)) }
      guard layout.includesText, let introduction = try report.introduction(of: hit.article) else { return }
      try output.write(introduction.indentedParagraphs(width: width) + "\n")
    }
  }

  private func write(_ fields: [Field], of report: Report, to output: Output) throws {
    let styles: [TextGrid.Style] = fields.map { if case .text = $0.reader { .elastic } else { .right } }
    var grid = TextGrid(headings: fields.map(\.name), styles: styles)
    func row(of feature: Feature) throws -> [String?] { try fields.map { try $0.text(of: feature) } }
    // A column that was asked for is shown even if it is empty.
    grid.measure(fields.map(\.name))
    try report.forEachFeature(keepingEmpty: false) { grid.measure(try row(of: $0)) }
    grid.fit(to: width)
    try output.write(grid.headingLine)
    try report.forEachFeature(keepingEmpty: false) { try output.write(grid.line(row(of: $0))) }
  }
}

extension Report {
  fileprivate func row(of hit: ArticleHit, rank: Int, showsWiki: Bool) -> [String?] {
    let article = hit.article
    let position = article.coordinate
    let compass = origin == nil ? "" : " " + ((direction(of: hit) ?? "") + "  ").prefix(2)
    let showsPosition = radius == nil && origin == nil
    return [
      String(rank),
      article.title,
      isSaved(hit) == true ? "saved" : nil,
      showsWiki ? article.wiki.name : nil,
      hit.distance.map { "\($0)\(compass)" },
      hit.distanceAlong?.kilometerMark,
      hit.cluster?.countText,
      showsPosition ? "\(position.latitude.plainText(decimals: 4)), \(position.longitude.plainText(decimals: 4))" : nil,
      article.kind?.rawValue,
      article.description ?? (article.kind == nil ? article.type : nil),
    ]
  }
}

extension Distance {
  /// Kilometres with one decimal, as on a marker beside a path.
  var kilometerMark: String {
    let tenths = Int((min(meters, 1e15) / 100).rounded())
    return "\(tenths / 10).\(tenths % 10)"
  }
}

extension String {
  var paragraphs: [String] { split(whereSeparator: \.isNewline).map(String.init) }

  /// For reading under a line of a table.
  package func indentedParagraphs(width: Int?) -> String {
    let indent = "    "
    let lines = paragraphs.flatMap { $0.printable.wrapped(to: Swift.min(width ?? 100, 100) - indent.count).paragraphs }
    return lines.map { indent + $0 + "\n" }.joined()
  }
}

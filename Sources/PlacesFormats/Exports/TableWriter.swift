import PlacesDB

extension ReportFormat {
  /// Columns for reading, fitted to a terminal's width if one is given.
  public static func table(width: Int? = nil) -> ReportFormat {
    ReportFormat("table", mediaType: "text/plain", otherExtensions: ["txt"], sections: TableWriter(width: width))
  }
}

private struct TableWriter: SectionedFormat {
  private static let grid = TextGrid(columns: [
    "#": .right, "Title": .elastic, "Wiki": .left, "Distance": .right, "Km": .right, "Articles": .right,
    "Position": .left, "Kind": .left, "Description": .elastic,
  ])

  let width: Int?
  var separator: String { "\n" }

  func writeSection(for report: Report, to output: Output) throws {
    if let page = report.page {
      try output.write(page.text(width: width))
    } else {
      try output.write(report.heading.printable.wrapped(to: width) + "\n")
      try report.hits.count == 0 ? output.write("No articles.\n") : writeRows(of: report, to: output)
    }
  }

  func closing(_ summary: DocumentSummary) -> String {
    summary.credits.isEmpty ? "" : "\n" + summary.credits.map { $0.printable.wrapped(to: width) + "\n" }.joined()
  }

  /// The hits are read twice, first for the widths, so that none has to be kept.
  private func writeRows(of report: Report, to output: Output) throws {
    let showsWiki = report.hits.wikis.count > 1
    var grid = Self.grid
    try report.forEachHit { rank, hit in grid.measure(report.row(of: hit, rank: rank, showsWiki: showsWiki)) }
    grid.fit(to: width)
    try output.write(grid.headingLine)
    try report.forEachHit { rank, hit in
      try output.write(grid.line(report.row(of: hit, rank: rank, showsWiki: showsWiki)))
    }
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

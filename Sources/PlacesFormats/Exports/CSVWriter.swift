import PlacesDB

extension ReportFormat {
  /// A row for each article, for spreadsheets.
  public static let csv = ReportFormat("csv", mediaType: "text/csv", sections: CSVWriter())
}

private struct CSVWriter: SectionedFormat {
  private static let header =
    "rank,title,lat,lon,distance_m,along_m,count,description,type,links,wiki,page_id,url,app_url,origin,coverage,licence,kind"

  /// Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
  func opening(isFile: Bool) -> String { (isFile ? "\u{feff}" : "") + Self.header + "\r\n" }

  func writeSection(for report: Report, to output: Output) throws {
    let origin = report.origin?.description
    let row = CSVRow(text: output.text)
    try report.forEachHit { rank, hit in
      let article = hit.article
      let title = article.title
      let wiki = article.storedWiki
      let links = ArticleLinks(title: title, wiki: wiki, in: output.scratch)
      row.text.append(rank)
      row.add(title)
      row.add(article.coordinate.latitude)
      row.add(article.coordinate.longitude)
      row.add(hit.distance?.meters.rounded(decimals: 1))
      row.add(hit.distanceAlong?.meters.rounded(decimals: 1))
      row.add(hit.cluster?.countText)
      row.add(article.description)
      row.add(article.type)
      row.add(article.links)
      row.add(wiki.wiki.name)
      row.add(article.pageID)
      row.add(links.page) { row.text.append(spreadsheetField: $0) }
      row.add(links) { $0.appendAppLink(to: row.text) }
      row.add(origin)
      row.add(report.coverage.rawValue)
      row.add(wiki.credit)
      row.add(article.kind?.rawValue)
      row.text.append(literal: "\r\n")
      try output.flushIfFull()
    }
  }
}

/// Writes the fields after a row's first. `nil` is an empty one.
private struct CSVRow {
  let text: TextBuffer

  @inline(__always)
  func add<Value>(_ value: Value?, appending append: (Value) -> Void) {
    text.append(ascii: ",")
    if let value { append(value) }
  }

  func add(_ value: Int?) { add(value) { text.append($0) } }
  func add(_ value: Double?) { add(value) { text.append($0) } }
  func add(_ value: String?) { add(value) { $0.withBytes(text.append(spreadsheetField:)) } }
}

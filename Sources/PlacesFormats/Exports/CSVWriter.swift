import PlacesDB

extension ReportFormat {
  /// A row for each article, for spreadsheets.
  public static let csv = ReportFormat("csv", makeWriter: CSVWriter.init)
}

private struct CSVWriter: FormatWriter {
  private static let header =
    "rank,title,lat,lon,distance_m,along_m,count,description,type,links,wiki,page_id,url,app_url,origin,coverage,licence,kind"

  private let output: Output

  init(_ output: Output) throws {
    self.output = output
    // Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
    try output.write((output.isFile ? "\u{feff}" : "") + Self.header + "\r\n")
  }

  func write(_ report: Report) throws -> Int {
    let origin = report.origin?.description.spreadsheetField
    try report.forEachHit { rank, hit in
      let article = hit.article
      let fields: [String?] = [
        String(rank),
        article.title.spreadsheetField,
        article.coordinate.latitude.plainText,
        article.coordinate.longitude.plainText,
        hit.distance?.meters.plainText(decimals: 1),
        hit.distanceAlong?.meters.plainText(decimals: 1),
        hit.cluster?.countText,
        article.description?.spreadsheetField,
        article.type?.spreadsheetField,
        article.links?.description,
        article.wiki.name.spreadsheetField,
        article.pageID?.description,
        article.address.spreadsheetField,
        article.appAddress.spreadsheetField,
        origin,
        report.coverage.rawValue,
        article.credit.spreadsheetField,
        article.kind?.rawValue,
      ]
      try output.write(fields.map { $0 ?? "" }.joined(separator: ",") + "\r\n")
    }
    return report.hits.count
  }

  func finish(_ summary: DocumentSummary) {}
}

import PlacesDB

extension ReportFormat {
  /// A row for each article, for spreadsheets.
  public static let csv = ReportFormat("csv") { reports in
    let header =
      "rank,title,lat,lon,distance_m,along_m,count,description,type,links,wiki,page_id,url,app_url,origin,coverage,licence"
    let rows = reports.flatMap { report in
      report.entries.enumerated().map { index, entry in
        let article = entry.article
        let cells: [String?] = [
          String(index + 1), article.title.spreadsheetCell, article.coordinate.latitude.plainText,
          article.coordinate.longitude.plainText, entry.distance?.meters.plainText(decimals: 1),
          entry.distanceAlong?.meters.plainText(decimals: 1), entry.pin?.countText,
          article.description?.spreadsheetCell,
          article.type?.spreadsheetCell, article.links?.description, article.wiki.name.spreadsheetCell,
          article.pageID?.description,
          article.address.spreadsheetCell, article.appAddress.spreadsheetCell,
          report.origin?.description.spreadsheetCell,
          report.coverage.rawValue, article.credit.spreadsheetCell,
        ]
        return cells.map { $0 ?? "" }.joined(separator: ",")
      }
    }
    return ([header] + rows).map { $0 + "\r\n" }.joined()
  }
}

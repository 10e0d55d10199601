import PlacesCommon
import PlacesDB

extension ReportFormat {
  /// One object to a line for each report. Unknown values are `null`; fields may be added, and never change.
  public static let json = ReportFormat("json", mediaType: "application/json", sections: JSONWriter.self)
}

private struct JSONWriter: SectionedFormat {
  private let includesText: Bool
  /// They have an object of their own, so they keep their names.
  private let joinedNames: [String]?
  private let fields: [Field]?
  private let counts: CountLayout?

  init(_ layout: ReportLayout) {
    includesText = layout.includesText
    fields = layout.fields
    counts = layout.counts
    joinedNames = layout.joinedColumns == nil ? nil : layout.joinedNames(beside: [])
  }

  func writeSection(for report: Report, to output: Output) throws {
    let text = output.text
    var answer = JSONObject(in: text)
    answer.begin("origin")
    if report.origin == nil && joinedNames == nil {
      text.append(literal: "null")
    } else {
      appendOrigin(of: report, to: text)
    }
    answer.add("radius_m", report.radius?.meters.rounded(decimals: 6))
    answer.add("coverage", report.coverage.rawValue)
    if let counts { answer.add("counts", counts.json(of: report)) }
    answer.begin("articles")
    var articles = JSONList(in: text)
    let members = ArticleMembers(of: report, in: output, includesText: includesText)
    try report.forEachHit { rank, hit in
      articles.beginElement()
      var article = JSONObject(in: text)
      if let fields {
        article.add(try fields.members(of: Feature(report: report, rank: rank, hit: hit)))
      } else {
        try members.add(hit, to: &article)
      }
      article.close()
      try output.flushIfFull()
    }
    articles.close()
    let credits = report.hits.wikis.map(\.credit)
    answer.add("licence", credits.isEmpty ? nil : credits.joined(separator: " "))
    answer.add("notices", JSON(report.allNotices.map(\.json)))
    answer.close()
    text.append(ascii: "\n")
  }

  private func appendOrigin(of report: Report, to text: TextBuffer) {
    var origin = JSONObject(in: text)
    defer { origin.close() }
    origin.add("name", report.origin?.name)
    origin.add("lat", report.origin?.coordinate.latitude)
    origin.add("lon", report.origin?.coordinate.longitude)
    guard let joinedNames, let row = report.row else { return }
    origin.add("row", row.number)
    origin.begin("properties")
    var properties = JSONObject(in: text)
    properties.add(row.cells, named: joinedNames)
    properties.close()
  }
}

import PlacesDB

extension ReportFormat {
  /// One object to a line for each report. Unknown values are `null`; fields may be added, and never change.
  public static let json = ReportFormat("json", mediaType: "application/json", sections: JSONWriter())
}

private struct JSONWriter: SectionedFormat {
  func writeSection(for report: Report, to output: Output) throws {
    let text = output.text
    var answer = JSONObject(in: text)
    answer.add(
      "origin", report.origin,
      appending: { location in
        var origin = JSONObject(in: text)
        origin.add("name", location.name)
        origin.add("lat", location.coordinate.latitude)
        origin.add("lon", location.coordinate.longitude)
        origin.close()
      })
    answer.add("radius_m", report.radius?.meters.rounded(decimals: 6))
    answer.add("coverage", report.coverage.rawValue)
    answer.begin("articles")
    text.append(ascii: "[")
    let members = ArticleMembers(of: report, in: output)
    try report.forEachHit { rank, hit in
      if rank > report.firstRank { text.append(literal: ", ") }
      var article = JSONObject(in: text)
      members.add(hit, to: &article)
      article.close()
      try output.flushIfFull()
    }
    text.append(ascii: "]")
    let credits = report.hits.wikis.map(\.credit)
    answer.add("licence", credits.isEmpty ? nil : credits.joined(separator: " "))
    answer.close()
    text.append(ascii: "\n")
  }
}

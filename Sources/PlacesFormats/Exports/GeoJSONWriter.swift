import PlacesDB

extension ReportFormat {
  /// A GeoJSON feature collection of points.
  public static let geoJSON = ReportFormat("geojson", mediaType: "application/geo+json", sections: GeoJSONWriter())
}

private struct GeoJSONWriter: SectionedFormat {
  var separator: String { ",\n" }

  func opening(isFile: Bool) -> String { "{\"type\": \"FeatureCollection\", \"features\": [\n" }

  func hasSection(for report: Report) -> Bool { report.hits.count > 0 }

  func writeSection(for report: Report, to output: Output) throws {
    let text = output.text
    let origin = report.origin?.description
    let members = ArticleMembers(of: report, in: output)
    try report.forEachHit { rank, hit in
      if rank > report.firstRank { text.append(separator) }
      text.append(literal: #"{"type": "Feature", "geometry": {"type": "Point", "coordinates": ["#)
      text.append(hit.article.coordinate.longitude)
      text.append(literal: ", ")
      text.append(hit.article.coordinate.latitude)
      text.append(literal: #"]}, "properties": "#)
      var properties = JSONObject(in: text)
      properties.add("name", hit.article.title)
      properties.add("rank", rank)
      properties.add("origin", origin)
      members.add(hit, to: &properties)
      properties.add("coverage", report.coverage.rawValue)
      properties.close()
      text.append(ascii: "}")
      try output.flushIfFull()
    }
  }

  /// The licence comes last, since only then is it known which wikis are shown.
  func closing(_ summary: DocumentSummary) -> String {
    "\n], \"licence\": \(JSON(summary.credits.joined(separator: " ")))}\n"
  }
}

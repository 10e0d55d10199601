import PlacesDB

extension ReportFormat {
  /// A GeoJSON feature collection of points.
  public static let geoJSON = ReportFormat("geojson", makeWriter: GeoJSONWriter.init)
}

private struct GeoJSONWriter: FormatWriter {
  private let output: Output
  private var separator = ""

  init(_ output: Output) throws {
    self.output = output
    try output.write("{\"type\": \"FeatureCollection\", \"features\": [\n")
  }

  mutating func write(_ report: Report) throws -> Int {
    let origin = JSON(report.origin?.description)
    try report.forEachHit { rank, hit in
      let position = hit.article.coordinate
      let geometry = JSON(["type": JSON("Point"), "coordinates": JSON([position.longitude, position.latitude])])
      var properties: JSON.Members = ["name": JSON(hit.article.title), "rank": JSON(rank), "origin": origin]
      properties += report.jsonMembers(of: hit)
      properties += ["coverage": JSON(report.coverage.rawValue)]
      let feature = JSON(["type": JSON("Feature"), "geometry": geometry, "properties": JSON(properties)])
      try output.write(separator + feature.description)
      separator = ",\n"
    }
    return report.hits.count
  }

  /// The licence comes last, since only then is it known which wikis are shown.
  func finish(_ summary: DocumentSummary) throws {
    try output.write("\n], \"licence\": \(JSON(summary.credits.joined(separator: " ")))}\n")
  }
}

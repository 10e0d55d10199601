import PlacesCommon
import PlacesDB

extension ReportFormat {
  /// A GeoJSON feature collection of points.
  public static let geoJSON = ReportFormat("geojson", mediaType: "application/geo+json", sections: GeoJSONWriter.self)
}

struct GeoJSONWriter: SectionedFormat {
  static let collectionStart = "{\"type\": \"FeatureCollection\", \"features\": [\n"
  private static let ownNames = "name rank origin coverage origin_row origin_lat origin_lon".words

  private let includesText: Bool
  private let joinedNames: [String]?
  private let lastNames: LastColumnNames
  private let fields: [Field]?
  private let keepsEmptyReports: Bool

  init(_ layout: ReportLayout) {
    includesText = layout.includesText
    lastNames = layout.lastNames
    fields = layout.fields
    keepsEmptyReports = layout.keepsEmptyReports
    let ours = fields?.map(\.name) ?? Self.ownNames + ArticleMembers.names
    joinedNames = layout.joinedColumns == nil ? nil : layout.joinedNames(beside: ours)
  }

  var separator: String { ",\n" }

  func opening(isFile: Bool) -> String { Self.collectionStart }

  func hasSection(for report: Report) -> Bool { report.hits.count > 0 || keepsEmptyReports }

  func writeSection(for report: Report, to output: Output) throws {
    if let fields { return try write(fields, of: report, to: output) }
    let text = output.text
    let origin = report.origin?.description
    let members = ArticleMembers(of: report, in: output, includesText: includesText)
    members.lastNames = lastNames
    try report.forEachHit { rank, hit in
      if rank > report.firstRank { text.append(separator) }
      Self.beginFeature(at: hit.article.coordinate, in: text)
      var properties = JSONObject(in: text)
      properties.add("name", hit.article.title)
      properties.add("rank", rank)
      properties.add("origin", origin)
      try members.add(hit, to: &properties)
      end(&properties, of: report)
      try output.flushIfFull()
    }
    guard report.hits.count == 0, joinedNames != nil else { return }
    Self.beginFeature(at: nil, in: text)
    var properties = JSONObject(in: text)
    properties.add("name", String?.none)
    properties.add("rank", Int?.none)
    properties.add("origin", origin)
    end(&properties, of: report)
  }

  private func write(_ fields: [Field], of report: Report, to output: Output) throws {
    try report.forEachFeature(keepingEmpty: keepsEmptyReports) { feature in
      if feature.rank ?? 0 > report.firstRank { output.text.append(separator) }
      Self.beginFeature(at: feature.position, in: output.text)
      var properties = JSONObject(in: output.text)
      properties.add(try fields.members(of: feature))
      properties.add(report.row?.cells ?? [], named: joinedNames ?? [])
      properties.close()
      output.text.append(ascii: "}")
      try output.flushIfFull()
    }
  }

  /// The caller appends the properties, and then a closing brace.
  static func beginFeature(at position: Coordinate?, in text: TextBuffer) {
    guard let position else { return text.append(literal: #"{"type": "Feature", "geometry": null, "properties": "#) }
    text.append(literal: #"{"type": "Feature", "geometry": {"type": "Point", "coordinates": ["#)
    text.append(position.longitude)
    text.append(literal: ", ")
    text.append(position.latitude)
    text.append(literal: #"]}, "properties": "#)
  }

  private func end(_ properties: inout JSONObject, of report: Report) {
    properties.add("coverage", report.coverage.rawValue)
    if let joinedNames, let row = report.row {
      properties.add("origin_row", row.number)
      properties.add("origin_lat", report.origin?.coordinate.latitude)
      properties.add("origin_lon", report.origin?.coordinate.longitude)
      properties.add(row.cells, named: joinedNames)
    }
    properties.close()
    properties.text.append(ascii: "}")
  }

  /// The licence and the notices come last, since they depend on all of the answers.
  func closing(_ summary: DocumentSummary) -> String {
    let text = TextBuffer()
    text.append(literal: "\n]")
    var collection = JSONObject(continuingIn: text)
    collection.add("licence", summary.credits.joined(separator: " "))
    collection.add("notices", JSON(summary.questionNotices.map(\.json)))
    collection.close()
    return text.string + "\n"
  }
}

import PlacesCommon
import PlacesDB

// Every field that can be chosen by its name. docs/formats.md lists them.

extension Field {
  static let all = ofArticle + ofPlace + ofHit + ofUser + ofQuestion

  /// The fields with these names, which must be among ``all``.
  static func named(_ names: String) -> [Field] { names.words.compactMap { name in all.first { $0.name == name } } }

  private static let ofArticle = [
    Field("title", .text { $0.article?.title }),
    Field("description", .text { $0.article?.description }),
    Field("kind", .text { $0.article?.kind?.rawValue }),
    Field("type", .text { $0.article?.type }),
    Field("wiki", .text { $0.article?.wiki.name }),
    Field("page_id", .integer { $0.article?.pageID }),
    Field("wikidata", .text { $0.article?.wikidataID }),
    Field("score", .number { $0.article?.score }),
    Field("links", .integer { $0.article?.links }),
    Field("popularity", .number { $0.article?.popularity }),
    Field("languages", .integer { $0.article?.languageCount }),
    Field("length", .integer { $0.article?.length }),
    Field("url", .text { $0.article.flatMap { $0.hasPage ? $0.address : nil } }),
    Field("app_url", .text { $0.article.flatMap { $0.hasPage ? $0.appAddress : nil } }),
    Field("thumbnail_url", .text { $0.article?.thumbnailAddress }),
    Field("extract", .text { try $0.article.flatMap($0.report.introduction) }),
    Field("licence", .text { $0.article.flatMap { $0.hasPage ? $0.credit : nil } }),
    Field("fetched_at", .text { $0.article?.fetchedAt?.ISO8601Format() }),
    Field("sample", .truth { $0.article?.isSample }),
  ]

  private static let ofPlace = [
    Field("lat", .number { $0.article?.coordinate.latitude }),
    Field("lon", .number { $0.article?.coordinate.longitude }),
    Field("geo_uri", .text { $0.article?.geoURI }),
    Field("dim_m", .number { $0.article?.dim?.meters }),
    Field("country", .text { $0.article?.country?.code }),
    Field("region", .text { $0.article?.region?.code }),
    Field("country_name", .text { $0.article?.country?.name }),
    Field("region_name", .text { $0.article?.region?.name }),
  ]

  private static let ofHit = [
    Field("rank", .integer { $0.rank }),
    Field("distance_m", .number { $0.meters($0.hit?.distance) }),
    Field("along_m", .number { $0.meters($0.hit?.distanceAlong) }),
    Field("count", .integer { $0.hit?.cluster?.count }),
    Field("count_capped", .truth { $0.hit?.cluster?.isCountCapped }),
  ]

  private static let ofUser = [
    Field("saved", .truth { $0.hit.flatMap($0.report.isSaved) }),
    Field("list", .text { $0.hit.flatMap($0.report.mark)?.list }),
    Field("note", .text { $0.hit.flatMap($0.report.mark)?.note }),
  ]

  private static let ofQuestion = [
    Field("origin", .text { $0.report.origin?.description }),
    Field("origin_row", .integer { $0.report.row?.number }),
    Field("origin_lat", .number { $0.report.origin?.coordinate.latitude }),
    Field("origin_lon", .number { $0.report.origin?.coordinate.longitude }),
    Field("coverage", .text { $0.report.coverage.rawValue }),
  ]
}

extension ReportFormat {
  /// The names that ``choosingFields(_:)`` takes.
  public static let fieldNames = Field.all.map(\.name)

  /// This format with only these columns or keys for each article, in this order.
  ///
  /// It throws for a name that is not among ``fieldNames``, and for GPX, KML, KMZ and HTML, which have no columns.
  public func choosingFields(_ names: [String]) throws -> ReportFormat {
    try checkHasColumns(for: "fields")
    guard !names.isEmpty else { throw PlacesError(.invalidInput, "no field is named") }
    var format = self
    format.layout.chosenFields = try names.distinct(by: \.self).map { name in
      guard let field = Field.all.first(where: { $0.name == name }) else {
        throw PlacesError.noChoice(String(name.prefix(60)), among: Self.fieldNames)
      }
      return field
    }
    return names.contains("extract") ? format.includingText() : format
  }

  package var hasChosenFields: Bool { layout.chosenFields != nil }

  /// The chosen fields of each of the reports' articles, or `nil` if none were chosen.
  package func chosenFields(of reports: [Report]) throws -> [JSON]? {
    guard let fields = layout.fields else { return nil }
    var objects: [JSON] = []
    for report in reports {
      try report.forEachFeature(keepingEmpty: false) { objects.append(JSON(try fields.members(of: $0))) }
    }
    return objects
  }

  func checkHasColumns(for subject: String) throws {
    let names = [ReportFormat.table(), .json, .csv, .geoJSON, .geoPackage].map(\.name)
    guard !names.contains(name) else { return }
    throw PlacesError(.invalidInput, "\(name) has no place for \(subject); choose \(names.joined(separator: ", "))")
  }
}

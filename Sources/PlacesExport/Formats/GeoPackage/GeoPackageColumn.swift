import PlacesDB

/// An attribute of the layer.
struct GeoPackageColumn: Sendable {
  /// A row of the feature table. There is no hit where a join keeps a place without articles.
  struct Feature {
    let report: Report
    var rank: Int?
    var hit: ArticleHit?

    var article: Article? { hit?.article }
  }

  let name: String
  private let type: String
  let value: @Sendable (Feature) throws -> any SQLValue

  private init(_ name: String, _ type: String, value: @escaping @Sendable (Feature) throws -> any SQLValue) {
    self.name = name
    self.type = type
    self.value = value
  }

  var definition: String { "\"\(name.replacing("\"", with: "\"\""))\" \(type)" }

  /// The user's columns are text, so that they stay as they were typed.
  static func all(for layout: ReportLayout) -> [GeoPackageColumn] {
    let text = Self("extract", "TEXT") { try $0.article.flatMap($0.report.introduction) }
    let ours = usual + (layout.includesText ? [text] : [])
    let joined = layout.joinedNames(beside: ["fid", "geom"] + ours.map(\.name)).enumerated().map { index, name in
      Self(name, "TEXT") { $0.report.row?.cells[index].text }
    }
    let names = layout.lastNames
    return ours + joined + [
      Self(names.country, "TEXT") { $0.article?.country?.code },
      Self(names.region, "TEXT") { $0.article?.region?.code },
      Self(names.list, "TEXT") { $0.hit.flatMap($0.report.mark)?.list },
      Self(names.note, "TEXT") { $0.hit.flatMap($0.report.mark)?.note },
    ]
  }

  private static let usual = [
    Self("title", "TEXT") { $0.article?.title },
    Self("rank", "INTEGER") { $0.rank },
    Self("kind", "TEXT") { $0.article?.kind?.rawValue },
    Self("description", "TEXT") { $0.article?.description },
    Self("lat", "DOUBLE") { $0.article?.coordinate.latitude },
    Self("lon", "DOUBLE") { $0.article?.coordinate.longitude },
    Self("distance_m", "DOUBLE") { $0.hit?.distance?.meters.rounded(decimals: 1) },
    Self("along_m", "DOUBLE") { $0.hit?.distanceAlong?.meters.rounded(decimals: 1) },
    Self("count", "INTEGER") { $0.hit?.cluster?.count },
    Self("count_capped", "BOOLEAN") { $0.hit?.cluster?.isCountCapped },
    Self("type", "TEXT") { $0.article?.type },
    Self("links", "INTEGER") { $0.article?.links },
    Self("score", "DOUBLE") { $0.article?.score },
    Self("wiki", "TEXT") { $0.article?.wiki.name },
    Self("page_id", "INTEGER") { $0.article?.pageID },
    Self("wikidata", "TEXT") { $0.article?.wikidataID },
    Self("url", "TEXT") { $0.article.flatMap { $0.hasPage ? $0.address : nil } },
    Self("sample", "BOOLEAN") { $0.article?.isSample },
    Self("saved", "BOOLEAN") { $0.hit.flatMap($0.report.isSaved) },
    Self("coverage", "TEXT") { $0.report.coverage.rawValue },
    Self("origin", "TEXT") { $0.report.origin?.description },
    Self("origin_row", "INTEGER") { $0.report.row?.number },
    Self("origin_lat", "DOUBLE") { $0.report.origin?.coordinate.latitude },
    Self("origin_lon", "DOUBLE") { $0.report.origin?.coordinate.longitude },
  ]
}

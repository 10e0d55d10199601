import PlacesDB
import PlacesExport

/// What the page has to know before it draws anything.
struct MapSettings {
  /// The first view holds this many of the best articles.
  private static let homeArticleCount = 100

  let json: JSON

  init(for call: Call) throws {
    let site = call.site
    let wikis = try call.database.readCached(\.wikis).map { stored in
      JSON([
        "name": JSON(stored.wiki.name), "language": JSON(stored.wiki.language),
        "credit": JSON(stored.credit), "licence": JSON(stored.wiki.licence), "is_sample": JSON(stored.isSample),
        "is_imported": JSON(stored.hasTable),
      ])
    }
    json = JSON([
      "wikis": JSON(wikis),
      "kinds": JSON(ArticleKind.allCases.map { JSON(["name": JSON($0.rawValue), "is_sight": JSON($0.isSight)]) }),
      "countries": JSON(Country.allCases.map { JSON(["code": JSON($0.code), "name": JSON($0.name)]) }),
      "formats": JSON(strings: ReportFormat.all().map(\.name)),
      "home": JSON(try Self.home(for: call).edges),
      "base_map": JSON(["credit": JSON(BaseMap.credit), "max_zoom": JSON(BaseMap.maximumZoom)]),
      "streets": site.streets?.json ?? .null,
      "is_owner": JSON(call.isOwner),
      "fetch_reach_m": JSON(meters: call.isOwner && site.fetcher != nil ? Fetcher.maximumReach : nil),
    ])
  }

  /// Around the user's first location, or else around the best articles.
  private static func home(for call: Call) throws -> BoundingBox {
    let location = call.isOwner ? try call.database.locations().first : nil
    let area = location.map { Area.circle(around: $0.coordinate, radius: .defaultIngestRadius) }
    let near = try area.map { try call.database.answer(PlacesQuery($0, limit: homeArticleCount)).articles } ?? []
    let best = near.isEmpty ? try call.database.answer(PlacesQuery(limit: homeArticleCount)).articles : near
    guard !best.isEmpty else { return area?.shape.bounds ?? .world }
    let latitudes = best.map(\.coordinate.latitude).sorted()
    let longitudes = best.map(\.coordinate.longitude).sorted()
    // A few outliers would leave the rest in a heap.
    let first = best.count / 20
    let last = best.count - 1 - first
    return try BoundingBox(
      west: longitudes[first], south: latitudes[first], east: longitudes[last], north: latitudes[last])
  }
}

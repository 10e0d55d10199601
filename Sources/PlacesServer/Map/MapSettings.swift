import PlacesDB
import PlacesExport

/// What the page has to know before it draws anything.
struct MapSettings {
  /// The first view holds this many of the best articles.
  static let homeArticleCount = 100
  private static let leastSightCount = 10

  let wikis: [StoredWiki]
  /// The best articles of the first view.
  let homeArticles: [Article]
  /// The first view, if there are no such articles.
  var emptyHome = BoundingBox.world
  /// The share of those articles that the first view leaves out on each side, lest the rest lie in a heap.
  var outlierShare = 0.05
  var countries = Array(Country.allCases)
  var formats = ReportFormat.all().map(\.name) + ["zip"]
  var baseMapZoom = BaseMap.maximumZoom
  let streets: StreetTiles?
  var isOwner = true
  var fetchReach: Distance?

  var members: JSON.Members {
    let wikis = wikis.map { stored in
      JSON([
        "name": JSON(stored.wiki.name), "language": JSON(stored.wiki.language),
        "credit": JSON(stored.credit), "licence": JSON(stored.wiki.licence), "is_sample": JSON(stored.isSample),
        "is_imported": JSON(stored.hasTable),
      ])
    }
    return [
      "wikis": JSON(wikis),
      "kinds": JSON(ArticleKind.allCases.map { JSON(["name": JSON($0.rawValue), "is_sight": JSON($0.isSight)]) }),
      "countries": JSON(countries.map { JSON(["code": JSON($0.code), "name": JSON($0.name)]) }),
      "formats": JSON(strings: formats),
      "home": JSON(home.edges),
      "opens_on_sights": JSON(opensOnSights),
      "base_map": JSON(["credit": JSON(BaseMap.credit), "max_zoom": JSON(baseMapZoom)]),
      "streets": streets?.json ?? .null,
      "is_owner": JSON(isOwner),
      "fetch_reach_m": JSON(meters: fetchReach),
    ]
  }

  /// Where most articles have no kind, as in a table of shops, Sights would hide what the user came for.
  private var opensOnSights: Bool {
    let sightCount = homeArticles.count { $0.kind?.isSight == true }
    return sightCount >= Self.leastSightCount && sightCount > homeArticles.count { $0.kind == nil }
  }

  private var home: BoundingBox {
    guard !homeArticles.isEmpty else { return emptyHome }
    let latitudes = homeArticles.map(\.coordinate.latitude).sorted()
    let longitudes = homeArticles.map(\.coordinate.longitude).sorted()
    let first = homeArticles.count < 20 ? 0 : Int(Double(homeArticles.count) * outlierShare)
    let last = homeArticles.count - 1 - first
    return BoundingBox(
      validWest: longitudes[first], south: latitudes[first], east: longitudes[last], north: latitudes[last])
  }
}

extension MapSettings {
  /// The first view is around the user's first location, or else around the best articles.
  init(for call: Call) throws {
    let database = call.database
    let location = call.isOwner ? try database.locations().first : nil
    let area = location.map { Area.circle(around: $0.coordinate, radius: .defaultIngestRadius) }
    let near = try area.map { try database.answer(PlacesQuery($0, limit: Self.homeArticleCount)).articles } ?? []
    let best = near.isEmpty ? try database.answer(PlacesQuery(limit: Self.homeArticleCount)).articles : near
    self.init(wikis: try database.readCached(\.wikis), homeArticles: best.map(\.article), streets: call.site.streets)
    emptyHome = area?.shape.bounds ?? .world
    isOwner = call.isOwner
    fetchReach = call.isOwner && call.site.fetcher != nil ? Fetcher.maximumReach : nil
  }
}

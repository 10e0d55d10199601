import PlacesDB
import PlacesExport

/// GeoData's `geosearch`, as a list or a generator, with any radius and any box.
struct GeosearchModule {
  private static let radii = 10...Int(Earth.halfCircumference.rounded(.up))
  private static let defaultRadius = 500
  private static let defaultLimit = 10

  private let module: ActionModule
  private let center: Coordinate
  private let properties: [String]
  private var articles: [Article] = []

  init(_ request: ActionRequest, asGenerator: Bool) throws {
    module = request.module(.geosearch, asGenerator: asGenerator)
    try module.refuseSeveral(of: ["coord", "page", "bbox"])
    let origin = try module.page("page")
    let area = try Self.area(around: origin, askedOf: module)
    center = area.shape.anchor
    properties = try module.values("prop", among: ["type", "name", "dim", "country", "region", "globe"]) ?? []
    _ = try module.choice("globe", among: ["earth"])

    var query = PlacesQuery(area, limit: try module.limit() ?? Self.defaultLimit, filter: request.filter)
    query.order = try module.choice("sort", among: ["distance", "relevance"]) == "relevance" ? .top : .distance
    let maximumDim = try module.integer("maxdim", in: 0...Int(Int32.max))
    query.filter.maximumDim = maximumDim.map { Distance(meters: UInt($0)) }
    let wantsPrimary = try module.wantsPrimaryCoordinates()
    guard try module.wantsArticles(), wantsPrimary else { return }
    articles = try module.articles(answering: query, around: origin)
    guard query.order == .distance else { return }
    // Those that show the same distance come by page id.
    let keys = articles.map { [center.meters(to: $0.coordinate).rounded(decimals: 1), Double($0.actionPageID)] }
    articles = articles.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) }.map { articles[$0] }
  }

  func list() -> JSON.Members { ["geosearch": JSON(articles.map(row))] }

  /// On Wikipedia, too, the index counts from -1 in the order of the page ids, and tells neither distance nor rank.
  func pages() -> PageSet {
    let sorted = articles.sorted { $0.actionPageID < $1.actionPageID }
    return PageSet(sorted.enumerated().map { PageSet.Page(article: $1, generatorData: ["index": JSON($0 - 1)]) })
  }

  private func row(of article: Article) -> JSON {
    var members = article.actionMembers
    members += [
      "lat": JSON(article.coordinate.latitude), "lon": JSON(article.coordinate.longitude),
      "dist": JSON(meters: center.distance(to: article.coordinate)), "primary": module.format.yes,
    ]
    let known = ["type": JSON(article.type), "dim": JSON(meters: article.dim)]
    // The globe is left out where it is Earth.
    for name in properties where name != "globe" { members.add(name, known[name] ?? .null) }
    return JSON(members)
  }

  private static func area(around origin: Article?, askedOf module: ActionModule) throws -> Area {
    let radius = try module.integer("radius", in: radii) ?? defaultRadius
    if let edges = module.numbers("bbox") { return .box(try box(edges, askedOf: module)) }
    guard let center = try origin?.coordinate ?? module.coordinate("coord") else {
      throw module.missing("coord", "page", "bbox")
    }
    return .circle(around: center, radius: Distance(meters: UInt(radius)))
  }

  /// Top, left, bottom, right. CirrusSearch leaves out the south and west edges, so that neighbours repeat no page.
  private static func box(_ edges: [Double], askedOf module: ActionModule) throws -> BoundingBox {
    guard edges.count == 4, edges[0] > edges[2], edges[1] != edges[3],
      let box = try? BoundingBox(west: edges[1], south: edges[2], east: edges[3], north: edges[0])
    else { throw module.error("invalid-bbox", "Invalid bounding box.") }
    return try BoundingBox(
      west: abs(box.west) == 180 ? box.west : box.west.nextUp, south: box.south == -90 ? box.south : box.south.nextUp,
      east: box.east, north: box.north)
  }
}

extension ActionModule {
  /// No other coordinates are stored.
  func wantsPrimaryCoordinates() throws -> Bool {
    let choice = try choice("primary", among: ["primary", "secondary", "all"]) ?? "primary"
    if choice != "primary" { warn("unsupported", "Only primary coordinates are stored.") }
    return choice != "secondary"
  }
}

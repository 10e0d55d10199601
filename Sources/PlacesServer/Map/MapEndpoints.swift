import PlacesDB
import PlacesExport
import PlacesInput
import PlacesService

// What the page asks for besides the commands' answers.

extension Endpoint {
  static let map = [settings, status, screen, card, find, route] + tiles + staticSite

  private static let settings = Endpoint(
    path: "/map/settings", summary: "What the page can offer, and where it starts", contents: [.mapData]
  ) { call in
    Response(JSON(try MapSettings(for: call).members))
  }

  private static let status = Endpoint(
    path: "/map/status", summary: "A number that changes with the file, and how far a fetch has come",
    contents: [.mapData]
  ) { call in
    let fetch = call.isOwner ? call.site.fetcher?.json : nil
    return Response(JSON(["revision": JSON(call.site.revision.number), "fetch": fetch ?? .null]))
  }

  private static let screen = Endpoint(
    path: "/map/screen",
    summary: "A viewport's pins, and a list: what is around a position, or else all that is saved, or else its top",
    required: [.box], optional: [.cells, limit, .radius, order] + AnyOption.position + QueryOptions.filters,
    contents: [.mapData]
  ) { call in
    let options = try QueryOptions(call.options)
    let box = try call.required(.box)
    let list =
      try call.position().map(options.query(near:)) ?? options.query(in: options.filter.keepsToLists ? .world : box)
    let subject = PlacesQuery.Subject.pins(zoom: try call.options[.cells])
    let pins = try call.database.answer(PlacesQuery(.box(box), subject: subject, limit: .max, filter: list.filter))
    var answer = MapAnswer(from: call.database)
    answer.add("coverage", JSON(pins.coverage.rawValue))
    try answer.add("pins", pins.articles)
    try answer.add("articles", call.answer(list).articles)
    try answer.add("passed_over", call.passedOver(by: list))
    return answer.response()
  }

  private static let card = Endpoint(
    path: "/map/card", summary: "All that the page shows of one article", optional: AnyOption.identity,
    contents: [.mapData]
  ) { call in
    let article = try call.identifiedArticle()
    let translations = try call.database.translations(of: article)
    return Response(try MapCard(of: article, translations: translations, in: call.database).json)
  }

  private static let find = Endpoint(
    path: "/map/find", summary: "What a half-typed text, a coordinate or a link may mean", required: [.searchText],
    optional: AnyOption.position + [.box, .languages], contents: [.mapData]
  ) { call in
    try Finder(call).response()
  }

  private static let route = Endpoint(
    method: "POST", path: "/map/route", summary: "A route's line, and the top articles along it in travel order",
    optional: [QueryOptions.routeRadius, .every, .limit] + QueryOptions.filters,
    body: routeFile, contents: [.mapData]
  ) { call in
    try call.withPostedRoute {
      try routeAnswer(along: MapRoute($0.route(), named: $0.name, details: $0.routeDetails), to: call)
    }
  }

  /// More than a screen can tell apart.
  private static let maximumLinePointCount = 20_000
  private static let order = AnyOption.sort.described(as: "The order of the list", syntax: .choice(["top", "here"]))
  private static let limit = AnyOption.limit.described(as: "How many articles to list (default: 50)")

  private static func routeAnswer(along route: MapRoute, to call: Call) throws -> Response {
    var query = try QueryOptions(call.options).query(along: route.route)
    query.order = .route
    let found = try call.answer(query)
    var answer = MapAnswer(from: call.database)
    answer.add("coverage", JSON(found.coverage.rawValue))
    answer.add("route", route.json(maximumPointCount: maximumLinePointCount))
    try answer.add("articles", found.articles)
    try answer.add("passed_over", call.passedOver(by: query))
    return answer.response()
  }
}

extension AnyOption {
  fileprivate static let cells = Option.wholeNumber("cells", "The zoom of the pins' cells")
}

extension Endpoint.Content {
  static let mapData = json("MapData")
}

extension Call {
  /// The best articles that the question's filter by kind passed over for having no kind.
  fileprivate func passedOver(by query: PlacesQuery) throws -> [ArticleHit] {
    try PassedOverNotice.namedArticles(for: query, in: database).map { ArticleHit(article: $0) }
  }

  /// Too long an answer is refused, and never cut.
  fileprivate func answer(_ query: PlacesQuery) throws -> Answer<ArticleHit> {
    let maximum = site.limits.articleCount
    var query = query
    query.limit = min(query.limit, maximum + 1)
    let result = try database.result(of: query)
    guard result.hits.count <= maximum else {
      throw PlacesError(.limitExceeded, "an answer holds at most \(maximum.counting("article"))")
    }
    return Answer(articles: try result.hits.loaded(), coverage: result.coverage)
  }
}

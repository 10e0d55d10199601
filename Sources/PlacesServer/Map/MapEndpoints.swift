import PlacesDB
import PlacesExport
import PlacesService

// What the page asks for besides the commands' answers.

extension Endpoint {
  static let map = [settings, status, screen, find, route] + tiles

  private static let settings = Endpoint(
    path: "/map/settings", summary: "What the page can offer, and where it starts", contents: [.mapData]
  ) { call in
    Response(try MapSettings(for: call).json)
  }

  private static let status = Endpoint(
    path: "/map/status", summary: "A number that changes with the file, and how far a fetch has come",
    contents: [.mapData]
  ) { call in
    let fetch = call.isOwner ? call.site.fetcher?.json : nil
    return Response(JSON(["revision": JSON(call.site.revision.number), "fetch": fetch ?? .null]))
  }

  private static let screen = Endpoint(
    path: "/map/screen", summary: "A viewport's pins and its top articles", required: [.box],
    optional: [.cells, limit, order] + QueryOptions.filters,
    contents: [.mapData]
  ) { call in
    let list = try QueryOptions(call.options).query(in: call.required(.box))
    let subject = PlacesQuery.Subject.pins(zoom: try call.options[.cells])
    let pins = try call.database.answer(PlacesQuery(list.area, subject: subject, limit: .max, filter: list.filter))
    var answer = MapAnswer(from: call.database)
    answer.add("coverage", JSON(pins.coverage.rawValue))
    try answer.add("pins", pins.articles)
    try answer.add("articles", call.answer(list).articles)
    try answer.add("passed_over", call.passedOver(by: list))
    return answer.response()
  }

  private static let find = Endpoint(
    path: "/map/find", summary: "What a half-typed text, a coordinate or a link may mean", required: [.searchText],
    optional: AnyOption.position + [.languages], contents: [.mapData]
  ) { call in
    try Finder(call).response()
  }

  private static let route = Endpoint(
    method: "POST", path: "/map/route", summary: "A route's line, and the top articles along it in travel order",
    optional: [QueryOptions.routeRadius, .every, .limit] + QueryOptions.filters,
    body: routeFile, contents: [.mapData]
  ) { call in
    try call.withPostedRoute { try routeAnswer(along: $0.route(), to: call) }
  }

  private static let order = AnyOption.sort.described(as: "The order of the list", syntax: .choice(["top", "here"]))
  private static let limit = AnyOption.limit.described(as: "How many articles to list (default: 50)")

  private static func routeAnswer(along route: Route, to call: Call) throws -> Response {
    var query = try QueryOptions(call.options).query(along: route)
    query.order = .route
    let found = try call.answer(query)
    var answer = MapAnswer(from: call.database)
    answer.add("coverage", JSON(found.coverage.rawValue))
    answer.add("length_m", JSON(meters: route.length))
    answer.add(lines: route.segments)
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

import PlacesDB
import PlacesExport
import PlacesParsing
import PlacesService

// Each answers as the command of its name does, through the same `Responder` or `Overview`.

extension Endpoint {
  static let commands = [
    near, nearEach, view, search, show, along(by: "GET"), along(by: "POST"), within, `where`, info, locations, saved,
  ]

  private static let near = Endpoint(
    path: "/v1/near", summary: "The top articles around a place. With none, a line for each stored location",
    optional: [.place] + AnyOption.position + [.areaName] + QueryOptions.near + AnyOption.output,
    contents: Content.reports
  ) { call in
    try call.refuseTogether(.place, .latitude)
    let place = try call.position().map(Place.init) ?? call.options[.place]
    return try call.report { try $0.near(place, named: call.options[.areaName]) }
  }

  private static let nearEach = Endpoint(
    method: "POST", path: "/v1/near", summary: "The top articles around each place of a feed. JSON has a line for each",
    optional: QueryOptions.near + [.join, .columns] + AnyOption.output,
    body: "The places: a table, JSON, GeoJSON, GPX, KML, KMZ or a list of names", contents: Content.reports
  ) { call in
    try call.reportOnPostedFeed()
  }

  private static let view = Endpoint(
    path: "/v1/view", summary: "The top articles in a map's viewport", required: [.box],
    optional: QueryOptions.view + [.areaName] + AnyOption.output, contents: Content.reports
  ) { call in
    let box = try call.required(.box)
    return try call.report { try $0.view(box, named: call.options[.areaName]) }
  }

  private static let search = Endpoint(
    path: "/v1/search", summary: "Articles by name or description, anywhere", required: [.searchText],
    optional: QueryOptions.search + AnyOption.output, contents: Content.reports
  ) { call in
    try call.report { try $0.search(call.options[.searchText] ?? "") }
  }

  private static let show = Endpoint(
    path: "/v1/show", summary: "One article, with all that is known of it",
    optional: AnyOption.identity + [.languages] + AnyOption.output, contents: Content.reports
  ) { call in
    guard let title = call.options[.title], ![.wiki, .pageID, .latitude, .longitude].contains(where: call.options.has)
    else {
      return try call.report { try $0.show(call.identifiedArticle()) }
    }
    return try call.report { try $0.show(title) }
  }

  private static func along(by method: String) -> Endpoint {
    Endpoint(
      method: method, path: "/v1/along", summary: "The top articles along a route",
      optional: QueryOptions.along + [.areaName] + AnyOption.output, body: method == "POST" ? routeFile : nil,
      contents: Content.reports
    ) { call in
      guard let itinerary = try call.options[.via] else {
        return try call.withPostedRoute { file in
          try call.report { try $0.along(file, named: call.options[.areaName] ?? file.name) }
        }
      }
      guard call.request.body.isEmpty else { throw PlacesError(.invalidInput, "give either a file or via, not both") }
      return try call.report { try $0.along(itinerary) }
    }
  }

  private static let within = Endpoint(
    method: "POST", path: "/v1/within", summary: "The top articles inside polygons",
    optional: QueryOptions.view + AnyOption.output, body: "The polygons: GeoJSON, KML or KMZ", contents: Content.reports
  ) { call in
    try call.withPostedFile(named: "the polygons", options: .polygons) { file in
      try call.report { try $0.within(file, named: file.name) }
    }
  }

  private static let `where` = Endpoint(
    path: "/v1/where", summary: "The country and region that a place lies in",
    optional: [.place] + AnyOption.position + [.languages, .whereaboutsFormat.described(as: "The default is json")],
    contents: [.json("Whereabouts")]
      + WhereaboutsWriter.Format.allCases.filter { $0 != .json }.map { Content(mediaType: $0.mediaType) }
  ) { call in
    try call.refuseTogether(.place, .latitude)
    return try call.whereabouts(of: call.position().map(Place.init) ?? call.required(.place))
  }

  private static let info = Endpoint(
    path: "/v1/info", summary: "What the database holds and covers", optional: [.overviewOutput],
    contents: Content.overview("Info")
  ) { call in
    let counts = call.site.articleCounts
    guard call.isOwner else { return try call.overview(DatabaseOverview(forStrangers: call.database, counts: counts)) }
    return try call.overview(DatabaseOverview(call.database, counts: counts))
  }

  private static let locations = Endpoint(
    path: "/v1/locations", summary: "The places that an ingest fetches", optional: [.overviewOutput],
    contents: Content.overview("Locations"), access: .owner
  ) { call in
    try call.overview(LocationsOverview(call.database))
  }

  private static let saved = Endpoint(
    path: "/v1/saved", summary: "The entries of the user's lists", optional: [.lists, .languages] + AnyOption.output,
    contents: Content.reports(asJSON: "Saved"), access: .owner
  ) { call in
    try call.report { try $0.saved() }
  }

  static let routeFile = "The route: GPX, TCX, KML, KMZ or GeoJSON"
}

extension Endpoint.Content {
  fileprivate static let reports = reports(asJSON: "Answer")

  /// JSON is first, since a generated client reads every answer as the first form that is listed.
  fileprivate static func reports(asJSON schema: String) -> [Self] {
    let others = ReportFormat.all().filter { $0.name != ReportFormat.json.name }.map { format in
      Self(mediaType: format.mediaType, schema: format.name == ReportFormat.geoJSON.name ? "FeatureCollection" : nil)
    }
    return [.json(schema)] + others
  }

  fileprivate static func overview(_ schema: String) -> [Self] { [.json(schema), Self(mediaType: "text/plain")] }
}

extension AnyOption {
  static let searchText = TextOption("q", .text(placeholder: "TEXT"), "The words to look for")
  static let areaName = TextOption("name", .text(placeholder: "TEXT"), "What headings call the place, box or route")
  fileprivate static let place = Option("place", .place, "Coordinates, a name or a link", parse: Place.init(parsing:))
  fileprivate static let output: [AnyOption] = [.reportFormat.described(as: "The default is json"), .fields, .withText]
  fileprivate static let overviewOutput: AnyOption = .overviewFormat.described(as: "The default is json")
}

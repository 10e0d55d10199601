import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesInput
import PlacesService
import PlacesStreets

extension Endpoint {
  static let staticSite = [
    Endpoint(
      path: "/map/site", summary: "A viewport as a static site that works offline", required: [.box],
      optional: siteOptions, contents: [Content(mediaType: "application/zip")], isSlow: true
    ) { call in
      // The middle of the view may be where the user stands, or lives.
      let area = Area.box(CoarseGrid.cells(around: try call.required(.box)))
      return try call.site.postedFilePermits.withPermit { try call.zip(of: area, route: nil) }
    },
    Endpoint(
      method: "POST", path: "/map/site", summary: "A route, with what lies along it, as such a site",
      optional: siteOptions + [QueryOptions.routeRadius], body: routeFile,
      contents: [Content(mediaType: "application/zip")], isSlow: true
    ) { call in
      try call.withPostedRoute { file in
        let route = try MapRoute(file.route(), named: call.options[.areaName] ?? "Route", details: file.routeDetails)
        return try call.zip(of: QueryOptions(call.options).query(along: route.route).area, route: route)
      }
    },
  ]

  private static let siteOptions: [AnyOption] = [
    .areaName, .languages, .lists.described(as: "A list of the user's to put in it, with its notes"),
  ]
}

extension Call {
  fileprivate func zip(of area: Area, route: MapRoute?) throws -> Response {
    guard let page = site.page else { throw Failure.withoutLeaflet }
    let filter = Filter(languages: try options[.languages] ?? [])
    var request = StaticSite.Request(PackRequest(area: area, filter: filter, limit: nil, includesOwnPlaces: false))
    request.title = options[.areaName]
    request.lists = try options[.lists]?.sorted() ?? []
    request.route = route
    request.byteLimit = site.limits.answerBytes
    let staticSite = try StaticSite(request, from: database)
    let output = Output.memory()
    try staticSite.files(page: page, streets: streets(of: staticSite)) { _ in }.writeZip(to: output)
    return Response(output.text, mediaType: "application/zip")
  }

  /// `nil` where the map itself has no streets from a file.
  private func streets(of staticSite: StaticSite) throws -> (StreetTiles, StreetCut)? {
    guard let tiles = site.streets, tiles.archive != nil else { return nil }
    do {
      return (tiles, try staticSite.cut(of: tiles))
    } catch let error as PlacesError where error.code == .notFound {
      return nil
    }
  }
}

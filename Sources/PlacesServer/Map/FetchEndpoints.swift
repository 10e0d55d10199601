import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesService

extension Endpoint {
  static let fetching = [estimate, start, cancel]

  private static let estimate = Endpoint(
    method: "POST", path: "/map/estimate", summary: "Ask the wiki what fetching a viewport would take",
    required: [.box],
    optional: AnyOption.fetch, contents: [.mapData], access: .change
  ) { call in
    let fetcher = try call.fetcher()
    let order = try call.fetchOrder()
    let estimates = try waitFor { try await fetcher.estimates(for: order) }
    let counts = estimates.compactMap(\.articleCount)
    return Response(
      JSON([
        "hosts": JSON(strings: estimates.map(\.host).distinct(by: \.self)),
        "articles": JSON(counts.count == estimates.count ? counts.reduce(0, +) : nil),
        "seconds": JSON(estimates.map(\.seconds).reduce(0, +).rounded(.up)),
        "extras_seconds": JSON(estimates.map(\.extrasSeconds).reduce(0, +).rounded(.up)),
      ]))
  }

  private static let start = Endpoint(
    method: "POST", path: "/map/fetch", summary: "Start to fetch a viewport", required: [.box],
    optional: AnyOption.fetch,
    contents: [.mapData], access: .change
  ) { call in
    try call.fetcher().start(call.fetchOrder())
    return Response(try call.fetcher().json)
  }

  private static let cancel = Endpoint(
    method: "DELETE", path: "/map/fetch", summary: "Stop the fetch, and keep what it has", contents: [.mapData],
    access: .change
  ) { call in
    let fetcher = try call.fetcher()
    try waitFor { await fetcher.stop() }
    return Response(fetcher.json)
  }
}

extension AnyOption {
  fileprivate static let extras = Option.wholeNumber("extras", "For how many of the best to store text and pictures")
  fileprivate static let fetch: [AnyOption] = [.languages, .extras]
}

extension Call {
  fileprivate func fetcher() throws -> Fetcher {
    guard let fetcher = site.fetcher else {
      throw Failure(403, "forbidden", "this server was not told that it may fetch")
    }
    return fetcher
  }

  fileprivate func fetchOrder() throws -> Fetcher.Order {
    let box = try required(.box)
    guard box.reach <= Fetcher.maximumReach.meters else {
      throw PlacesError(.limitExceeded, "this view reaches over \(Fetcher.maximumReach) from its middle; zoom in")
    }
    return Fetcher.Order(
      box: box, languages: try options[.languages] ?? [],
      extrasLimit: min(try options[.extras] ?? 0, site.limits.articleCount))
  }
}

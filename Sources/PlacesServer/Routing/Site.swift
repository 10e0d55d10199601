import Foundation
import PlacesDB

/// All that the server serves: it finds a request's endpoint, checks who is asking, and runs it.
final class Site: Sendable {
  /// An answer is data. The HTML export has styles and pictures within it, and nothing else.
  private static let dataPolicy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"

  let database: PlacesDatabase
  let limits: Limits
  let policy: AccessPolicy
  let streets: StreetTiles?
  /// `nil` without Leaflet.
  let page: PageFiles?
  let fetcher: Fetcher?
  let revision: Revision
  let articleCounts = ArticleCountCache()
  let postedFilePermits: DispatchSemaphore
  /// A health check opens the file anew, so a flood of them at once could use up the descriptors.
  let healthCheckPermit = DispatchSemaphore(value: 1)
  private let log: @Sendable (String) -> Void
  private let endpoints: [String: [Endpoint]]
  /// Marks what stays the same while the server runs. It is weak, since it stands for the answer with or without gzip.
  private let entityTag = "W/\"\(UUID().uuidString)\""

  init(_ database: PlacesDatabase, configuration: Server.Configuration, token: OwnerToken?) throws {
    self.database = database
    limits = configuration.limits
    policy = AccessPolicy(token: token, otherOrigins: configuration.otherOrigins)
    postedFilePermits = DispatchSemaphore(value: limits.postedFileCount)
    log = configuration.log
    streets = configuration.streets
    fetcher = configuration.fetching.map { Fetcher(database: database, settings: $0) }
    revision = Revision(of: database)
    page = try configuration.leafletFolder.map(PageFiles.init)
    let files = page?.endpoints(tileOrigin: streets?.origin) ?? [.missingPage]
    endpoints = Dictionary(grouping: Endpoint.api + Endpoint.pageData + Endpoint.openAPI + files, by: \.path)
  }

  /// `beginWork` starts the request's clock.
  func response(to request: Request, beginWork: (Duration) -> Work) -> Response {
    let isOwner = policy.isOwner(request)
    var response: Response
    do {
      try policy.checkHost(of: request)
      response = try route(request, isOwner: isOwner, beginWork: beginWork)
    } catch {
      response = Failure(error, isOwner: isOwner).response
      if response.status >= 500 { logFailure(error, of: request) }
    }
    if request.acceptsGzip { response.compress() }
    secure(&response, allowing: policy.allowedOrigin(for: request))
    return response
  }

  /// For a request that was not read.
  func refusal(_ failure: Failure) -> Response {
    var response = failure.response
    secure(&response, allowing: nil)
    return response
  }

  private func route(_ request: Request, isOwner: Bool, beginWork: (Duration) -> Work) throws -> Response {
    let wikiName = endpoints[request.path] == nil ? String(request.path.dropFirst().prefix { $0 != "/" }) : nil
    let path = wikiName.map { "/" + Endpoint.wikiPlaceholder + request.path.dropFirst($0.count + 1) } ?? request.path
    guard let candidates = endpoints[path] else {
      throw Failure(404, "notFound", "nothing is at \(request.path.prefix(100)); openapi.json lists the routes")
    }
    let method = request.method == "HEAD" ? "GET" : request.method
    guard let endpoint = candidates.first(where: { $0.method == method }) else {
      return methodResponse(to: request, among: candidates)
    }
    guard isOwner || endpoint.access == .anyone else { throw Failure.notOwner }
    let call = try Call(request, to: endpoint, on: self, isOwner: isOwner, wikiName: wikiName)
    let isKnown = endpoint.isFixed && request.headers["if-none-match"] == entityTag
    let timeLimit = endpoint.access == .change || endpoint.isSlow && isOwner ? limits.changeTime : limits.queryTime
    var response = try SavedTraces.$areHidden.withValue(!isOwner) {
      isKnown ? Response(status: 304) : try beginWork(timeLimit).run { try endpoint.run(call) }
    }
    if endpoint.isFixed {
      response.headers["ETag"] = entityTag
    } else if isOwner, response.headers["Cache-Control"] == nil {
      response.headers["Cache-Control"] = "no-store"
    }
    return response
  }

  /// The line leaves out the query, which tells where people are and what they look for.
  private func logFailure(_ error: any Error, of request: Request) {
    let failure = Failure(error, isOwner: true)
    let subject = "\(request.method) \(request.path.prefix(100))"
    log("\(Date().ISO8601Format()) \(failure.status) \(subject) \(failure.code): \(failure.message)")
  }

  /// To `OPTIONS`, or to a method that the path does not have.
  private func methodResponse(to request: Request, among candidates: [Endpoint]) -> Response {
    func methods(of endpoints: [Endpoint]) -> String {
      (endpoints.flatMap { $0.method == "GET" ? ["GET", "HEAD"] : [$0.method] } + ["OPTIONS"]).joined(separator: ", ")
    }
    let refusal = Failure(405, "wrongMethod", "\(candidates[0].path) takes \(methods(of: candidates))")
    var response = request.method == "OPTIONS" ? Response(status: 204) : refusal.response
    response.headers["Allow"] = methods(of: candidates)
    guard request.method == "OPTIONS", policy.allowedOrigin(for: request) != nil else { return response }
    response.headers["Access-Control-Allow-Methods"] = methods(of: candidates)
    response.headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type, Api-User-Agent"
    return response
  }

  private func secure(_ response: inout Response, allowing origin: String?) {
    response.headers["X-Content-Type-Options"] = "nosniff"
    if response.headers["Cross-Origin-Resource-Policy"] == nil {
      response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    }
    // A browser would apply a 304's policy to the page that it has kept.
    if response.status != 304, response.headers["Content-Security-Policy"] == nil {
      response.headers["Content-Security-Policy"] = Self.dataPolicy
    }
    if response.headers["Cache-Control"] == nil { response.headers["Cache-Control"] = "no-cache" }
    if response.headers["Vary"] == nil {
      response.headers["Vary"] = policy.otherOrigins.isEmpty ? "Accept-Encoding" : "Accept-Encoding, Origin"
    }
    guard let origin else { return }
    response.headers["Access-Control-Allow-Origin"] = origin
    response.headers["Access-Control-Expose-Headers"] = "\(Response.noticesHeader), MediaWiki-API-Error"
  }
}

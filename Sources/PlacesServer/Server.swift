import Foundation
import PlacesDB
import PlacesInput

/// Serves a database over HTTP: the map, the commands' answers, and MediaWiki's geosearch.
package final class Server: Sendable {
  package struct Configuration: Sendable {
    package var host = "127.0.0.1"
    /// Zero takes any free one.
    package var port = 8080
    /// Whether to have no owner and to answer to any host name even on loopback, as for a proxy that lets others in.
    package var isPublic = false
    /// Gives the owner's token. A public server does not ask.
    package var token: @Sendable () -> OwnerToken = { OwnerToken() }
    /// Is given a line for each answer with a status of 500 or more.
    package var log: @Sendable (String) -> Void = { _ in }
    /// The origins whose pages may read answers, or `*`.
    package var otherOrigins: [String] = []
    package var streets: StreetTiles?
    /// Lets the page fetch its view.
    package var fetching: FetchSettings?
    /// Has leaflet.js and leaflet.css. Without it there is no map.
    package var leafletFolder: URL?
    /// Enough for a million articles.
    package var cacheBytes = 250_000_000
    package var limits = Limits()

    package init() {}
  }

  private static let cacheBytesPerArticle = 240

  package let url: String
  /// `nil` if the server is public. It then changes nothing, and shows the user's lists to nobody.
  package let token: OwnerToken?
  private let site: Site
  private let daemon: Daemon
  private let warming: Task<Void, any Error>

  /// Starts a server that answers from now until ``stop()``, which must be called.
  package init(databaseAt file: URL, configuration: Configuration) throws {
    var configuration = configuration
    configuration.limits = configuration.limits.fittedToOpenFileLimit()
    let socket = try ListeningSocket(host: configuration.host, port: configuration.port)
    url = socket.url
    let isPublic = configuration.isPublic || !AccessPolicy.isLoopback(address: socket.address)
    guard !isPublic || configuration.fetching == nil else {
      throw PlacesError(.invalidInput, "a server that others can reach changes nothing").blaming(option: "fetch")
    }
    let database = try Self.open(file, configuration: configuration, isPublic: isPublic)
    token = isPublic ? nil : configuration.token()
    site = try Site(database, configuration: configuration, token: token)
    daemon = try Daemon(on: socket, serving: site, limits: configuration.limits)
    // The caches would fill anyway. This way the first answers are as quick as the later ones, and memory stays level.
    let best = PlacesQuery(limit: configuration.cacheBytes / Self.cacheBytesPerArticle)
    warming = Task { [counts = site.articleCounts] in
      async let summary = database.perform { try $0.summary(listsAreas: false, counts: counts) }
      try await database.perform { try $0.reduce(best, into: ()) { _, _ in } }
      _ = try await summary
    }
  }

  /// The address that makes a browser the owner's. The token is in the fragment, which a browser sends to nobody.
  package var ownerURL: String? { token.map { url + "#token=" + $0.text } }

  /// Whether any request is under way.
  package var isBusy: Bool { daemon.clients.isBusy }

  /// Requests that are under way get a few seconds to finish. A fetch that is under way keeps what it has.
  package func stop() async {
    warming.cancel()
    // Draining blocks its thread, and the requests may need the threads that tasks run on.
    await withCheckedContinuation { continuation in
      DispatchQueue.global().async { [daemon] in continuation.resume(returning: daemon.stop()) }
    }
    await site.fetcher?.stop()
    _ = await warming.result
  }

  /// Only a server that can fetch makes a new file.
  private static func open(_ file: URL, configuration: Configuration, isPublic: Bool) throws -> PlacesDatabase {
    var settings = PlacesDatabase.Configuration()
    settings.cacheBytes = configuration.cacheBytes
    settings.maximumReaderCount = configuration.limits.readerCount
    let mayWrite = configuration.fetching != nil || !isPublic && fileSize(file.path) > 0
    return try PlacesDatabase(contentsOf: file, access: mayWrite ? .readWrite : .readOnly, configuration: settings)
  }
}

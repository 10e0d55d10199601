import Foundation
import PlacesDB
import PlacesFormats

/// Serves a database over HTTP: the map, the commands' answers, and MediaWiki's geosearch.
package final class Server: Sendable {
  package struct Configuration: Sendable {
    package var host = "127.0.0.1"
    /// Zero takes any free one.
    package var port = 8080
    /// Whether to treat everyone as a stranger even on loopback, as behind a proxy.
    package var isPublic = false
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

  /// So many that slow queries seldom make a quick one wait for a connection to the file.
  private static let readerCount = 64
  private static let cacheBytesPerArticle = 240

  package let url: String
  /// Whether it changes nothing, and keeps the user's lists to itself.
  package let isPublic: Bool
  private let site: Site
  private let daemon: Daemon
  private let warming: Task<Void, any Error>

  /// It answers from now until ``stop()``, which must be called.
  package init(databaseAt file: URL, configuration: Configuration) throws {
    let socket = try ListeningSocket(host: configuration.host, port: configuration.port)
    url = socket.url
    isPublic = configuration.isPublic || !AccessPolicy.isLoopback(address: socket.address)
    guard !isPublic || configuration.fetching == nil else {
      throw PlacesError(.invalidInput, "a server that others can reach changes nothing").blaming(option: "fetch")
    }
    let database = try Self.open(file, configuration: configuration, isPublic: isPublic)
    site = try Site(database, configuration: configuration, isPublic: isPublic)
    daemon = try Daemon(on: socket, serving: site, limits: configuration.limits)
    // The cache would fill anyway. This way the first answers are as quick as the later ones, and memory stays level.
    let best = PlacesQuery(limit: configuration.cacheBytes / Self.cacheBytesPerArticle)
    warming = Task { try await database.perform { try $0.reduce(best, into: ()) { _, _ in } } }
  }

  /// Whether any request is under way.
  package var isBusy: Bool { daemon.clients.isBusy }

  /// A fetch that is under way keeps what it has.
  package func stop() async {
    warming.cancel()
    daemon.stop()
    await site.fetcher?.stop()
    _ = await warming.result
  }

  /// Only a server that can fetch makes a new file.
  private static func open(_ file: URL, configuration: Configuration, isPublic: Bool) throws -> PlacesDatabase {
    var settings = PlacesDatabase.Configuration()
    settings.cacheBytes = configuration.cacheBytes
    settings.maximumReaderCount = readerCount
    let mayWrite = configuration.fetching != nil || !isPublic && fileSize(file.path) > 0
    return try PlacesDatabase(contentsOf: file, access: mayWrite ? .readWrite : .readOnly, configuration: settings)
  }
}

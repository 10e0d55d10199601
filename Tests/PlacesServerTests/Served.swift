import Foundation
import PlacesDB
import PlacesServer
import PlacesTestSupport

/// A server in this process, on a free loopback port and a database of its own.
final class Served: Sendable {
  static let home = Coordinate(52.35, 4.83)
  static let near = "/v1/near?lat=52.35&lon=4.83"

  let scratch = Scratch()
  let database: PlacesDatabase
  let server: Server
  /// Sends the owner's token, unless the server is public.
  let client: HTTPClient
  let stranger: HTTPClient
  private let logged = Locked<[String]>([])

  init(
    _ records: [ArticleRecord] = Synthetic.articles(200, around: home, within: 9000),
    configure: (inout Server.Configuration) throws -> Void = { _ in }
  ) throws {
    database = try scratch.database()
    try database.pack(records)
    var configuration = Server.Configuration()
    configuration.port = 0
    configuration.leafletFolder = scratch.folder
    for name in ["leaflet.js", "leaflet.css"] { try scratch.write("/* \(name) */", to: name) }
    configuration.log = { [logged] line in logged.withLock { $0.append(line) } }
    try configure(&configuration)
    server = try Server(databaseAt: database.url, configuration: configuration)
    client = HTTPClient(url: server.url, token: server.token?.text)
    stranger = HTTPClient(url: server.url)
  }

  deinit { Task { [server] in await server.stop() } }

  var log: [String] { logged.withLock { $0 } }

  func json(_ target: String) throws -> JSONValue { try client.get(target).json }

  /// A query that needs the file waits until the returned connection rolls back.
  func lockFile() throws -> Connection {
    let connection = try Connection(path: database.url.path, creating: false)
    try connection.execute("BEGIN EXCLUSIVE")
    return connection
  }
}

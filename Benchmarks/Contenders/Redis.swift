import PlacesDB
import PlacesTestSupport

/// Redis's GEOSEARCH over loopback. Each member is a whole result, so that one round trip is enough.
final class Redis {
  /// Redis cannot hold a position nearer to a pole.
  static let maximumLatitude = 85.05

  private static let sphereScale = 6_372_797.560856 / Earth.radius
  private static let unitSeparator: UInt8 = 0x1f

  private let socket: Socket

  init(port: Int, articles: [Article]) throws {
    socket = try Socket.connecting(to: port)
    var rest = articles.filter { abs($0.coordinate.latitude) < Self.maximumLatitude }[...]
    while !rest.isEmpty {
      let members = rest.prefix(1000).flatMap { article in
        // Redis would put longitude 180 off its grid.
        [
          min(article.coordinate.longitude, 179.999_999).description, article.coordinate.latitude.description,
          ResultRow(article.record).cells.map { $0 ?? "" }.joined(
            separator: String(Unicode.Scalar(Self.unitSeparator))),
        ]
      }
      _ = try command(["GEOADD", "places"] + members)
      rest = rest.dropFirst(1000)
    }
  }

  var peer: Peer {
    var peer = Peer("Redis", "GEOSEARCH", nearest: nearest)
    peer.emptyRoundTrip = { _ = try self.command(["PING"]) }
    return peer
  }

  private func nearest(in circle: Circle) throws -> [ResultRow] {
    try command([
      "GEOSEARCH", "places", "FROMLONLAT", circle.center.longitude.description, circle.center.latitude.description,
      "BYRADIUS", (circle.radius * Self.sphereScale).description, "m", "ASC", "COUNT", String(Suite.limit),
    ]).map { member in
      let cells = member.split(separator: Self.unitSeparator, omittingEmptySubsequences: false)
      return ResultRow(cells: cells.map { $0.isEmpty ? nil : $0 })
    }
  }

  /// Returns the strings of an array, and nothing for any other reply.
  private func command(_ words: [String]) throws -> [ArraySlice<UInt8>] {
    try socket.write(Array(("*\(words.count)\r\n" + words.map { "$\($0.utf8.count)\r\n\($0)\r\n" }.joined()).utf8))
    let reply = try socket.readLine()
    guard reply.first != "-" else { throw PlacesError(.refused, "Redis: \(reply)") }
    let count = reply.first == "*" ? Int(reply.dropFirst()) ?? 0 : 0
    return try (0..<count).map { _ in try socket.read((Int(socket.readLine().dropFirst()) ?? 0) + 2).dropLast(2) }
  }
}

import PlacesDB
import PlacesTestSupport

/// PostGIS over loopback, through prepared statements in PostgreSQL's own protocol.
///
/// It has a GiST index that the table is clustered on, and a B-tree on the rank. Its planner chooses between them.
final class PostGIS: Peer {
  /// A plan that the planner does not choose, and that wins for large circles: read in rank order until fifty are found.
  struct RankScan: Peer {
    let name = "PostGIS, rank scan"
    let server: PostGIS

    var top: ((Circle) throws -> [NearbyArticle])? { { try server.articles("scan", in: $0) } }
  }
  let name = "PostGIS"
  private let socket: Socket
  private let site: StoredWiki

  init(port: Int, articles: [Article]) throws {
    socket = try Socket.connecting(to: port)
    site = articles[0].storedWiki
    let greeting = Self.bytes(Int32(3 << 16)) + "user\0postgres\0\0".utf8
    try socket.write(Self.bytes(Int32(greeting.count + 4)) + greeting)
    _ = try rows()
    try execute(
      """
      CREATE EXTENSION postgis;
      CREATE TABLE article (id int, wiki int, page_id bigint, title text, lat float8, lon float8, description text,
        type text, dim bigint, links bigint, popularity float8, languages bigint, length bigint, wikidata bigint,
        thumbnail_url text, image text, fetched_at bigint, score float8, kind text, kind_source text,
        point geography GENERATED ALWAYS AS (ST_Point(lon, lat, 4326)::geography) STORED)
      """)
    try socket.write(Self.message("Q", "COPY article FROM STDIN (FORMAT csv)\0".utf8))
    for article in articles {
      let cells = article.cells.map { $0.map { "\"" + $0.replacing("\"", with: "\"\"") + "\"" } ?? "" }
      try socket.write(Self.message("d", (cells.joined(separator: ",") + "\n").utf8))
    }
    try socket.write(Self.message("c", []))
    _ = try rows()
    // The id is the place in the rank order.
    try execute("CREATE INDEX by_point ON article USING gist (point); CREATE INDEX by_rank ON article (id, lat)")
    try execute("CLUSTER article USING by_point")
    try execute("VACUUM ANALYZE article")

    let center = "ST_Point($2::float8, $1::float8, 4326)::geography"
    let select = "SELECT \(ArticleColumns.read) FROM article"
    let isWithin = "ST_DWithin(point, \(center), $3::float8, false)"
    try prepare("top", "\(select) WHERE \(isWithin) ORDER BY id LIMIT \(Suite.limit)")
    try prepare(
      "nearest",
      "SELECT \(ArticleColumns.read) FROM (SELECT *, point <-> \(center) AS away FROM article ORDER BY away LIMIT \(Suite.limit)) a "
        + "WHERE away <= $3::float8 ORDER BY away")
    let isInBand = "abs(lat - $1::float8) <= $3::float8 / 111000"
    try prepare("scan", "\(select) WHERE \(isInBand) AND _\(isWithin) ORDER BY id LIMIT \(Suite.limit)")
    try prepare("nothing", "SELECT 1")
  }

  var top: ((Circle) throws -> [NearbyArticle])? { { try self.articles("top", in: $0) } }
  var nearest: ((Circle) throws -> [NearbyArticle])? { { try self.articles("nearest", in: $0) } }
  var emptyRoundTrip: (() throws -> Void)? { { _ = try self.run("nothing", []) } }

  private func articles(_ statement: String, in circle: Circle) throws -> [NearbyArticle] {
    try run(statement, [circle.center.latitude, circle.center.longitude, circle.radius * meanSphereScale]).map {
      try Article(cells: $0, site: site).seen(from: circle.center)
    }
  }

  private func execute(_ sql: String) throws {
    try socket.write(Self.message("Q", "\(sql)\0".utf8))
    _ = try rows()
  }

  private func prepare(_ name: String, _ sql: String) throws {
    try socket.write(Self.message("P", "\(name)\0\(sql)\0\0\0".utf8) + Self.message("S", []))
    _ = try rows()
  }

  private func run(_ statement: String, _ numbers: [Double]) throws -> [[ArraySlice<UInt8>?]] {
    var bind = Array("\0\(statement)\0".utf8) + [0, 1, 0, 1] + Self.bytes(Int16(numbers.count))
    for number in numbers { bind += Self.bytes(Int32(8)) + Self.bytes(number.bitPattern) }
    try socket.write(Self.message("B", bind + [0, 0]) + Self.message("E", [0, 0, 0, 0, 0]) + Self.message("S", []))
    return try rows()
  }

  /// Reads until the server is ready again.
  private func rows() throws -> [[ArraySlice<UInt8>?]] {
    func length(_ bytes: ArraySlice<UInt8>) -> Int { Int(bytes.reduce(0 as Int32) { $0 << 8 | Int32($1) }) }
    var rows: [[ArraySlice<UInt8>?]] = []
    while true {
      let head = try socket.read(5)
      let body = try socket.read(length(head[1...]) - 4)
      if head[0] == UInt8(ascii: "Z") { return rows }
      if head[0] == UInt8(ascii: "E") { throw PlacesError(.refused, String(decoding: body, as: UTF8.self)) }
      guard head[0] == UInt8(ascii: "D") else { continue }
      var offset = 2
      rows.append(
        (0..<length(body[..<2])).map { _ in
          let count = length(body[offset..<offset + 4])
          offset += 4 + max(count, 0)
          return count < 0 ? nil : body[offset - count..<offset]
        })
    }
  }

  private static func message(_ kind: Unicode.Scalar, _ body: some Collection<UInt8>) -> [UInt8] {
    [UInt8(ascii: kind)] + bytes(Int32(body.count + 4)) + body
  }

  private static func bytes(_ number: some FixedWidthInteger) -> [UInt8] {
    withUnsafeBytes(of: number.bigEndian, Array.init)
  }
}

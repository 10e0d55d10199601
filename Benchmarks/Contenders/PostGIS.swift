import PlacesDB
import PlacesTestSupport

/// PostGIS over loopback, through prepared statements in PostgreSQL's own protocol.
///
/// The table is clustered on a GiST index. A B-tree on the rank holds the positions too, so a scan of it reads no rows.
final class PostGIS {
  private let socket: Socket

  init(port: Int, articles: [Article]) throws {
    socket = try Socket.connecting(to: port)
    let greeting = Self.bytes(Int32(3 << 16)) + "user\0postgres\0\0".utf8
    try socket.write(Self.bytes(Int32(greeting.count + 4)) + greeting)
    _ = try rows()
    try execute(
      """
      CREATE EXTENSION postgis;
      CREATE TABLE article (id int, title text, description text, lat float8, lon float8,
        point geography GENERATED ALWAYS AS (ST_Point(lon, lat, 4326)::geography) STORED)
      """)
    try socket.write(Self.message("Q", "COPY article FROM STDIN (FORMAT csv)\0".utf8))
    for article in articles {
      let cells = ([String(article.rowID)] + ResultRow(article.record).cells).map {
        $0.map { "\"" + $0.replacing("\"", with: "\"\"") + "\"" } ?? ""
      }
      try socket.write(Self.message("d", (cells.joined(separator: ",") + "\n").utf8))
    }
    try socket.write(Self.message("c", []))
    _ = try rows()
    // The id is the place in the rank order.
    try execute("CREATE INDEX by_point ON article USING gist (point)")
    try execute("CREATE UNIQUE INDEX by_rank ON article (id) INCLUDE (lat, lon)")
    try execute("CLUSTER article USING by_point")
    try execute("VACUUM ANALYZE article")

    let center = "ST_Point($2::float8, $1::float8, 4326)::geography"
    let select = "SELECT \(ResultRow.columns) FROM"
    let limit = "LIMIT \(Suite.limit)"
    try prepare(
      "top", "\(select) article WHERE ST_DWithin(point, \(center), $3::float8, false) ORDER BY id + 0 \(limit)")
    try prepare(
      "nearest",
      "\(select) (SELECT *, point <-> \(center) AS away FROM article ORDER BY away \(limit)) a "
        + "WHERE away <= $3::float8 ORDER BY away")
    try prepare(
      "scan",
      """
      \(select) (SELECT id FROM article WHERE lat BETWEEN $4::float8 AND $5::float8
        AND CASE WHEN $6::float8 <= $7::float8 THEN lon BETWEEN $6 AND $7 ELSE lon >= $6 OR lon <= $7 END
        AND _ST_DWithin(ST_Point(lon, lat, 4326)::geography, \(center), $3::float8, false) ORDER BY id \(limit)) best
      JOIN article USING (id) ORDER BY id
      """)
    try prepare("nothing", "SELECT 1")
    // Planning each query anew would take longer than running it, and a plan for any box must not sort the table.
    try execute("SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off")
  }

  var peers: [Peer] {
    var indexed = Peer("PostGIS", "GiST", top: query("top"), nearest: query("nearest"))
    indexed.emptyRoundTrip = { _ = try self.run("nothing", []) }
    return [indexed, Peer("PostGIS", "rank scan", top: query("scan", takesBounds: true))]
  }

  private func query(_ statement: String, takesBounds: Bool = false) -> Peer.Query {
    { circle in
      let box = circle.bounds
      let numbers = [circle.center.latitude, circle.center.longitude, circle.radius * meanSphereScale]
      let bounds = takesBounds ? [box.south, box.north, box.west, box.east] : []
      return try self.run(statement, numbers + bounds).map(ResultRow.init)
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

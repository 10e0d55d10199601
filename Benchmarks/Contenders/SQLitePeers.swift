import Foundation
import PlacesDB
import PlacesSQLite
import PlacesTestSupport

/// The ways to ask SQLite and SpatiaLite. An id is its article's rank, and the file is mapped.
struct SQLitePeers {
  /// The part of a statement that keeps to the latitudes of a circle's box, and to a range of longitudes.
  private typealias BoxQuery = (_ west: String, _ east: String) -> String

  private static let meters = "meters(?1, ?2, lat, lon)"
  private static let spatiaLiteMeters =
    "coalesce(ST_Distance(point, MakePoint(?2, ?1, 4326), 0) / \(meanSphereScale), 0)"

  private let connection: Connection

  init(copying database: PlacesDatabase, to file: URL) throws {
    connection = try Connection(path: file.path, creating: true)
    try connection.run("ATTACH ? AS source", database.url.path)
    try connection.execute(
      """
      PRAGMA mmap_size = 2147418112; PRAGMA cache_size = -200000;
      CREATE TABLE article (id INTEGER PRIMARY KEY, \(ResultRow.columns));
      INSERT INTO main.article SELECT id, \(ResultRow.columns) FROM source.article;
      DETACH source;
      CREATE VIRTUAL TABLE tree USING rtree (id, south, north, west, east);
      INSERT INTO tree SELECT id, lat, lat, lon, lon FROM article;
      CREATE TABLE position (id INTEGER PRIMARY KEY, y, x);
      INSERT INTO position SELECT id, lat, lon FROM article;
      CREATE INDEX by_position ON article (lat, lon);
      """)
    sqlite3_create_function(
      connection.handle, "meters", 4, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nil,
      { context, _, values in
        func point(_ index: Int) -> Coordinate {
          Coordinate(sqlite3_value_double(values?[index]), sqlite3_value_double(values?[index + 1]))
        }
        sqlite3_result_double(context, point(0).meters(to: point(2)))
      }, nil, nil)
  }

  func plain() throws -> [Peer] {
    let inTree: BoxQuery = {
      "SELECT id FROM tree WHERE north >= ?4 AND south <= ?5 AND east >= \($0) AND west <= \($1)"
    }
    let inIndex: BoxQuery = {
      "SELECT id FROM article INDEXED BY by_position WHERE lat BETWEEN ?4 AND ?5 AND lon BETWEEN \($0) AND \($1)"
    }
    let inTable: BoxQuery = { "SELECT id FROM position WHERE y BETWEEN ?4 AND ?5 AND x BETWEEN \($0) AND \($1)" }
    return [
      try peer("SQLite", "R*Tree", ids: inTree, in: "article", meters: Self.meters),
      try peer("SQLite", "B-tree", ids: inIndex, in: "article", meters: Self.meters),
      Peer("SQLite", "rank scan", top: try top(ids: inTable, in: "article", meters: Self.meters)),
    ]
  }

  /// Its index is read directly, which is quicker than through the `SpatialIndex` table.
  func spatiaLite() throws -> Peer {
    #if os(Linux)
      sqlite3_enable_load_extension(connection.handle, 1)
    #endif
    try connection.execute("SELECT load_extension('mod_spatialite')")
    try connection.execute(
      """
      SELECT InitSpatialMetadata(1, 'WGS84');
      CREATE TABLE place (id INTEGER PRIMARY KEY, \(ResultRow.columns));
      SELECT AddGeometryColumn('place', 'point', 4326, 'POINT', 'XY');
      INSERT INTO place SELECT *, MakePoint(lon, lat, 4326) FROM article;
      SELECT CreateSpatialIndex('place', 'point');
      """)
    let inTree: BoxQuery = {
      "SELECT pkid AS id FROM idx_place_point WHERE ymax >= ?4 AND ymin <= ?5 AND xmax >= \($0) AND xmin <= \($1)"
    }
    return try peer("SpatiaLite", "R*Tree", ids: inTree, in: "place", meters: Self.spatiaLiteMeters)
  }

  private func peer(_ product: String, _ plan: String, ids: BoxQuery, in table: String, meters: String) throws -> Peer {
    let nearest = try query(ids) {
      "SELECT \(ResultRow.columns), \(meters) AS away FROM (\($0)) CROSS JOIN \(table) USING (id) WHERE away <= ?3 ORDER BY away"
    }
    return Peer(product, plan, top: try top(ids: ids, in: table, meters: meters), nearest: nearest)
  }

  /// The ids are put in order first, so that only the rows that are needed are joined and measured.
  private func top(ids: BoxQuery, in table: String, meters: String) throws -> Peer.Query {
    try query(ids) {
      "SELECT \(ResultRow.columns) FROM (\($0) ORDER BY id LIMIT -1) CROSS JOIN \(table) USING (id) WHERE \(meters) <= ?3"
    }
  }

  private func query(_ ids: BoxQuery, _ select: (_ ids: String) -> String) throws -> Peer.Query {
    let limit = " LIMIT \(Suite.limit)"
    let plain = try connection.prepare(select(ids("?6", "?7")) + limit)
    let across180 = try connection.prepare(select(ids("?6", "180") + " UNION ALL " + ids("-180", "?7")) + limit)
    return { circle in
      let box = circle.bounds
      let statement = box.west > box.east ? across180 : plain
      let numbers = [
        circle.center.latitude, circle.center.longitude, circle.radius, box.south, box.north, box.west, box.east,
      ]
      for (index, number) in numbers.enumerated() { statement.bind(number, at: Int32(index + 1)) }
      var rows: [ResultRow] = []
      rows.reserveCapacity(Suite.limit)
      try statement.forEachRow {
        rows.append(ResultRow(title: $0.text(0) ?? "", description: $0.text(1), position: try $0.coordinate(2)))
      }
      return rows
    }
  }
}

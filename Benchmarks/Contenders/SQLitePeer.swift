import Foundation
import PlacesDB
import PlacesSQLite
import PlacesTestSupport

/// The usual ways to ask SQLite: find the candidates in a box by an index, test their distances, and sort.
struct SQLitePeer: Peer {
  private static let columns = ArticleColumns.read.split(separator: ", ").map { "a." + $0 }.joined(separator: ", ")
  private static let byRank =
    "score DESC, coalesce(languages, 0) DESC, coalesce(length, 0) DESC, coalesce(page_id, ''), title"

  let name: String
  let top: ((Circle) throws -> [NearbyArticle])?
  let nearest: ((Circle) throws -> [NearbyArticle])?

  static func all(copying database: PlacesDatabase, to scratch: Scratch, spatiaLite: Bool) throws -> [SQLitePeer] {
    let connection = try Connection(path: scratch["peers.db"].path, creating: true)
    let wikis = try database.read { $0.wikis }
    try connection.run("ATTACH ? AS source", database.url.path)
    try connection.execute(
      """
      PRAGMA mmap_size = 2147418112; PRAGMA cache_size = -200000;
      CREATE TABLE article (id INTEGER PRIMARY KEY, \(ArticleColumns.read.dropFirst("id, ".count)));
      INSERT INTO main.article SELECT \(ArticleColumns.read) FROM source.article;
      DETACH source;
      CREATE VIRTUAL TABLE tree USING rtree (id, south, north, west, east);
      INSERT INTO tree SELECT id, lat, lat, lon, lon FROM article;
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

    let meters = "meters(?1, ?2, a.lat, a.lon)"
    var peers = [
      try SQLitePeer("2-D R*Tree", connection, wikis, distance: meters) { west, east in
        "tree t JOIN article a USING (id) WHERE north >= ?4 AND south <= ?5 AND east >= \(west) AND west <= \(east)"
      },
      try SQLitePeer("B-tree", connection, wikis, distance: meters) { west, east in
        "article a INDEXED BY by_position WHERE lat BETWEEN ?4 AND ?5 AND lon BETWEEN \(west) AND \(east)"
      },
    ]
    if spatiaLite { peers.append(try self.spatiaLite(connection, wikis)) }
    return peers
  }

  /// Its index is read directly, which is quicker than through the `SpatialIndex` table.
  private static func spatiaLite(_ connection: Connection, _ wikis: [StoredWiki]) throws -> SQLitePeer {
    #if os(Linux)
      sqlite3_enable_load_extension(connection.handle, 1)
    #endif
    try connection.execute("SELECT load_extension('mod_spatialite')")
    try connection.execute(
      """
      SELECT InitSpatialMetadata(1, 'WGS84');
      CREATE TABLE place (id INTEGER PRIMARY KEY, \(ArticleColumns.read.dropFirst("id, ".count)));
      SELECT AddGeometryColumn('place', 'point', 4326, 'POINT', 'XY');
      INSERT INTO place SELECT *, MakePoint(lon, lat, 4326) FROM article;
      SELECT CreateSpatialIndex('place', 'point');
      """)
    let meters = "ST_Distance(a.point, MakePoint(?2, ?1, 4326), 0) / \(meanSphereScale)"
    return try SQLitePeer("SpatiaLite", connection, wikis, distance: "coalesce(\(meters), 0)") { west, east in
      "idx_place_point JOIN place a ON a.id = pkid WHERE ymax >= ?4 AND ymin <= ?5 AND xmax >= \(west) AND xmin <= \(east)"
    }
  }

  private init(
    _ name: String, _ connection: Connection, _ wikis: [StoredWiki], distance: String,
    candidates: (_ west: String, _ east: String) -> String
  ) throws {
    func query(orderedBy order: String, extraColumn: String) throws -> (Circle) throws -> [NearbyArticle] {
      func select(_ west: String, _ east: String) -> String {
        "SELECT \(Self.columns)\(extraColumn) FROM \(candidates(west, east)) AND \(distance) <= ?3"
      }
      let ending = "ORDER BY \(order) LIMIT \(Suite.limit)"
      let plain = try connection.prepare("\(select("?6", "?7")) \(ending)")
      let across180 = try connection.prepare(
        "SELECT * FROM (\(select("?6", "180")) UNION ALL \(select("-180", "?7"))) \(ending)")
      return { circle in
        let center = circle.center
        let box = circle.bounds
        let statement = box.west > box.east ? across180 : plain
        let numbers = [center.latitude, center.longitude, circle.radius, box.south, box.north, box.west, box.east]
        for (index, number) in numbers.enumerated() { statement.bind(number, at: Int32(index + 1)) }
        var hits: [NearbyArticle] = []
        try statement.forEachRow { hits.append(try ArticleColumns.article($0, wikis: wikis).seen(from: center)) }
        return hits
      }
    }
    self.name = name
    top = try query(orderedBy: Self.byRank, extraColumn: "")
    nearest = try query(orderedBy: "away", extraColumn: ", \(distance) AS away")
  }
}

import Foundation
import PlacesDB
import PlacesSQLite
import PlacesTestSupport
import Testing

struct MigrationTests {
  private static let usersOwn = """
    CREATE TABLE visit (page_id, note); INSERT INTO visit VALUES (11, 'Mine'); CREATE INDEX visit_page ON visit (page_id);
    CREATE INDEX idx1 ON article (lat); CREATE INDEX "my ""odd"" areas" ON area (radius);
    CREATE VIEW wide AS SELECT id FROM area WHERE radius > 5000;
    CREATE TRIGGER noted AFTER INSERT ON area BEGIN INSERT INTO visit VALUES (0, 'Area'); END;
    """

  let scratch = Scratch()

  private func usersObjects(in file: URL) throws -> [String] {
    try Connection(path: file.path, creating: false).rows(
      "SELECT sql FROM sqlite_master WHERE name IN ('visit', 'visit_page', 'idx1', 'wide', 'noted') OR name LIKE 'my %'"
    ) { $0.text(0) ?? "" }.sorted()
  }

  @Test(arguments: [PlacesDatabase.Access.readOnly, .readWrite]) func queriesLeaveAnOldFileAsItIs(
    access: PlacesDatabase.Access
  ) throws {
    let file = try scratch.file(ofFormat: 1)
    let before = try Data(contentsOf: file)
    let places = try PlacesDatabase(contentsOf: file, access: access)
    #expect(try places.isSaved(places.article(titled: "Oude Kerk")) && places.check().isEmpty)
    #expect(try places.writePack(to: scratch["pack.db"]) == 2)
    #expect(try places.formatVersion() == 1 && Data(contentsOf: file) == before)
    #expect(try FileManager.default.contentsOfDirectory(atPath: scratch.folder.path).sorted() == ["old.db", "pack.db"])
  }

  @Test func firstChangeUpgradesAndAFailedOneDoesNot() throws {
    let file = try scratch.file(ofFormat: 1)
    let before = try Data(contentsOf: file)
    let reader = try PlacesDatabase(contentsOf: file)
    let answer = try reader.top(9, within: .kilometers(5), of: Coordinate(52.36, 4.88))
    let places = try PlacesDatabase(contentsOf: file, access: .readWrite)
    #expect(failure { try places.removeLocation(at: Coordinate(9, 9)) }?.code == .notFound)
    #expect(try Data(contentsOf: file) == before)

    try places.addLocation(Location(coordinate: Coordinate(9, 9)))
    #expect(try reader.formatVersion() == PlacesDatabase.currentFormatVersion && reader.check().isEmpty)
    #expect(try reader.top(9, within: .kilometers(5), of: Coordinate(52.36, 4.88)) == answer)
    // The stored area is found again by its digest.
    try places.cover([.circle(around: Coordinate(52.36, 4.88), radius: Distance(kilometers: 12))])
    #expect(try places.read { try $0.connection.integer("SELECT count(*) FROM area") } == 2)
  }

  @Test func usersOwnTablesAndIndexesSurviveUpgradeAndImport() throws {
    let file = try scratch.file(ofFormat: 1, adding: Self.usersOwn)
    let before = try usersObjects(in: file)
    try PlacesDatabase(contentsOf: file, access: .readWrite).upgrade()
    let places = try scratch.database(
      Synthetic.articles(200, around: Coordinate(1, 1), within: 900, firstID: 100), named: "old.db")
    #expect(try before.count == 6 && usersObjects(in: file) == before && places.check().isEmpty)
    #expect(try places.read { try $0.connection.rows("SELECT note FROM visit, wide") { $0.text(0) } } == ["Mine"])
  }

  @Test func indexThatNeedsTheAppsOwnCollationDoesNotStopTheUpgrade() throws {
    let file = try scratch.file(ofFormat: 1)
    let app = try Connection(path: file.path, creating: false)
    sqlite3_create_collation(app.handle, "local", SQLITE_UTF8, nil) { _, length, _, otherLength, _ in
      length - otherLength
    }
    try app.execute(
      "CREATE TABLE mine (name); CREATE INDEX a ON mine (name COLLATE local); CREATE INDEX b ON article (title COLLATE local)"
    )
    try PlacesDatabase(contentsOf: file, access: .readWrite).addLocation(Location(coordinate: Coordinate(9, 9)))
    #expect(
      try app.integer("PRAGMA user_version") == PlacesDatabase.currentFormatVersion
        && app.integer("SELECT count(*) FROM sqlite_master WHERE name IN ('a', 'b')") == 2)
  }

  @Test func migrationIsAllOrNothing() throws {
    let file = try scratch.file(ofFormat: 1)
    let connection = try Connection(path: file.path, creating: false)
    func migrate(failing: Bool) throws {
      let script = "ALTER TABLE location ADD COLUMN shouted TEXT; UPDATE location SET shouted = upper(name);"
      let scripts = Schema().scripts + [script + (failing ? "SELECT on_purpose" : "")]
      try connection.transaction { try Schema(scripts: scripts).migrate(connection) }
    }
    let opened = try PlacesDatabase(contentsOf: file)
    #expect(failure { try migrate(failing: true) }?.reason.contains("on_purpose") == true)
    #expect(try opened.formatVersion() == 1)
    try migrate(failing: false)
    #expect(try connection.rows("SELECT shouted FROM location") { $0.text(0) } == ["HOME", "REMOVED"])
    #expect(failure { try PlacesDatabase(contentsOf: file) }?.code == .newerFormat)
    #expect(failure { try opened.top(1, in: .world) }?.code == .newerFormat)
  }

  @Test(arguments: [1, 2]) func entrySavedByItsTitleStaysWithItsPlace(version: Int) throws {
    let file = try scratch.file(
      ofFormat: version, adding: "INSERT INTO saved VALUES (3, 1, NULL, 'Dam', 1066848041, 52.3, 4.8, 1700000000000)")
    let places = try scratch.database(
      [ArticleRecord(pageID: nil, title: "Dam", coordinate: Coordinate(9, 9))], named: file.lastPathComponent)
    #expect(try places.savedArticles().last?.article?.coordinate == Coordinate(52.373, 4.893))
  }

  @Test func everyShapeComesBackAsItWasStored() throws {
    let route = try Route(segments: [[Coordinate(1, 179), Coordinate(2, -179)], [Coordinate(3, 3)]])
    let areas: [Area] = [
      .circle(around: Coordinate(0, 0), radius: .zero), .world(around: Coordinate(5, 5)),
      .box(try BoundingBox(west: 170, south: -1, east: -170, north: 0)),
      .corridor(along: route, radius: Distance(meters: 5)),
    ]
    let places = try scratch.database()
    try places.cover(areas)
    #expect(try Set(places.summary().wikis[0].areas.map(\.area)) == Set(areas))
  }

  @Test func unknownShapeIsAnErrorAndNoCorridor() throws {
    let file = try scratch.file(ofFormat: 2, adding: "UPDATE area SET kind = 'blob' WHERE kind = 'corridor'")
    let error = failure {
      try PlacesDatabase(contentsOf: file).coverage(of: .circle(around: Coordinate(0, 0.5), radius: .zero))
    }
    #expect(error?.code == .damaged && error?.reason.contains("unknown shape 'blob'") == true)
  }

  @Test(arguments: ["thumbnail_url", "\"thumbnail_url\"", "[thumbnail_url]"])
  func usersIndexAndViewKeepTheWholeAddress(spelling: String) throws {
    let own = """
      CREATE INDEX by_picture ON article (thumbnail_url); CREATE VIEW shown AS SELECT thumbnail_url FROM article;
      ALTER TABLE article ADD COLUMN note; UPDATE article SET note = 'Mine';
      """
    let file = try scratch.file(ofFormat: 2, adding: own)
    let rewriting = "UPDATE sqlite_master SET sql = replace(sql, 'thumbnail_url', '\(spelling)') WHERE name = 'article'"
    try ChildProcess.output(
      of: ChildProcess.sqliteShell + [
        file.path, ".dbconfig defensive off", "PRAGMA writable_schema = ON", rewriting,
      ])
    var record = ArticleRecord(pageID: 50, title: "New", coordinate: Coordinate(1, 1))
    record.image = "B.jpg"
    record.thumbnail = "https://upload.wikimedia.org/wikipedia/commons/thumb/a/ab/B.jpg/250px-B.jpg"
    let places = try PlacesDatabase(contentsOf: file, access: .readWrite)
    try places.pack([record])
    try places.read { snapshot in
      let shown = try snapshot.connection.rows("SELECT * FROM shown WHERE thumbnail_url > '' ORDER BY 1") { $0.text(0) }
      #expect(shown == ["https://example.org/a.png", record.thumbnail])
      #expect(try snapshot.connection.integer("SELECT count(note) FROM article") == 3)
    }
    #expect(try places.check() == [])
  }

  @Test func changeToAnOldFileReachesItsTemporaryCopy() throws {
    let file = try scratch.file(ofFormat: 2)
    let places = try PlacesDatabase(contentsOf: file)
    #expect(try places.locationStatuses().count == 1)
    try Connection(path: file.path, creating: false).execute("UPDATE location SET is_removed = 0")
    #expect(try places.locationStatuses().count == 2 && places.formatVersion() == 2)
  }
}

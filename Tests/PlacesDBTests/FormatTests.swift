import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// A database written by any release opens, whole, in every later one.
struct FormatTests {
  /// For each released format, a checksum of its migration and of its fixtures. None of these ever changes.
  static let checksums: [[Int]] = [
    [-5_296_785_394_929_425_124, -4_891_652_468_753_491_894],
    [-580_125_308_144_410_941, -8_456_002_898_631_223_979, 6_633_377_348_953_621_722],
    [8_383_851_698_014_591_074, 1_850_244_096_182_132_741, -7_164_263_579_084_575_353],
  ]

  let scratch = Scratch()

  @Test(arguments: 1...checksums.count) func releasedMigrationsAndFixturesAreUnchanged(version: Int) throws {
    let checksums = try ([Schema().scripts[version - 1]] + Scratch.fixtures(ofFormat: version)).map { script in
      var digest = Digest()
      for byte in script.utf8 { digest.add(word: UInt64(byte)) }
      return digest.value
    }
    #expect(checksums == Self.checksums[version - 1])
  }

  @Test(arguments: 1...checksums.count, [false, true]) func everyVersionOpensWhole(version: Int, isUpgraded: Bool)
    throws
  {
    let places = try PlacesDatabase(contentsOf: scratch.file(ofFormat: version), access: .readWrite)
    if isUpgraded { try places.upgrade() }
    #expect(try places.formatVersion() == (isUpgraded ? Schema().version : version))
    #expect(try places.check() == [])
    let answer = try places.top(9, within: .kilometers(5), of: Coordinate(52.36, 4.88))
    #expect(answer.articles.map(\.title) == ["Oude Kerk", "Café Øl", "Dam"] && answer.coverage == .full)
    let church = try #require(try places.search("church").articles.first)
    #expect(church.pageID == 11 && church.links == 300 && church.wikidataID == "Q5" && church.type == "landmark")
    #expect(
      try places.top(9, in: .world, filter: Filter(kinds: [.worship])).articles == [church] && church.kind == .worship)
    #expect(try places.introduction(of: church) == "An invented introduction.")
    #expect(try places.picture(of: church)?.author == "Invented author")
    #expect(try places.otherNames(of: church) == (version < 2 ? [] : ["Old Church", "Oudekerk"]))
    #expect(try places.picture(of: church)?.licenceURL?.path == (version < 2 ? nil : "/terms"))
    #expect(try places.article(titled: "cafe ol").pageID == 13)
    #expect(try places.locations().map(\.name) == ["Home"])
    #expect(try places.savedArticles(on: "Saved").map { $0.article?.title } == ["Oude Kerk", nil])
    #expect(try places.read { try $0.ledger.jobs().map(\.label) } == ["Home"])
    #expect(try places.coverage(of: .circle(around: Coordinate(0, 0.5), radius: .meters(500))) == .full)
    let inPolygon = Area.circle(around: Coordinate(-39.97, 10.03), radius: Distance(meters: 500))
    #expect(try (places.coverage(of: inPolygon) == .full) == (version >= 2))
  }

  @Test func whatOnlyFormatThreeHasOpensWhole() throws {
    let places = try PlacesDatabase(contentsOf: scratch.file(ofFormat: 3))
    #expect(
      try places.search("kiosk").articles.map(\.thumbnailURL?.absoluteString) == [
        "https://upload.wikimedia.org/wikipedia/commons/thumb/a/ab/K.jpg/250px-K.jpg",
        "https://en.wikipedia.org/wiki/Special:Redirect/file/K.jpg?width=250",
      ])
    let trip = try places.savedArticles(on: "Trip")
    #expect(trip.map(\.title) == ["Hotel", "Dam"] && trip.map(\.note) == [nil, "Go early"])
    #expect(trip.map(\.isOwnPlace) == [true, false])
    #expect(try places.coverage(of: .circle(around: Coordinate(0, 0.9), radius: .meters(100))) == .none)
    try places.writePack(to: scratch["pack.db"])
    let pack = try PlacesDatabase(contentsOf: scratch["pack.db"])
    let packed = try pack.top(9, in: .world).articles
    // The church's text was fetched only because it is saved.
    #expect(try packed.map(\.title) == ["Oude Kerk", "Café Øl"] && pack.introduction(of: packed[0]) == nil)
  }

  @Test(arguments: ["newer", "sqlite", "text"]) func otherFilesAreRefusedUntouched(kind: String) throws {
    let file = scratch["places.db"]
    switch kind {
    case "newer": try scratch.database().write { try $0.connection.execute("PRAGMA user_version = 99") }
    case "sqlite":
      try Connection(path: file.path, creating: true).execute("PRAGMA journal_mode = WAL; CREATE TABLE notes (a)")
    default: try scratch.write("Not a database", to: "places.db")
    }
    let before = try Data(contentsOf: file)
    #expect(
      failure { try PlacesDatabase(contentsOf: file, access: .readWrite) }?.code
        == (kind == "newer" ? .newerFormat : .foreignFile))
    #expect(try Data(contentsOf: file) == before)
    #expect(try FileManager.default.contentsOfDirectory(atPath: scratch.folder.path) == ["places.db"])
  }

  @Test(arguments: [2, 3]) func fileThatWasReloadedFromSQLTextGetsItsRemedy(version: Int) throws {
    let file = try scratch.file(ofFormat: 2)
    if version == 3 { try PlacesDatabase(contentsOf: file, access: .readWrite).upgrade() }
    let text = try ChildProcess.output(of: ChildProcess.sqliteShell + [file.path, ".dump"])
    let reloaded = scratch["reloaded.db"]
    try ChildProcess.output(of: ChildProcess.sqliteShell + [reloaded.path], input: text)
    let error = try #require(failure { try PlacesDatabase(contentsOf: reloaded) })
    let remedy = try #require(error.reason.firstMatch(of: /PRAGMA.*/)).output
    try ChildProcess.output(of: ChildProcess.sqliteShell + [reloaded.path, String(remedy)])
    let places = try PlacesDatabase(contentsOf: reloaded)
    #expect(try places.formatVersion() == version && places.check() == [] && places.search("oude").articles.count == 1)
  }

  @Test(arguments: [1, 42, 43, 1765]) func packedArticlesCanBeRemovedOneByOne(count: Int) throws {
    var random = SeededRandom(seed: count)
    let places = try scratch.database(Synthetic.articles(count))
    try places.write { writer in
      for pageID in (1...count).shuffled(using: &random) {
        _ = try writer.removeArticle(pageID: pageID, in: writer.snapshot.stored("en"))
      }
    }
    let faults = try places.check()
    #expect(try places.top(1, in: .world).articles.isEmpty && faults == [])
  }

  @Test func packedIndexIsAnOrdinaryRTree() throws {
    let records = Synthetic.articles(4000)
    let connection = try Connection(path: scratch.database(records).url.path, creating: false)
    let count = try connection.integer("SELECT count(*) FROM packed_index WHERE north >= 100000000 AND east >= 0")
    #expect(count == records.count { $0.coordinate.latitude >= 10 && $0.coordinate.longitude >= 0 })
  }
}

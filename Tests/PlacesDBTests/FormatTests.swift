import Foundation
import PlacesDB
import PlacesMigrations
import PlacesTestSupport
import Testing

/// A database written by any release opens, whole, in every later one.
struct FormatTests {
  /// For each format version, a checksum of its migration. A released one never changes.
  static let checksums: [Int] = [-5_296_785_394_929_425_124]

  let scratch = Scratch()

  /// Writes a file with that version's migrations and `Formats/vN.sql`, and none of the library's code.
  private func file(ofVersion version: Int) throws -> URL {
    let connection = try Connection(path: scratch["old.db"].path, creating: true)
    for script in migrationScripts.prefix(version) { try connection.execute(script) }
    try connection.execute(
      String(contentsOf: projectFolder.appending(path: "Tests/Formats/v\(version).sql"), encoding: .utf8))
    return scratch["old.db"]
  }

  @Test func releasedMigrationsAreUnchanged() {
    let checksums = migrationScripts.map { script in
      var digest = Digest()
      for byte in script.utf8 { digest.add(word: UInt64(byte)) }
      return digest.value
    }
    #expect(checksums == Self.checksums)
  }

  @Test(arguments: 1...migrationScripts.count) func everyVersionOpensWhole(version: Int) throws {
    let places = try PlacesDatabase(contentsOf: file(ofVersion: version))
    #expect(try places.check() == [])
    let answer = try places.top(9, within: .kilometers(5), of: Coordinate(52.36, 4.88))
    #expect(answer.articles.map(\.title) == ["Oude Kerk", "Café Øl", "Dam"] && answer.coverage == .full)
    let church = try #require(try places.search("church").articles.first)
    #expect(church.pageID == 11 && church.links == 300 && church.wikidataID == "Q5" && church.type == "landmark")
    #expect(try places.introduction(of: church) == "An invented introduction.")
    #expect(try places.picture(of: church)?.author == "Invented author")
    #expect(try places.article(titled: "cafe ol").pageID == 13)
    #expect(try places.locations().map(\.name) == ["Home"])
    #expect(try places.savedArticles().map { $0.article?.title } == ["Oude Kerk", nil])
    #expect(try places.read { try $0.jobs().map(\.label) } == ["Home"])
    #expect(try places.coverage(of: .circle(around: Coordinate(0, 0.5), radius: .meters(500))) == .full)
  }

  @Test func migrationIsAllOrNothing() throws {
    let connection = try Connection(path: file(ofVersion: 1).path, creating: false)
    let addition = "ALTER TABLE article ADD COLUMN later TEXT;"
    #expect(
      failure { try Schema(scripts: migrationScripts + [addition + " NOT SQL"]).prepare(connection, creating: false) }
        != nil)
    #expect(try connection.integer("PRAGMA user_version") == 1)
    try Schema(scripts: migrationScripts + [addition]).prepare(connection, creating: false)
    #expect(try connection.integer("SELECT count(*) FROM article WHERE later IS NULL") == 3)
    #expect(failure { try PlacesDatabase(contentsOf: scratch["old.db"]) }?.code == .newerFormat)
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

  @Test(arguments: [1, 51, 52, 2602]) func sqliteCanTakeAPackedIndexApart(count: Int) throws {
    var random = SeededRandom(seed: count)
    let places = try scratch.database(Synthetic.articles(count))
    try places.write { writer in
      for pageID in (1...count).shuffled(using: &random) {
        _ = try writer.removeArticle(pageID: pageID, in: writer.reader.stored("en"))
      }
    }
    #expect(try places.top(1, in: .world).articles.isEmpty && places.check().isEmpty)
  }

  @Test func packedIndexIsAnOrdinaryRTree() throws {
    let records = Synthetic.articles(4000)
    let connection = try Connection(path: scratch.database(records).url.path, creating: false)
    let count = try connection.integer("SELECT count(*) FROM packed_index WHERE north >= 100000000 AND east >= 0")
    #expect(count == records.count { $0.coordinate.latitude >= 10 && $0.coordinate.longitude >= 0 })
  }
}

import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct PlatformTests {
  let scratch = Scratch()

  @Test(arguments: ["3.32.3": "has 3.32.3", "3.4.0": "has 3.4.0", "3.35.0": nil, "3.100.1": nil] as [String: String?])
  func oldSQLiteIsNamed(version: String, complaint: String?) {
    let shortcoming = SQLiteLibrary(version: version, modules: ["fts5", "rtree_i32"]).shortcoming
    #expect(
      shortcoming?.reason
        == complaint.map { "SQLite 3.35 or later is needed, with R*Tree and FTS5, but this system \($0)" })
  }

  @Test func missingModuleIsNamed() {
    #expect(SQLiteLibrary(version: "3.40.1", modules: ["fts5"]).shortcoming?.reason.hasSuffix("without R*Tree") == true)
  }

  @Test func everyReaderAndTheWriterFollowARenamedFile() throws {
    let places = try scratch.database(Synthetic.articles(100))
    // Two connections to the old file.
    _ = try places.read { _ in try places.locations() }
    let replacement = try scratch.database(Synthetic.articles(7, seed: 2), named: "new.db").top(.max, in: .world)
    let seenMeanwhile = try places.read { snapshot in
      try replaceFile(at: places.url, with: scratch["new.db"])
      return try snapshot.best(.max, in: .world, of: snapshot.stored("en")).count
    }
    #expect(seenMeanwhile == 100)
    Thread.sleep(forTimeInterval: 0.001)
    #expect(try places.read { _ in try places.top(.max, in: .world) } == replacement)
    #expect(try places.top(.max, in: .world) == replacement)
    try places.save(replacement.articles[0])
    #expect(try PlacesDatabase(contentsOf: places.url).isSaved(replacement.articles[0]))
  }

  @Test func writerWhoseEmptyFileWasRemovedMakesItAgain() throws {
    let places = try scratch.database()
    try places.upgrade()
    try scratch.database().removeFileIfEmpty()
    #expect(!FileManager.default.fileExists(atPath: places.url.path))
    try places.addLocation(Location(coordinate: Coordinate(1, 1)))
    try scratch.database().removeFileIfEmpty()
    #expect(try PlacesDatabase(contentsOf: places.url).locations().count == 1)

    try FileManager.default.moveItem(at: places.url, to: scratch["moved.db"])
    #expect(failure { try places.upgrade() }?.code == .missingDatabase)
  }

  /// With a memory map, this read would end the process.
  @Test func fileThatIsCutShortDuringAReadIsOnlyAnError() throws {
    let file = try scratch.database(Synthetic.articles(3000)).url
    let places = try PlacesDatabase(contentsOf: file)
    let error = failure {
      try places.read { snapshot in
        try FileHandle(forWritingTo: file).truncate(atOffset: 0)
        return try snapshot.best(.max, in: .world, of: snapshot.stored("en"))
      }
    }
    #expect(error?.code == .busy && failure { try places.top(1, in: .world) }?.code == .damaged)
  }
}

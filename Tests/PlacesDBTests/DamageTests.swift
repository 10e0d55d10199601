import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct DamageTests {
  let scratch = Scratch()
  let places: PlacesDatabase

  init() throws {
    let records = Synthetic.articles(3000)
    places = try scratch.database(Array(records.dropFirst(100)))
    try places.store(records.prefix(100))
    try places.cover([.circle(around: Synthetic.london, radius: .kilometers(50))])
  }

  /// The errors of every kind of query. Returning at all is the first thing tested.
  private func errors(querying file: URL) -> [PlacesError] {
    let queries: [(PlacesDatabase) throws -> Any] = [
      { try $0.top(.max, in: .world) }, { try $0.nearest(500, to: Synthetic.london) }, { try $0.pins(in: .world) },
      { try $0.top(50, within: .kilometers(30), of: Synthetic.london, filter: Filter(text: "church")) },
      { try $0.search("al") }, { try $0.summary() },
    ]
    return queries.compactMap { query in failure { try query(PlacesDatabase(contentsOf: file)) } }
  }

  @Test func truncatedFileIsReportedAsDamaged() throws {
    let bytes = try Data(contentsOf: places.url)
    for count in [100, 4096, bytes.count / 2, bytes.count - 4096] {
      try bytes.prefix(count).write(to: scratch["cut.db"])
      #expect(errors(querying: scratch["cut.db"]).map(\.code) == Array(repeating: .damaged, count: 6))
    }
  }

  @Test func scrambledBytesGiveErrorsAndNoCrash() throws {
    var random = SeededRandom(seed: 1)
    var noticed = 0
    let original = try Data(contentsOf: places.url)
    let count = rounds(25, soak: 1000)
    for _ in 0..<count {
      var bytes = original
      for _ in 0..<60 { bytes[100 + random.integer(below: bytes.count - 100)] = UInt8(random.integer(below: 256)) }
      try bytes.write(to: scratch["scrambled.db"])
      _ = errors(querying: scratch["scrambled.db"])
      if (try? PlacesDatabase(contentsOf: scratch["scrambled.db"]).check()) != [] { noticed += 1 }
    }
    #expect(noticed == count)
  }

  @Test(arguments: [
    "UPDATE packed_index_node SET data = x'0001ffff' WHERE nodeno = 1",
    "UPDATE packed_index_node SET data = substr(data, 1, 100) WHERE nodeno = 2",
    "UPDATE packed_index_node SET data = (SELECT data FROM packed_index_node WHERE nodeno = 1)",
    "UPDATE packed_index_node SET data = CAST(x'0027' || substr(data, 3) AS BLOB) WHERE nodeno = 1",
    "DELETE FROM packed_index_node WHERE nodeno = 2", "DELETE FROM placesdb_block WHERE id = 3",
    "UPDATE placesdb_block SET data = substr(data, 1, 5) WHERE id = 2", "DELETE FROM article WHERE id = 1 << 30",
    "UPDATE placesdb_posting SET data = x'7f' || data",
    "UPDATE article SET lat = 'north' || 1e999, lon = 1e999 WHERE id = 1 << 30", "DELETE FROM area",
  ])
  func damagedStructureIsAnError(sql: String) throws {
    try places.write { try $0.connection.execute(sql) }
    #expect(errors(querying: places.url).contains { $0.code == .damaged })
    #expect(try places.check() != [])
  }

  @Test(arguments: [
    "UPDATE article SET lat = lat / 2 + 1 WHERE id = 5", "UPDATE article SET description = 'Other words' WHERE id = 5",
    "UPDATE article SET score = 0 WHERE id = 5", "DELETE FROM packed_index WHERE id = 5", "DELETE FROM coverage_index",
    "DELETE FROM article WHERE id = 5", "UPDATE article SET dim = 77 WHERE id = 5",
    "DELETE FROM placesdb_posting WHERE id = 2",
  ])
  func checkFindsAnIndexThatDisagreesWithItsTable(sql: String) throws {
    #expect(try places.check() == [])
    try places.write { try $0.connection.execute(sql) }
    #expect(try places.check() != [])
  }

  @Test(arguments: ["first_packed = -1000, last_packed = -500", "last_packed = 2000000000"])
  func wrongRangeOfIDsGivesNoCrash(change: String) throws {
    try places.write { try $0.connection.execute("UPDATE wiki SET \(change)") }
    let found = try places.top(5, within: .kilometers(30), of: Synthetic.london, filter: Filter(savedOnly: true))
    #expect(found.articles.isEmpty)
  }

  @Test(arguments: ["placesdb_block", "placesdb_posting"]) func scrambledBlobsGiveErrorsAndNoCrash(table: String) throws
  {
    let rows = try places.read { snapshot in
      try snapshot.connection.rows("SELECT id, data FROM \(table)") { ($0.int(0), $0.bytes(1).map(Array.init) ?? []) }
    }
    var random = SeededRandom(seed: 1)
    for _ in 0..<rounds(10, soak: 1000) {
      try places.write { writer in
        for (id, data) in rows where !data.isEmpty {
          var bytes = data
          bytes[random.integer(below: bytes.count)] = random.pick([0, 0xff, UInt8(random.integer(below: 256))])
          try writer.connection.run("UPDATE \(table) SET data = ? WHERE id = ?", bytes, id)
        }
      }
      #expect(errors(querying: places.url).allSatisfy { $0.code == .damaged })
      _ = try? PlacesDatabase(contentsOf: places.url).top(20, in: .world).articles.map(\.record)
    }
    #expect(try places.check() != [])
  }

  @Test func fullDiskLosesNothing() throws {
    let before = try places.top(.max, in: .world).articles
    try places.write { try $0.connection.execute("PRAGMA max_page_count = 1") }
    let error = failure {
      try places.store(Synthetic.articles(3000, around: Synthetic.london, within: 100, firstID: 9000))
    }
    #expect(error?.description.contains("the disk is full") == true)
    #expect(try places.top(.max, in: .world).articles == before && places.check().isEmpty)
  }

  @Test func missingAndReadOnlyDatabasesSayWhatToDo() {
    #expect(failure { try PlacesDatabase(contentsOf: scratch["absent.db"]) }?.code == .missingDatabase)
    #expect(!FileManager.default.fileExists(atPath: scratch["absent.db"].path))
    #expect(
      failure { try PlacesDatabase(contentsOf: places.url).addLocation(Location(coordinate: Synthetic.london)) }?.code
        == .readOnly)
  }
}

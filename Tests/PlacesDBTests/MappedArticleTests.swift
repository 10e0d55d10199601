import Foundation
import PlacesTestSupport
import Testing

@testable import PlacesDB

/// What is read from the map must be what SQLite reads. Only these tests would notice if nothing were.
struct MappedArticleTests {
  private static let articleCount = 3000

  let scratch = Scratch()
  let file: URL

  init() throws {
    let records = Synthetic.articles(Self.articleCount)
    let places = try scratch.database(Array(records.dropFirst(100)))
    try places.store(records.prefix(100))
    file = places.url
  }

  /// A newer SQLite never gives out the last page of its map, so that page is made another table's.
  private func execute(_ sql: String) throws {
    let padding = "DROP TABLE IF EXISTS padding; CREATE TABLE padding AS SELECT zeroblob(2000000)"
    try Connection(path: file.path, creating: false).execute("\(sql); \(padding)")
  }

  /// How many articles the map leaves to SQLite. Each must come out as a statement gives it, whoever reads it.
  private func unmappedCount(usesMemoryMap: Bool = true) throws -> Int {
    var configuration = PlacesDatabase.Configuration()
    configuration.usesMemoryMap = usesMemoryMap
    return try PlacesDatabase(contentsOf: file, configuration: configuration).read { reader in
      let connection = reader.connection
      let expected = try connection.rows("SELECT \(reader.articleColumns) FROM article") {
        try ArticleColumns.article($0, wikis: reader.wikis)
      }
      let found = try expected.map { try reader.article(id: $0.rowID) }
      #expect(found == expected)
      #expect(found.map(\.score) == expected.map(\.score))
      #expect(found.map(\.kind) == expected.map(\.kind))

      guard let rows = reader.cache?.state.rows else { return expected.count }
      let addresses = rows.prefetch(expected.map(\.rowID), in: connection, fromDisk: true)
      let records = addresses.compactMap {
        rows.record(at: $0, in: connection, wikis: reader.wikis, withHeadline: false)
      }
      let byID = Dictionary(uniqueKeysWithValues: expected.map { ($0.rowID, $0) })
      #expect(records.allSatisfy { Article($0) == byID[$0.key] })
      return expected.count - records.count
    }
  }

  /// The smallest pages make the table three levels deep.
  @Test(arguments: [512, 4096, 16_384, 65_536]) func readsEveryRow(pageSize: Int) throws {
    try execute("PRAGMA page_size = \(pageSize); VACUUM")
    #expect(try unmappedCount() == 0)
  }

  @Test(arguments: [
    "DELETE FROM article WHERE id % 3 = 0", "DELETE FROM article WHERE id > 3",
    "UPDATE article SET dim = (1 << (id % 63)) - id % 3, wikidata = -(1 << (id % 63)), links = id % 2",
    "UPDATE article SET lat = round(lat), lon = 0, popularity = id % 2, score = 1",
    "UPDATE article SET description = '', type = x'41', image = CAST(x'ff00fe' AS TEXT)",
    "UPDATE article SET kind = 'museum', kind_source = iif(id % 2, 'table', 'twin')",
    "ALTER TABLE article ADD COLUMN note TEXT DEFAULT 'mine'; UPDATE article SET note = 'seen' WHERE id % 2",
  ])
  func readsEveryRow(after change: String) throws {
    try execute(change)
    #expect(try unmappedCount() == 0)
  }

  @Test(arguments: ["links = 'many'", "links = 2.5", "popularity = 'high'", "description = hex(zeroblob(5000))"])
  func leavesAnUnusualRowToSQLite(change: String) throws {
    try execute("UPDATE article SET \(change) WHERE id = 7")
    #expect(try unmappedCount() == 1)
  }

  /// Their lengths lie on both sides of the greatest that one page holds.
  @Test func leavesOnlyRowsThatOverflowToSQLite() throws {
    try execute("UPDATE article SET description = substr(hex(zeroblob(3000)), 1, 3700 + id) WHERE id <= 500")
    #expect((100..<400).contains(try unmappedCount()))
  }

  @Test(arguments: [
    "PRAGMA journal_mode = WAL",
    "ALTER TABLE article DROP COLUMN dim; ALTER TABLE article ADD COLUMN dim INTEGER",
    "ALTER TABLE article DROP COLUMN kind_source; ALTER TABLE article ADD COLUMN kind_source TEXT DEFAULT 'table'",
    "CREATE TABLE copy AS SELECT * FROM article ORDER BY title; DROP TABLE article; ALTER TABLE copy RENAME TO article",
  ])
  func leavesAnUnusualTableToSQLite(change: String) throws {
    try execute("PRAGMA legacy_alter_table = ON; DELETE FROM article WHERE id > 300;" + change)
    #expect(try unmappedCount() == 300)
  }

  @Test func readsNothingWithoutAMap() throws { #expect(try unmappedCount(usesMemoryMap: false) == Self.articleCount) }

  @Test func seesRowsThatAnotherConnectionHasMoved() throws {
    let places = try PlacesDatabase(contentsOf: file)
    for (word, change) in ["longer": "hex(zeroblob(200))", "shorter": "''"] as KeyValuePairs {
      try execute("UPDATE article SET description = '\(word)' || \(change); VACUUM")
      let articles = try places.top(.max, in: .world).articles
      #expect(articles.count { $0.description?.hasPrefix(word) == true } == Self.articleCount)
    }
  }

  /// Each replaces the cell count, or every byte after it, in the table's root.
  @Test(arguments: [3..<5, 5..<4096], [0x00, 0x7f, 0xff] as [UInt8])
  func damagedRootIsAnError(offsets: Range<Int>, byte: UInt8) throws {
    let root = try #require(
      try Connection(path: file.path, creating: false).integer(
        "SELECT rootpage FROM sqlite_master WHERE name = 'article'"))
    var bytes = try Data(contentsOf: file)
    for offset in offsets { bytes[(root - 1) * 4096 + offset] = byte }
    try bytes.write(to: file)
    #expect(failure { try PlacesDatabase(contentsOf: file).top(.max, in: .world) }?.code == .damaged)
  }

  @Test(arguments: [Int.min, -1, 1 << 35, .max]) func idThatNoRowHasIsAnError(id: Int) throws {
    #expect(failure { try PlacesDatabase(contentsOf: file).read { try $0.article(id: id) } }?.code == .damaged)
  }

  /// The header says that the text has one byte, and two follow.
  @Test func rowWithBytesLeftOverIsRefused() {
    #expect(throws: MappedRow.Irregular.self) {
      try ([3, 15, 1, 0x61, 0x62, 7] as [UInt8]).withUnsafeBytes { try MappedRow.read($0, columnCount: 2) { _ in } }
    }
  }

  /// A header of 3 bytes, and then the number 258 and the text "ab".
  @Test func rowThatIsCutShortOrScrambledStaysWithinItsBytes() throws {
    let whole: [UInt8] = [3, 2, 17, 1, 2, 0x61, 0x62]
    #expect(try whole.withUnsafeBytes { try MappedRow.read($0, columnCount: 3) { try $0.int(0) } } == 258)
    for count in 0..<whole.count {
      #expect(throws: MappedRow.Irregular.self) {
        try whole.prefix(count).withUnsafeBytes { try MappedRow.read($0, columnCount: 3) { _ in } }
      }
    }
    var random = SeededRandom(seed: 1)
    var textCount = 0
    for _ in 0..<5000 {
      let scrambled = whole.map { random.chance(0.3) ? UInt8(random.integer(below: 256)) : $0 }
      scrambled.withUnsafeBytes { bytes in
        guard let text = try? MappedRow.read(bytes, columnCount: 3, { try $0.bytes(1) }) else { return }
        textCount += 1
        #expect(Int(bitPattern: text.baseAddress) + text.count <= Int(bitPattern: bytes.baseAddress) + bytes.count)
      }
    }
    #expect(textCount > 1000)
  }
}

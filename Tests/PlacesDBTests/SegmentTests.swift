import PlacesDB
import PlacesTestSupport
import Testing

/// placesdb and FTS5 each read the pages that the other wrote.
struct SegmentTests {
  private static let words = ["church", "zwolle", "a", "invented", "ton 12", "xyz"]

  let scratch = Scratch()

  private func expectSound(_ places: PlacesDatabase, holding records: [ArticleRecord]) throws {
    try places.write { writer in
      for table in ["text_index", "placesdb_word_index"] {
        try writer.connection.execute("INSERT INTO \(table) (\(table)) VALUES ('integrity-check')")
      }
    }
    let matchers = records.map(PlainMatcher.init)
    for word in Self.words {
      let terms = word.split(separator: " ").map(String.init)
      let truth = BruteForce(
        records.indices.filter { index in terms.allSatisfy { matchers[index].matches($0) } }.map { records[$0] })
      let right = truth.records.prefix(3000).map(\.pageID)
      let filter = Filter(text: word)
      // FTS5 answers for the world, and placesdb's own reading for a circle.
      #expect(try places.top(3000, in: .world, filter: filter).articles.map(\.pageID) == right, "\(word)")
      let inCircle = try places.top(3000, within: .kilometers(30_000), of: Synthetic.london, filter: filter)
      #expect(inCircle.articles.map(\.pageID) == right, "\(word)")
    }
  }

  /// Enough for lists that fill several pages, and for the records to wait in a file.
  @Test func longListsSurviveChangesAndMerges() throws {
    var records = Synthetic.articles(42_000)
    let places = try scratch.database(records)
    let skipListCount = try places.read {
      try $0.connection.integer("SELECT count(*) FROM text_index_idx WHERE pgno & 1")
    }
    #expect(skipListCount ?? 0 > 0)
    try expectSound(places, holding: records)

    for round in 0..<6 {
      let changed = stride(from: round, to: records.count, by: 400)
      for index in changed { records[index].title = index % 3 == 0 ? "Zwolle Church \(index)" : "Other \(index)" }
      try places.store(changed.map { records[$0] })
    }
    // This leaves a merge of all segments under way, so that the first has lost some of its pages.
    try places.write { try $0.connection.execute("INSERT INTO text_index (text_index, rank) VALUES ('merge', -150)") }
    try expectSound(places, holding: records)
    #expect(try places.check() == [])
  }

  @Test func wordLongerThanAPage() throws {
    var records = Synthetic.articles(100)
    for index in 0..<2 { records[index].title = String(repeating: "a", count: 5000 + index) + " Church" }
    let places = try scratch.database(records)
    try expectSound(places, holding: records)
    #expect(try places.check() == [])
  }

  @Test func damagedPagesGiveErrorsAndNoCrash() throws {
    let places = try scratch.database(Synthetic.articles(2000))
    let pages = try places.read { reader in
      try reader.connection.rows("SELECT block FROM text_index_data ORDER BY id") { $0.bytes(0).map(Array.init) ?? [] }
    }
    let ids = try places.read { try $0.connection.rows("SELECT id FROM text_index_data ORDER BY id") { $0.int(0) } }
    var random = SeededRandom(seed: 1)
    var codes: Set<PlacesError.Code?> = []
    for _ in 0..<rounds(60, soak: 5000) {
      try places.write { writer in
        for (id, page) in zip(ids, pages) {
          var bytes = random.chance(0.1) ? Array(page.prefix(random.integer(below: page.count))) : page
          for _ in 0..<bytes.count / 500 + (random.chance(0.2) ? 1 : 0) where !bytes.isEmpty {
            bytes[random.integer(below: bytes.count)] = random.pick([0, 0xff, UInt8(random.integer(below: 256))])
          }
          try writer.connection.run("UPDATE text_index_data SET block = ? WHERE id = ?", bytes, id)
        }
      }
      let filter = Filter(text: "church")
      codes.insert(
        failure { try places.top(500, within: .kilometers(9000), of: Synthetic.london, filter: filter) }?.code)
    }
    #expect(codes.contains(.damaged) && codes.isSubset(of: [nil, .damaged]))
  }
}

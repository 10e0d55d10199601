import PlacesDB
import PlacesTestSupport
import Testing

/// An article's compact form gives back whatever went in.
struct RecordTests {
  let scratch = Scratch()

  private func expectKept(_ records: [ArticleRecord]) throws {
    let places = try scratch.database()
    try places.pack(records)
    let right = BruteForce(records).records
    // From the rows, and then from the cache.
    for _ in 0..<2 {
      let articles = try places.top(.max, in: .world).articles
      #expect(articles.map(\.record) == right && articles.map(\.title) == right.map(\.title))
      #expect(articles.map(\.description) == right.map(\.description))
    }
    let stored = try places.read { reader in
      try reader.connection.rows("SELECT thumbnail_url FROM article ORDER BY id") { $0.text(0) }
    }
    #expect(stored == right.map(\.thumbnail))
  }

  @Test func everyMixOfKnownFieldsAndExtremeValues() throws {
    var random = SeededRandom(seed: 1)
    let numbers = [nil, 0, 127, 128, 1 << 35, -1, .max, .min]
    let texts = [nil, "", "a\0b", "東京", String(repeating: "x", count: 127), String(repeating: "é ", count: 9000)]
    try expectKept(
      (1...300).map { number in
        var record = ArticleRecord(pageID: number, title: "\(number)", coordinate: Coordinate(-90, 180))
        record.description = random.pick(texts)
        record.image = random.pick(texts)
        record.thumbnail = random.pick(texts)
        record.dim = random.pick(numbers)
        record.wikidata = random.pick(numbers)
        record.fetchedAt = random.pick(numbers).map(Timestamp.init)
        record.links = random.pick([nil, 0, 1 << 53])
        record.popularity = random.pick([nil, 0, 1e-300, 0.5])
        record.givenKind = random.pick([nil, GivenKind(.other, from: .table), GivenKind(.museum, from: .twin)])
        return record
      })
  }

  @Test func addressesMadeOfTheAbbreviatedParts() throws {
    let parts = [
      "https://upload.wikimedia.org/wikipedia/commons/thumb/", "https://en",
      ".wikipedia.org/wiki/Special:Redirect/file/",
      "/250px-", "/250px-", "/", "A.jpg", "A.jpg", "A", "%C3%A9.png", "é", ".", "?width=250",
    ]
    var random = SeededRandom(seed: 2)
    try expectKept(
      (1...rounds(3000, soak: 300_000)).map { number in
        var record = ArticleRecord(pageID: number, title: "\(number)", coordinate: Coordinate(0, 0))
        record.image = random.pick([nil, "A.jpg", "A", "/", "A/250px-A"])
        record.thumbnail = (0..<random.integer(below: 9)).map { _ in random.pick(parts) }.joined()
        return record
      })
  }

  @Test func usualAddressCostsOnlyAFewBytes() throws {
    func cachedBytes(withAddress: Bool) throws -> Int {
      var records = Synthetic.articles(1000)
      let name = "A_rather_long_name_of_a_picture.jpg"
      for index in records.indices {
        records[index].image = name
        let address = "https://upload.wikimedia.org/wikipedia/commons/thumb/a/ab/\(name)/250px-\(name)"
        records[index].thumbnail = withAddress ? address : nil
      }
      let places = try scratch.database(named: "\(withAddress).db")
      try places.pack(records)
      _ = try places.top(.max, in: .world)
      return places.cachedByteCount
    }
    #expect(try cachedBytes(withAddress: true) - cachedBytes(withAddress: false) == 8 * 1000)
  }

  @Test func addressWithBytesThatAreNoTextIsNotTakenForAnAbbreviation() throws {
    let places = try scratch.database(Synthetic.articles(1))
    try places.write { try $0.connection.execute("UPDATE article SET thumbnail_url = CAST(x'61f8fafb' AS TEXT)") }
    #expect(try places.top(1, in: .world).articles.first?.thumbnailAddress == "a\u{fffd}\u{fffd}\u{fffd}")
  }
}

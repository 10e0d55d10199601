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
    let stored = try places.read { snapshot in
      try snapshot.connection.rows("SELECT thumbnail_url FROM article ORDER BY id") { $0.text(0) }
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
        record.givenKind = random.pick([nil, GivenKind(.other, from: .table), GivenKind(.museum, from: .translation)])
        return record
      })
  }

  @Test func addressesMadeOfTheAbbreviatedParts() throws {
    let parts = [
      "https://upload.wikimedia.org/wikipedia/commons/thumb/", "https://en",
      ".wikipedia.org/wiki/Special:Redirect/file/",
      "/250px-", "/250px-", "/", "A.jpg", "A.jpg", "A", "%C3%A9.png", "é", ".", "?width=250", "a/ab/", " ",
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

  @Test(arguments: [
    ("A.jpg", "A.jpg"), ("Paul,_(1).jpg", "Paul%2C_%281%29.jpg"), ("Paul's.jpg", "Paul%27s.jpg"),
    ("é.png", "%C3%A9.png"),
  ])
  func usualAddressesAreStoredInAFewBytes(name: String, escaped: String) throws {
    let addresses = [
      "https://upload.wikimedia.org/wikipedia/commons/thumb/a/ab/\(escaped)/250px-\(escaped)",
      Thumbnail.redirect(toFile: name, on: Wiki(language: "en")),
    ]
    try expectKept(
      addresses.enumerated().map { index, address in
        var record = ArticleRecord(pageID: index + 1, title: "A", coordinate: Coordinate(0, 0))
        record.image = name
        record.thumbnail = address
        return record
      })
    let longest = try scratch.database().read {
      try $0.connection.integer("SELECT max(length(placesdb_thumbnail)) FROM article")
    }
    #expect(longest ?? .max <= 6 + (name.allSatisfy { $0.isASCII && $0 != "'" } ? 0 : escaped.count))
  }

  @Test func neighboursShareTheEndsOfTheirDescriptionsAndSurviveEachOthersRemoval() throws {
    var random = SeededRandom(seed: 3)
    let ending = " in the Voivodeship of Łódź, Poland"
    var records = (1...200).map { number in
      var record = ArticleRecord(
        pageID: number, title: "\(number)", coordinate: random.point(near: Synthetic.london, within: 900))
      record.description = random.pick(["Village", "é", "©", ""]) + ending
      return record
    }
    try expectKept(records)
    let places = try scratch.database()
    let blockBytes = try places.read { try $0.connection.integer("SELECT sum(length(data)) FROM placesdb_block") }
    #expect(blockBytes ?? .max < records.count * (ending.utf8.count + 16))

    records.shuffle(using: &random)
    try places.write { writer in
      for gone in records.prefix(120) {
        _ = try writer.removeArticle(pageID: gone.pageID, in: writer.snapshot.stored("en"))
      }
    }
    #expect(try places.top(.max, in: .world).articles.map(\.record) == BruteForce(Array(records[120...])).records)
    #expect(try places.check() == [])
  }

  @Test func addressThatStartsLikeTheShorthandIsEscaped() throws {
    var record = ArticleRecord(pageID: 1, title: "A", coordinate: Coordinate(0, 0))
    record.thumbnail = "\u{1}a/ab/A"
    let places = try scratch.database()
    try places.pack([record])
    #expect(try places.top(1, in: .world).articles.first?.thumbnailAddress == "%01a/ab/A")
  }
}

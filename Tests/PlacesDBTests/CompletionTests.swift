import PlacesDB
import PlacesTestSupport
import Testing

/// A name is completed from its first letter.
struct CompletionTests {
  private static let paris = Coordinate(48.86, 2.35)

  let scratch = Scratch()

  private func database(isPacked: Bool = true) throws -> PlacesDatabase {
    let rows: KeyValuePairs<String, Int> = [
      "Paris": 9000, "Parma": 900, "Par": 5, "Parish Church": 400, "Old Paris": 5000, "Saint-Étienne": 800,
      "New York City": 9500, "Newark": 700, "東京タワー": 300, "Paris Street": 30, "Paris Garden": 31, "Paris Café": 32,
    ]
    let records = rows.enumerated().map { index, row in
      let isInLondon = row.key.hasPrefix("Paris") && row.key != "Paris"
      var record = ArticleRecord(
        pageID: index + 1, title: row.key, coordinate: isInLondon ? Synthetic.london : Self.paris)
      record.links = row.value
      return record
    }
    let places = try scratch.database()
    try isPacked ? places.pack(records) : places.store(records)
    try places.write { try $0.store(otherNames: ["NYC", "Gotham"], ofPage: 7, in: $0.snapshot.stored("en")) }
    return places
  }

  @Test(arguments: [true, false]) func exactTitleComesFirstAndThenRank(isPacked: Bool) throws {
    let places = try database(isPacked: isPacked)
    let cases: KeyValuePairs<String, [String]> = [
      "p": ["Paris", "Parma", "Parish Church"], "par": ["Par", "Paris", "Parma"], "PARIS G": ["Paris Garden"],
      "new": ["New York City", "Newark"], "new y": ["New York City"], "newa": ["Newark"], "saint e": ["Saint-Étienne"],
      "saintet": ["Saint-Étienne"], "東": ["東京タワー"], "nyc": ["New York City"], "goth": ["New York City"],
      "g": ["New York City"], "ny": ["New York City"], "aris": [],
      "york": [], " ": [], "\"*": [],
    ]
    for (text, right) in cases { #expect(try places.completions(of: text, limit: 3).map(\.title) == right, "\(text)") }
    #expect(try places.check() == [])
  }

  @Test func whatIsNearGainsButHidesNothingFamous() throws {
    let places = try database()
    let titles = try places.completions(of: "pa", near: Synthetic.london, limit: 3).map(\.title)
    #expect(titles == ["Parish Church", "Paris", "Parma"])
  }

  @Test func plainSearchNeverBuriesAnExactTitle() throws {
    let query = PlacesQuery(.world(around: Synthetic.london), subject: .matches("Paris"), limit: 3)
    #expect(try database().answer(query).articles.map(\.title) == ["Paris", "Paris Café", "Paris Garden"])
  }

  @Test func pagesAreThoseOfBruteForce() throws {
    let records = Synthetic.articles(3000)
    let places = try scratch.database(Array(records.dropFirst(200)))
    try places.store(records.prefix(200))
    let ranked = BruteForce(records).records
    var random = SeededRandom(seed: 2)
    for _ in 0..<rounds(60, soak: 3000) {
      let title = random.pick(records).title
      let start = FoldedText(String(title.prefix(1 + random.integer(below: 4)))).scalars
      let text = String(String.UnicodeScalarView(start.compactMap { Unicode.Scalar($0) }))
      guard title.prefix(start.count).allSatisfy(\.isLetter) else { continue }
      let right = ranked.filter { FoldedText(String($0.title.prefix { $0 != " " })).scalars.starts(with: start) }
      guard !right.contains(where: { $0.title.lowercased() == text }) else { continue }
      let query = PlacesQuery(subject: .completions(text), limit: 10, offset: 5)
      #expect(try places.answer(query).articles.map(\.pageID) == right.dropFirst(5).prefix(10).map(\.pageID), "\(text)")
    }
  }

  /// `z` starts many titles, `zq` few and `zqx` none, and each starts more than a thousand other names.
  @Test(arguments: ["z", "zq", "zqx", "zqxy 2"]) func otherNamesCompleteByRankHoweverManyShareTheStart(text: String)
    throws
  {
    let records = (1...6000).map { number in
      let start = number % 1500 == 0 ? "Zq" : number % 7 == 0 ? "Z" : "A"
      var record = ArticleRecord(pageID: number, title: "\(start) place \(number)", coordinate: Self.paris)
      record.links = number
      return record
    }
    func name(ofPage number: Int) -> String? { number % 3 == 0 ? "Zqxy \(number)0" : nil }
    let places = try scratch.database()
    try places.pack(records)
    try places.write { writer in
      let wiki = try writer.snapshot.stored("en")
      try writer.rewriteOtherNames { store in
        for number in 1...records.count { try store(name(ofPage: number).map { [$0] } ?? [], number, wiki) }
      }
    }
    let right = records.reversed().filter { record in
      [record.title, record.pageID.flatMap(name) ?? ""].contains { $0.lowercased().hasPrefix(text) }
    }
    for center in [nil, Self.paris, Synthetic.london] {
      #expect(try places.completions(of: text, near: center).map(\.pageID) == right.prefix(10).map(\.pageID))
    }
  }
}

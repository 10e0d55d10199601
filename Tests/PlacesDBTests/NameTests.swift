import PlacesDB
import PlacesTestSupport
import Testing

struct NameTests {
  let scratch = Scratch()
  let places: PlacesDatabase

  private static let rows: [RankedPlace] = [
    ("Argentina", -34, -64, 9000), ("France", 47, 2, 9000), ("Canada", 60, -110, 9000), ("Paris", 48.9, 2.4, 8000),
    ("Texas", 31, -99, 7000), ("Munich", 48.1, 11.6, 5000), ("Vienna", 48.2, 16.4, 5000), ("Zurich", 47.4, 8.5, 4000),
    ("Copenhagen", 55.7, 12.6, 4000), ("Waco siege", 31.6, -97, 3000), ("Eiffel Tower", 48.86, 2.29, 3000),
    ("Hulme Hippodrome", 53.5, -2.2, 2500), ("Mount Fuji", 35.4, 138.7, 2000), ("St. Louis", 38.6, -90.2, 2000),
    ("Bath, Somerset", 51.4, -2.4, 1500), ("Waco, Texas", 31.5, -97.2, 900), ("Düsseldorf", 51.2, 6.8, 900),
    ("Springfield, Illinois", 39.8, -89.6, 800), ("Springfield, Missouri", 37.2, -93.3, 700),
    ("Van Gogh Museum", 52.36, 4.88, 600), ("Sack of Rome", 41.9, 12.5, 500), ("St. Gallen", 47.4, 9.4, 400),
    ("Paris, Texas", 33.6, -95.5, 200), ("Paris (Ontario)", 43.2, -80.4, 100), ("Design Museum Gent", 51.1, 3.7, 90),
    ("Bath (Maine)", 43.9, -69.8, 80), ("KOLN", 40.6, -98.8, 70), ("Köln Hauptbahnhof", 50.9, 7, 60),
    ("BATH", 1, 1, 50), ("Nyc", 2, 2, 40), ("WIEN", 3, 3, 30), ("Mnichov", 50, 12.8, 20), ("کرمانی", 30.3, 57.1, 20),
    ("Gog", 4, 4, 10), ("Australia", -35.3, 149.1, 9000), ("Perth", -32, 115.9, 3000),
    ("Perth, Tasmania", -41.6, 147.2, 20),
    ("Sonora", 20, -100, 900), ("Paris-Saclay", 48.7, 2.2, 300), ("Leith, Bath and Dover Railway", 56, -3, 9),
    ("Sonora, California", 38, -120.4, 10), ("Bath, Rock Island and Pacific Depot", 5, 5, 9),
    ("Colosseum", 41.89, 12.49, 300), ("Hagia Sophia", 41.01, 28.98, 1000),
  ]

  init() throws {
    places = try scratch.database(ranked: Self.rows)
    try name("Munich", ["München", "Mnichov", "NYC"])
    try name("Vienna", ["Wien"])
  }

  private func name(_ title: String, _ names: [String]) throws {
    let pageID = try #require(try places.article(titled: title).pageID)
    try places.write { try $0.store(otherNames: names, ofPage: pageID, in: $0.snapshot.stored("en")) }
  }

  private func titles(_ text: String, near center: Coordinate? = nil) throws -> [String] {
    try places.answer(PlacesQuery(center.map(Area.world(around:)) ?? .world, subject: .matches(text))).articles.map(
      \.title)
  }

  /// Each row is what is typed, the title that it means, and whether the user is told of that.
  @Test(arguments: [
    "München|Munich", "munchen|Munich", "Mnichov|Mnichov", "NYC|Munich", "Wien|Vienna", "WIEN|WIEN", "Zürich|Zurich",
    "zürich|Zurich", "stlouis|St. Louis", "koln|KOLN", "Koln|KOLN|told", "Muenchen|Munich|told", "Zuerich|Zurich|told",
    "Duesseldorf|Düsseldorf|told", "Mt Fuji|Mount Fuji|told", "Sankt Gallen|St. Gallen|told",
    "Saint Louis|St. Louis|told",
    "كرماني|کرمانی|told", "Paris, France|Paris|told", "Paris, Texas|Paris, Texas",
    "Paris, Ontario, Canada|Paris (Ontario)|told",
    "Bath|Bath, Somerset|told", "Perth, Australia|Perth|told", "Waco|Waco, Texas|told",
  ])
  func whateverResolvesIsFoundFirst(row: String) throws {
    let cells = row.split(separator: "|").map(String.init)
    let match = try places.match(cells[0], languages: [])
    #expect(match.article.title == cells[1] && (match.notice(for: cells[0]) != nil) == (cells.count == 3))
    #expect(try titles(cells[0]).first == cells[1])
  }

  /// Each row is what is typed, and then the first candidates.
  @Test(arguments: [
    "Köln|KOLN|Köln Hauptbahnhof", "Springfield|Springfield, Illinois|Springfield, Missouri", "Copenhagn|Copenhagen",
    "Bath|Bath, Somerset|Bath (Maine)|BATH", "Waco|Waco, Texas", "Pariss|Paris|Paris-Saclay",
    "Leith|Leith, Bath and Dover Railway",
    "Gent|Design Museum Gent|Argentina",
  ])
  func libraryTakesNoGuess(row: String) throws {
    let cells = row.split(separator: "|").map(String.init)
    let error = try #require(failure { try places.article(titled: cells[0]) })
    #expect(error.candidates.map(\.name).starts(with: cells.dropFirst()), "\(error)")
  }

  @Test func qualifierThatDoesNotFitPicksNothing() throws {
    var records = try ["Paris", "France"].map { try places.article(titled: $0).record }
    records.append(ArticleRecord(pageID: 99, title: "Germany", coordinate: Coordinate(51, 9)))
    records[0].description = "Capital of France"
    records[1].type = "country"
    records[2].type = "country"
    try places.store(records)
    for name in ["Paris, Germany", "Sonora, Canada", "Leith"] {
      #expect(failure { try places.match(name, languages: []) }?.code == .notFound, "\(name)")
    }
  }

  @Test func wholeWordsComeBeforeParts() throws {
    #expect(try titles("rome") == ["Sack of Rome", "Hulme Hippodrome"])
    #expect(try titles("waco") == ["Waco, Texas", "Waco siege"])
    #expect(try titles("münc") == ["Munich"])
  }

  @Test func whatIsCloseIsPreferred() throws {
    #expect(try titles("springfield", near: Coordinate(37, -94)) == ["Springfield, Missouri", "Springfield, Illinois"])
    #expect(
      try titles("paris", near: Coordinate(43, -80)) == ["Paris (Ontario)", "Paris", "Paris, Texas", "Paris-Saclay"])
  }

  @Test(arguments: [
    "Copenhagn|Copenhagen", "Kopenhagen|Copenhagen", "Copenahgen|Copenhagen", "Copenhgn|Copenhagen",
    "eiffel towr|Eiffel Tower",
    "eifel|Eiffel Tower", "van gog musem|Van Gogh Museum", "Münhen|Munich", "Springfeld|Springfield, Illinois",
    "colloseum|Colosseum", "hagia sofia|Hagia Sophia", "qqqqqq", "",
  ])
  func misspellingGetsASuggestion(row: String) throws {
    let cells = row.split(separator: "|", omittingEmptySubsequences: false).map(String.init)
    #expect(try places.suggestions(for: cells[0]).first?.title == cells.dropFirst().first)
  }

  @Test func indexesFollowChangesAndPacks() throws {
    try name("Munich", ["Monaco di Baviera"])
    var renamed = try places.article(titled: "Waco, Texas").record
    renamed.title = "Huaco, Texas"
    try places.store([renamed])
    try places.writePack(to: scratch["pack.db"])
    for database in [places, try PlacesDatabase(contentsOf: scratch["pack.db"])] {
      #expect(try database.search("München").articles.isEmpty && database.check().isEmpty)
      #expect(try database.article(titled: "monaco di baviera").title == "Munich")
      #expect(try database.match("Huaco", languages: []).article.title == renamed.title)
    }
    try places.write { try $0.connection.execute("UPDATE placesdb_other_names SET names = 'Other'") }
    #expect(try places.check() == ["the other names and their index differ"])
  }

  @Test func formatWithoutTheIndexesStillFindsNames() throws {
    let old = try PlacesDatabase(contentsOf: scratch.file(ofFormat: 1))
    #expect(try old.search("kerk").articles.map(\.title) == ["Oude Kerk"])
    #expect(try old.suggestions(for: "Oude Kerrk").map(\.title) == ["Oude Kerk"])
  }
}

import PlacesDB
import PlacesTestSupport
import Testing

struct CountryTests {
  /// Each row is a place, its position, and the code of its region or, where there is none, of its country.
  @Test(arguments: [
    "Amsterdam 52.37 4.89 NL-NH", "Portland 45.52 -122.68 US-OR", "Vancouver 45.65 -122.6 US-WA",
    "Florence 43.77 11.25 IT-FI", "Moscow 55.75 37.62 RU-MOW", "Warsaw 52.23 21.01 PL-14", "Maseru -29.35 27.55 LS-A",
    "Simferopol 44.95 34.1 UA-43", "Hargeisa 9.56 44.06 SO", "Kyrenia 35.33 33.32 CY", "Dakhla 23.7 -15.94 EH",
    "Cayenne 4.93 -52.33 GF", "Longyearbyen 78.22 15.63 SJ", "StPeters 41.9022 12.4539 VA",
    "Pantheon 41.8986 12.4769 IT-RM", "Monaco 43.735 7.42 MC", "LakeMichigan 43.5 -87.2 US-WI",
    "OffZandvoort 52.4 4.35 NL-NH", "Taveuni -16.8 180 FJ-N", "Taveuni -16.8 -180 FJ-N", "Pole -90 0 AQ",
    "NorthSea 55 3 none", "Pacific 0 -140 none", "Pole 90 0 none",
  ])
  func positionHasItsCountryAndRegion(row: String) throws {
    let cells = row.split(separator: " ").map(String.init)
    let found = Whereabouts(of: try Coordinate(#require(Double(cells[1])), #require(Double(cells[2]))))
    #expect(found.region?.code ?? found.country?.code ?? "none" == cells[3])
    #expect(found.region == nil || found.region?.country == found.country)
  }

  /// Those in other scripts show that the generator folds and hashes a name as Swift does.
  @Test(arguments: [
    "nl|NL", "NLD|NL", "the Netherlands|NL", "Holland|NL", "UK|GB", "U.S.A.|US", "Österreich|AT", "cote d'ivoire|CI",
    "Россия|RU", "日本|JP", "대한민국|KR", "Ελλάδα|GR", "مصر|EG", "भारत|IN", "Georgia|GE", "Réunion|RE",
  ])
  func countryIsKnownByCodeOrName(row: String) throws {
    let cells = row.split(separator: "|").map(String.init)
    #expect(try Country(cells[0]).code == cells[1])
  }

  @Test func everyCountryIsKnownByItsOwnCodeAndName() {
    #expect(Country.allCases.count == 250)
    #expect(Country.allCases.filter { (try? Country($0.code)) != $0 || (try? Country($0.name)) != $0 } == [])
  }

  @Test(arguments: ["Scotland|a part of GB", "Narnia|no country's", "|no country's"])
  func otherNameIsRefused(row: String) {
    let cells = row.split(separator: "|", omittingEmptySubsequences: false).map(String.init)
    #expect(failure { try Country(cells[0]) }?.reason.contains(cells[1]) == true)
  }

  @Test(arguments: [true, false]) func packOfACountryClaimsOnlyGroundThatItHolds(isAllFetched: Bool) throws {
    let scratch = Scratch()
    let center = Coordinate(49.7, 6.1)
    var records = Synthetic.articles(1500, around: center, within: 60_000)
    for index in records.indices { records[index].fetchedAt = Timestamp(milliseconds: 1) }
    let places = try scratch.database()
    try places.pack(records)
    try places.cover([isAllFetched ? .world : .circle(around: center, radius: .kilometers(25))])
    let luxembourg = try Country("LU")
    let count = try places.writePack(filter: Filter(countries: [luxembourg]), to: scratch["pack.db"])
    #expect(try count == places.allArticles().count { $0.country == luxembourg } && count > 100)

    let pack = try PlacesDatabase(contentsOf: scratch["pack.db"])
    #expect(try pack.top(50, within: .kilometers(8), of: center).coverage == .full)
    var random = SeededRandom(seed: 1)
    for _ in 0..<100 {
      let point = random.point(near: center, within: 50_000)
      let own = try pack.top(500, within: .kilometers(5), of: point)
      let original = try places.top(500, within: .kilometers(5), of: point)
      #expect(own.coverage != .full || original.coverage == .full && own.articles == original.articles)
    }
  }

  @Test(arguments: ["NL", "BE,LU", "FJ", "CA", "MC"])
  func filterIsExactInEveryQuery(codes: String) throws {
    let scratch = Scratch()
    let centers = [Coordinate(51, 5), Coordinate(-17, 180), Coordinate(44, -82), Coordinate(43.73, 7.42)]
    let records = zip(centers, [300_000.0, 300_000, 400_000, 20_000]).enumerated().flatMap { index, disc in
      Synthetic.articles(500, around: disc.0, within: disc.1, firstID: 1 + 500 * index)
    }
    let places = try scratch.database()
    try places.pack(records.filter { ($0.pageID ?? 0) % 10 != 0 })
    try places.store(records.filter { ($0.pageID ?? 0) % 10 == 0 })
    let filter = Filter(countries: Set(try codes.split(separator: ",").map { try Country(String($0)) }))
    for (area, order) in [(Area.world, PlacesQuery.Order.top), (.world(around: centers[0]), .distance)] {
      let all = try places.answer(PlacesQuery(area, order: order, limit: .max)).articles.map(\.article)
      let wanted = all.filter { $0.country.map(filter.countries.contains) == true }
      let found = try places.answer(PlacesQuery(area, order: order, limit: .max, filter: filter)).articles
      #expect(!wanted.isEmpty && found.map(\.article) == wanted)
      let pins = PlacesQuery(subject: .pins(zoom: 3, countsExactly: true), limit: .max, filter: filter)
      #expect(try places.answer(pins).articles.compactMap(\.cluster?.count).reduce(0, +) == wanted.count)
    }
  }
}

import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// The order "here" is the formula of docs/commands.md, exactly.
struct HereTests {
  let scratch = Scratch()

  private func remoteness(of article: Article, from center: Coordinate) -> Double {
    let penalty: Double = article.kind.map { $0 == .landmark ? 1 : $0.isSight ? 0 : 6 } ?? 3
    let points = 13 - BruteForce.score(article.record) + penalty
    return (BruteForce.meters(center, article.coordinate) + 300) * pow(2, points / 13)
  }

  @Test(arguments: [Filter(), .sights, Filter(text: "church"), Filter(excludedKinds: [.worship], languages: ["da"])])
  func orderIsThatOfBruteForce(filter: Filter) throws {
    var records = Synthetic.articles(rounds(5000, soak: 50_000), around: Synthetic.london, within: 300_000)
    for index in records.indices { records[index].wikidata = nil }
    let places = try scratch.database(Array(records.dropFirst(600)))
    try places.pack(records[300..<600], language: "da")
    try places.store(records[..<300])
    let all = try places.top(.max, in: .world, filter: filter).articles
    try #require(all.count > 20)
    var random = SeededRandom(seed: 1)
    for round in 0..<rounds(40, soak: 1000) {
      let center = random.point(near: random.pick(all).coordinate, within: 3000)
      let radius = random.pick([2000, 50_000, .infinity])
      let area: Area = radius.isFinite ? .circle(around: center, radius: try .meters(radius)) : .world(around: center)
      let right = all.filter { area.contains($0.coordinate) }.map { remoteness(of: $0, from: center) }.sorted()
      let query = PlacesQuery(area, order: .here, limit: random.pick([1, 7, 50]), offset: round % 3, filter: filter)
      let found = try places.answer(query).articles.map { remoteness(of: $0.article, from: center) }
      #expect(found == Array(right.dropFirst(query.offset).prefix(query.limit)))
    }
  }

  @Test func famousSightBeatsWhatIsNearerAndWhatIsBetterKnown() throws {
    func record(_ title: String, _ description: String, links: Int, meters: Double) -> ArticleRecord {
      var record = ArticleRecord(pageID: nil, title: title, coordinate: Coordinate(51.5 + meters / 111_195, 0))
      record.description = description
      record.links = links
      return record
    }
    let places = try scratch.database([
      record("The Bell", "Clock tower in a capital", links: 2000, meters: 60),
      record("A Leader", "Politician (1925–2013)", links: 20_000, meters: 70),
      record("A Bad Day", "Terrorist attack", links: 300, meters: 10),
      record("Corner Chapel", "Church in a capital", links: 15, meters: 700),
    ])
    func first(at meters: Double) throws -> String? {
      let area = Area.world(around: Coordinate(51.5 + meters / 111_195, 0))
      return try places.answer(PlacesQuery(area, order: .here, limit: 1)).articles.first?.title
    }
    #expect(try first(at: 0) == "The Bell" && first(at: 690) == "Corner Chapel")
  }

  @Test func coverageIsJudgedAsFarAsABetterArticleCouldLie() throws {
    let places = try scratch.database(Synthetic.articles(500, around: Synthetic.london, within: 3000))
    try places.cover([.circle(around: Synthetic.london, radius: Distance(kilometers: 3))])
    var query = PlacesQuery(.world(around: Synthetic.london), order: .here, limit: 1)
    #expect(try places.answer(query).coverage == .full)
    query.limit = 350
    #expect(try places.answer(query).coverage == .partial)
    query.order = .distance
    #expect(try places.answer(query).coverage == .full)
  }
}

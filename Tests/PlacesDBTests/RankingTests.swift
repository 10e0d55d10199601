import PlacesDB
import PlacesTestSupport
import Testing

struct RankingTests {
  let scratch = Scratch()

  private func record(
    _ id: Int?, _ title: String, links: Int?, popularity: Double? = nil, languages: Int? = nil, length: Int? = nil
  )
    -> ArticleRecord
  {
    var record = ArticleRecord(pageID: id, title: title, coordinate: Coordinate(1, 1))
    record.links = links
    record.popularity = popularity
    record.languages = languages
    record.length = length
    return record
  }

  @Test(arguments: [(300, 8e-6, 9.84), (3000, 1e-7, 9.70), (30, 0, 5.00), (300, 0, 8.34), (10_000, 0, 9.83), (0, 0, 0)])
  func scoreIsWikipedias(links: Int, popularity: Double, score: Double) {
    #expect(abs(record(1, "A", links: links, popularity: popularity).score - score) < 0.006)
  }

  @Test func unknownLinksAreGuessedButStayUnknown() throws {
    let places = try scratch.database()
    try places.store([record(1, "A", links: nil, languages: 2, length: 10_000)])
    let article = try places.article(titled: "A")
    #expect(article.links == nil && abs(article.score - 5) < 1e-9)
  }

  @Test(arguments: [false, true]) func orderIsTotal(isPacked: Bool) throws {
    let ordered = [
      record(9, "More links", links: 6), record(8, "More languages", links: 5, languages: 1),
      record(7, "Longer", links: 5, length: 1), record(2, "Lower id", links: 5), record(3, "Higher id", links: 5),
      record(nil, "A without id", links: 5), record(nil, "B without id", links: 5),
    ]
    let places = try scratch.database()
    try places.store(ordered.reversed())
    if isPacked { try places.repack(ifRecentExceeds: 0, share: 0) }
    #expect(try places.top(.max, in: .world).articles.map(\.title) == ordered.map(\.title))
  }
}

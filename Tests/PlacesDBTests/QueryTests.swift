import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct QueryTests {
  private static let center = Coordinate(52, 5)

  let scratch = Scratch()

  /// One of each shape, around the centre.
  private func areas() throws -> [Area] {
    let route = try Route(segments: [[Coordinate(52, 4.7), Coordinate(52.1, 5), Coordinate(52, 5.3)]])
    return [
      .world(around: Self.center), .box(try BoundingBox(west: 4.7, south: 51.8, east: 5.3, north: 52.2)),
      .corridor(along: route, radius: Distance(kilometers: 25)),
    ]
  }

  @Test func eachOrderAgreesWithBruteForce() throws {
    let records = Synthetic.articles(700, around: Self.center, within: 30_000)
    let places = try scratch.database(records)
    let line = [Coordinate(52, 4.7), Coordinate(52, 5.3)]
    let corridor = Area.corridor(along: try Route(segments: [line]), radius: Distance(kilometers: 5))
    func found(_ order: PlacesQuery.Order) throws -> [ArticleRecord] {
      try places.answer(PlacesQuery(corridor, order: order, limit: 30)).articles.map(\.article.record)
    }
    func letters(_ record: ArticleRecord) -> String {
      let plain: [Character: String] = ["ł": "l", "ó": "o", "ø": "o", "ß": "ss"]
      return record.title.lowercased().map { plain[$0] ?? String($0) }.joined()
    }
    let inside = BruteForce(records).top(.max, within: 5000, ofLines: [line])
    let best = Array(inside.prefix(30))
    #expect(try found(.top) == best)
    #expect(try found(.title) == best.sorted { letters($0) < letters($1) })
    #expect(
      try found(.route)
        == best.sorted { max(4.7, min($0.coordinate.longitude, 5.3)) < max(4.7, min($1.coordinate.longitude, 5.3)) })
    let nearest = inside.sorted {
      BruteForce.meters($0.coordinate, toLine: line) < BruteForce.meters($1.coordinate, toLine: line)
    }
    #expect(try found(.distance) == Array(nearest.prefix(30)))
  }

  @Test(arguments: [PlacesQuery.Subject.articles, .matches("ber"), .pins(zoom: 13)])
  func pagesMakeUpTheWholeAnswer(subject: PlacesQuery.Subject) throws {
    let places = try scratch.database(Synthetic.articles(400, around: Self.center, within: 30_000))
    // Ties in distance, and recent changes.
    try places.store(Synthetic.articles(30, around: Self.center, within: 0, firstID: 1000))
    for area in try areas().dropFirst(subject == .pins(zoom: 13) ? 1 : 0) {
      for order in subject == .pins(zoom: 13) ? [PlacesQuery.Order.top] : [.top, .distance] {
        var query = PlacesQuery(area, subject: subject, order: order, limit: 17)
        var paged: [ArticleHit] = []
        while paged.count == query.offset {
          paged += try places.answer(query).articles
          query = query.nextPage
        }
        let whole = try places.answer(PlacesQuery(area, subject: subject, order: order, limit: .max)).articles
        #expect(whole.count > 34 && paged == whole)
      }
    }
    #expect(try places.answer(PlacesQuery(limit: .max, offset: .max).nextPage).articles.isEmpty)
    #expect(try places.answer(PlacesQuery(limit: -1, offset: -1)).articles.isEmpty)
  }

  @Test func answerTooLongForMemoryIsTheSame() throws {
    let records = Synthetic.articles(5600, around: Self.center, within: 12_000)
    let places = try scratch.database(records)
    try places.save(#require(try places.article(pageID: 7)))
    for (area, order) in try zip(
      areas() + areas(), [PlacesQuery.Order.distance, .title, .route, .top, .distance, .distance])
    {
      let query = PlacesQuery(area, order: order, limit: .max)
      var streamed: [ArticleHit] = []
      let coverage = try places.forEachHit(of: query) { hit in
        // No lock is held by now.
        if streamed.isEmpty { try places.write { _ in } }
        streamed.append(hit)
      }
      #expect(streamed.filter(\.isSaved).map(\.pageID) == [7])
      #expect(
        try streamed.count == records.count && Answer(articles: streamed, coverage: coverage) == places.answer(query))
    }
    let distances = try places.nearest(.max, to: Self.center).articles.map {
      BruteForce.meters(Self.center, $0.coordinate)
    }
    #expect(distances == records.map { BruteForce.meters(Self.center, $0.coordinate) }.sorted())
  }

  @Test func identitySurvivesEncodingAndRenaming() throws {
    var records = Synthetic.articles(2)
    records[1].pageID = nil
    let places = try scratch.database(records)
    let stored = try JSONEncoder().encode(records.map { try places.article(titled: $0.title).id })
    records[0].title = "Renamed"
    records[1].pageID = 2
    try scratch.database(records)

    let ids = try JSONDecoder().decode([Article.ID].self, from: stored)
    #expect(try ids.map { try places.article(id: $0)?.title } == ["Renamed", records[1].title])
    #expect(try places.article(pageID: 1)?.id == ids[0])
    #expect(try places.article(pageID: 1, wikiName: "da") == nil && places.article(pageID: 9) == nil)
    let fromOutput = Data(#"{"wiki": "en", "page_id": 1, "title": "Any"}"#.utf8)
    #expect(try JSONDecoder().decode(Article.ID.self, from: fromOutput) == ids[0])
    #expect(throws: DecodingError.self) {
      try JSONDecoder().decode(Article.ID.self, from: Data(#"{"wiki": "en"}"#.utf8))
    }
  }

  @Test func errorsCarryTheirCandidates() throws {
    let titles = ["Red", "RED", "Redhill"]
    let places = try scratch.database(
      titles.enumerated().map { ArticleRecord(pageID: $0 + 1, title: $1, coordinate: Coordinate(1, Double($0))) })
    let ambiguity = try #require(failure { try places.article(titled: "red") })
    #expect(
      ambiguity.candidates.map(\.coordinate) == [Coordinate(1, 0), Coordinate(1, 1)]
        && !ambiguity.reason.contains("RED"))
    #expect(failure { try places.article(titled: "Redh") }?.candidates.map(\.article?.pageID) == [1, 2, 3])
  }

  @Test func constantsAndPreviewsNeedNoDatabase() throws {
    #expect(
      try [Distance(meters: 1500), Distance(kilometers: 10), Distance(miles: 3)] == [
        .kilometers(1.5), .meters(10_000), .miles(3),
      ])
    let article = Article(title: "Dam Square", coordinate: Self.center, wiki: Wiki(language: "nl"), pageID: 4)
    #expect(
      article.url?.absoluteString == "https://nl.wikipedia.org/wiki/Dam_Square"
        && article.id == Article.ID(wikiName: "nl", pageID: 4))
    let pin = Pin(article: article, count: 500, cell: .world)
    #expect(pin.count == 99 && pin.isCountCapped)
    #expect(try !scratch.database().isSaved(article))
  }
}

import PlacesDB
import PlacesTestSupport
import Testing

/// The articles that a filter by kind passes over for having no kind.
struct PassedOverTests {
  let scratch = Scratch()
  let places: PlacesDatabase

  /// The titles are in order of rank, and each lies north of the one before.
  init() throws {
    let titles = ["Aa", "Bb Museum", "Cc School", "Dd", "Ee Church", "Ff"]
    let records = titles.enumerated().map { index, title in
      var record = ArticleRecord(pageID: index + 1, title: title, coordinate: Coordinate(52 + Double(index) / 1000, 5))
      record.links = 100 - index
      return record
    }
    places = try scratch.database(records)
  }

  private func titles(passedOverBy query: PlacesQuery) throws -> [String] {
    try places.articlesWithoutKind(passedOverBy: query).map(\.title)
  }

  @Test func onlyThoseBeforeTheEndOfThePageCount() throws {
    #expect(try titles(passedOverBy: PlacesQuery(limit: 1, filter: .sights)) == ["Aa"])
    #expect(try titles(passedOverBy: PlacesQuery(limit: 1, filter: .sights).nextPage) == ["Aa", "Dd"])
    #expect(try titles(passedOverBy: PlacesQuery(filter: .sights)) == ["Aa", "Dd", "Ff"])
  }

  @Test func theOrderDecidesWhichAndTheRankListsThem() throws {
    let query = PlacesQuery(.world(around: Coordinate(53, 5)), order: .distance, limit: 2, filter: .sights)
    #expect(try titles(passedOverBy: query) == ["Dd", "Ff"])
  }

  @Test func theOtherConditionsStillApply() throws {
    #expect(try titles(passedOverBy: PlacesQuery(filter: Filter(text: "dd", kinds: [.museum]))) == ["Dd"])
    #expect(try titles(passedOverBy: PlacesQuery(subject: .matches("ff"), filter: .sights)) == ["Ff"])
  }

  @Test func aFilterThatNamesNoKindPassesOverNone() throws {
    #expect(try titles(passedOverBy: PlacesQuery()) == [])
    #expect(try titles(passedOverBy: PlacesQuery(filter: Filter(excludedKinds: [.school]))) == [])
  }
}

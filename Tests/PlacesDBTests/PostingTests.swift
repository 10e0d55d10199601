import PlacesDB
import PlacesTestSupport
import Testing

/// The text index gives what a plain reading of every article gives.
struct PostingTests {
  private static let words = ["church", "zwolle", "a", "invented", "ton 12", "xyz"]

  let scratch = Scratch()

  private func expectSound(_ places: PlacesDatabase, holding records: [ArticleRecord]) throws {
    let matchers = records.map(PlainMatcher.init)
    for word in Self.words {
      let terms = word.split(separator: " ").map(String.init)
      let matching = records.indices.filter { index in terms.allSatisfy { matchers[index].matches($0) } }
      let truth = BruteForce(matching.map { records[$0] })
      let right = truth.records.prefix(3000).map(\.pageID)
      let filter = Filter(text: word)
      // The lists alone answer for the world, and together with a walk for a circle.
      #expect(try places.top(3000, in: .world, filter: filter).articles.map(\.pageID) == right, "\(word)")
      let inCircle = try places.top(3000, within: .kilometers(30_000), of: Synthetic.london, filter: filter)
      #expect(inCircle.articles.map(\.pageID) == right, "\(word)")
      let nearest = try places.nearest(5, to: Synthetic.london, filter: filter).articles.map(\.distance.meters)
      let distances = truth.records.map { Synthetic.london.meters(to: $0.coordinate) }
      #expect(nearest == Array(distances.sorted().prefix(5)), "\(word)")
    }
    #expect(try places.check() == [])
  }

  /// Enough for lists of both forms, and for the records to wait in a file.
  @Test func longListsSurviveChanges() throws {
    var records = Synthetic.articles(42_000)
    let places = try scratch.database(records)
    let changed = stride(from: 0, to: records.count, by: 70)
    for index in changed { records[index].title = index % 3 == 0 ? "Zwolle Church \(index)" : "Other \(index)" }
    try places.store(changed.map { records[$0] })
    try expectSound(places, holding: records)
  }

  @Test func wordLongerThanAPage() throws {
    var records = Synthetic.articles(100)
    for index in 0..<2 { records[index].title = String(repeating: "a", count: 5000 + index) + " Church" }
    try expectSound(scratch.database(records), holding: records)
  }
}

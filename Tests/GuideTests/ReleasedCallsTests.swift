import PlacesDB
import PlacesTestSupport
import Testing

/// The docs say that these calls block. An added overload could keep a program that relies on that from compiling.
struct ReleasedCallsTests {
  /// With an `async` function of the same name, each of these calls would need `await`.
  @Test func blockingCallsCompileInAsyncCode() async throws {
    let scratch = Scratch()
    let center = Coordinate(52, 5)
    let places = try scratch.database(Synthetic.articles(5, around: center, within: 500))
    let route = try Route(segments: [[center]])
    let counts = [
      try places.top(9, within: .kilometers(1), of: center).articles.count,
      try places.top(9, within: .meters(900), of: route).articles.count,
      try places.top(9, in: .world).articles.count,
      try places.nearest(9, to: center).articles.count,
      try places.nearest(9, in: .world).articles.count,
      try places.pins(in: .world).articles.map(\.count).reduce(0, +),
    ]
    #expect(counts == Array(repeating: 5, count: 6))
    let found = try places.search("zzz").articles
    #expect(found.isEmpty)
  }
}

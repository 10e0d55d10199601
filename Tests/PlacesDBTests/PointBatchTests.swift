import PlacesDB
import PlacesTestSupport
import Testing

/// A batch gives each point what a question about that point alone would, whatever the points before it were.
struct PointBatchTests {
  let scratch = Scratch()

  private func expectAsOneByOne(
    _ places: PlacesDatabase, around centers: [Coordinate], within radius: Distance?, filter: Filter = Filter(),
    order: PlacesQuery.Order = .distance
  ) throws {
    let found = try places.first(in: order, around: centers, within: radius, filter: filter).answers
    try #require(found.count == centers.count)
    for (center, answer) in zip(centers, found) {
      let area = radius.map { Area.circle(around: center, radius: $0) } ?? .world(around: center)
      let single = try places.answer(PlacesQuery(area, order: order, limit: 1, filter: filter))
      #expect(answer.hit == single.articles.first && answer.coverage == single.coverage, "\(center) \(filter)")
    }
  }

  @Test(arguments: BruteForceTests.State.allCases) func batchesEqualSingleQuestions(state: BruteForceTests.State) throws
  {
    var world = try BruteForceTests.World(state)
    for round in 0..<rounds(12, soak: 200) {
      let filter = round.isMultiple(of: 2) ? [Filter(), .sights][round / 2 % 2] : try world.filter().0
      let anchors = (0..<15).map { _ in world.center() }
      let centers = anchors.flatMap { [$0, $0, world.random.point(near: $0, within: 500)] }
      let radius = try Distance.meters(world.radius())
      try expectAsOneByOne(world.places, around: centers, within: round % 3 == 0 ? radius : nil, filter: filter)
      try expectAsOneByOne(world.places, around: anchors, within: radius, filter: filter, order: .here)
      let counting = Counting(radii: [radius, .zero], isByKind: round % 3 == 1)
      let counted = try world.places.counts(counting, around: anchors, filter: filter).answers
      let singles = try anchors.map {
        try world.places.counts(within: counting.radii, of: $0, filter: filter, byKind: counting.isByKind)
      }
      #expect(counted.map { $0.counts?.map(\.total) } == singles.map { $0.map(\.total) })
      #expect(counted.map { $0.counts?.map(\.kinds) } == singles.map { $0.map(\.kinds) })
    }
  }

  /// The index rounds positions to about a centimetre.
  @Test(arguments: [(52.0, 5.0), (89.9999999, 0), (-16.8, 180)])
  func articlesThatTheIndexCannotTellApartAreMeasured(latitude: Double, longitude: Double) throws {
    let spot = Coordinate(latitude, longitude)
    var random = SeededRandom(seed: 3)
    let places = try scratch.database(Synthetic.articles(300, around: spot, within: 0.05))
    let centers = [0.03, 2, 2e7].flatMap { reach in (0..<30).map { _ in random.point(near: spot, within: reach) } }
    try expectAsOneByOne(places, around: centers, within: nil)
  }

  @Test func eachPointHasItsOwnCoverageAndSaysWhatIsSaved() throws {
    let home = Coordinate(52, 5)
    let places = try scratch.database(Synthetic.articles(500, around: home, within: 9000))
    try places.cover([.circle(around: home, radius: Distance(kilometers: 10))])
    try places.save(#require(try places.nearest(1, to: home).articles.first).article)
    let centers = [home, Coordinate(52.09, 5), Coordinate(40, 5)]
    try expectAsOneByOne(places, around: centers, within: Distance(kilometers: 2))
    let counting = Counting(radii: [Distance(kilometers: 2)], isByKind: false)
    let counted = try places.counts(counting, around: centers, filter: Filter()).answers
    #expect(counted.map(\.coverage) == [.full, .partial, .unknown])
  }
}

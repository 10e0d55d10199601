import PlacesDB
import PlacesTestSupport
import Testing

struct CoverageTests {
  let scratch = Scratch()

  private func circle(_ center: Coordinate, _ meters: Double) throws -> Area {
    .circle(around: center, radius: try .meters(meters))
  }

  @Test func fourStates() throws {
    let places = try scratch.database()
    let home = Coordinate(52, 5)
    #expect(try places.coverage(of: circle(home, 10)) == .none)
    try places.cover([circle(home, 12_000)])
    #expect(
      try [10_000, 12_000, 12_001].map { try places.coverage(of: circle(home, $0)) } == [.full, .full, .partial])
    #expect(try places.coverage(of: circle(Coordinate(0, 0), 1000)) == .none)
    #expect(try places.coverage(of: circle(home, 10), languages: ["en", "da"]) == .partial)
    try scratch.database(Synthetic.articles(10))
    #expect(try places.coverage(of: circle(Coordinate(0, 0), 1000)) == .unknown)
  }

  @Test func boxesThatShareAnEdgeLeaveNoSeam() throws {
    let places = try scratch.database()
    try places.cover([(179, 180), (-180, -179)].map { .box(try BoundingBox(west: $0, south: 0, east: $1, north: 1)) })
    #expect(try places.coverage(of: circle(Coordinate(0.5, 180), 20_000)) == .full)
  }

  @Test func nearestAreJudgedOutToTheLast() throws {
    let places = try scratch.database()
    let home = Coordinate(52, 5)
    try places.store(
      [100.0, 5000].map { ArticleRecord(pageID: Int($0), title: "\($0)", coordinate: home.moved(by: $0, towards: 0)) })
    try places.cover([circle(home, 1000)])
    #expect(try (1...3).map { try places.nearest($0, to: home).coverage } == [.full, .partial, .partial])
  }

  /// `full` is never wrong, and what lies 100 m inside the union always gets it.
  @Test(arguments: [Coordinate(52, 5), Coordinate(-16.8, 180), Coordinate(89.98, 0)])
  func unionsAgreeWithSampling(home: Coordinate) throws {
    var random = SeededRandom(seed: Int(home.latitude))
    let discs = (0..<9).map { _ in (center: random.point(near: home, within: 9000), radius: random.number(2000...5000))
    }
    let places = try scratch.database()
    try places.cover(discs.map { try circle($0.center, $0.radius) })
    var seen = Set<Coverage>()
    for _ in 0..<rounds(60, soak: 1000) {
      let center = random.point(near: home, within: 16_000)
      let radius = random.number(100...3000)
      let samples = stride(from: 0.0, to: 360, by: 2).flatMap { bearing in
        (0...24).map { center.moved(by: radius * Double($0) / 24, towards: bearing) }
      }
      let depths = samples.map { point in discs.map { $0.radius - BruteForce.meters($0.center, point) }.max() ?? 0 }
      let coverage = try places.coverage(of: circle(center, radius))
      seen.insert(coverage)
      if depths.contains(where: { $0 < 0 }) { #expect(coverage != .full) }
      if depths.contains(where: { $0 > 0 }) { #expect(coverage != .none) }
      if depths.allSatisfy({ $0 > 100 }) { #expect(coverage == .full) }
    }
    #expect(seen == [.full, .partial, .none])
  }

  @Test func stageOfAFetchedRouteIsFull() throws {
    let places = try scratch.database()
    let points = Synthetic.track(from: Coordinate(52, 5), meters: 200_000, pointCount: 400)
    func corridor(_ points: [Coordinate]) throws -> Area {
      .corridor(along: try Route(segments: [points]), radius: try .kilometers(2))
    }
    try places.cover([corridor(points)])
    let stages = [Array(points[50..<200]), Array(points[50..<200].reversed()), points + [Coordinate(53, 9)]]
    #expect(try stages.map { try places.coverage(of: corridor($0)) } == [.full, .full, .partial])
  }
}

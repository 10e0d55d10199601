import Foundation
import PlacesTestSupport
import Testing

@testable import PlacesDB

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

  @Test(arguments: [Coordinate(52, 5), Coordinate(-16.8, 179.5), Coordinate(89.5, 0)], [30.0, 2000])
  func corridorLiesBetweenTheSidesOfItsSketch(start: Coordinate, radius: Double) throws {
    var random = SeededRandom(seed: 3)
    let track = Synthetic.track(from: start, meters: 200_000, pointCount: 5000).map {
      random.point(near: $0, within: 15)
    }
    let corridor = Corridor(route: try Route(segments: [Array(track[..<3000]), Array(track[3200...])]), radius: radius)
    let sketch = try #require(corridor.sketch)
    #expect(try #require(sketch.outer.corridor).route.segments.joined().count < track.count / 5)
    let points = track.map { random.point(near: $0, within: 2 * radius) }
    #expect(points.filter(Area(corridor).contains).allSatisfy(sketch.outer.contains))
    let inner = points.filter { sketch.inner?.contains($0) == true }
    #expect(inner.allSatisfy(Area(corridor).contains) && inner.isEmpty == (radius == 30))
  }

  /// Far more points than a reader keeps, so that most routes answer by their sketches.
  @Test func manyRoutesAgreeWithBruteForce() throws {
    let home = Coordinate(52, 5)
    let tracks = (0..<14).map { index in
      Synthetic.track(from: home.moved(by: Double(index) * 2500, towards: 0), meters: 20_000, pointCount: 8000)
    }
    let corridors = try tracks.map { Area(Corridor(route: try Route(segments: [$0]), radius: 500)) }
    let places = try scratch.database()
    try places.cover(corridors)
    var random = SeededRandom(seed: 4)
    var seen = Set<Coverage>()
    for _ in 0..<rounds(80, soak: 2000) {
      let track = random.pick(tracks)
      let center = random.point(near: random.pick(track), within: 750)
      let meters = track.map { BruteForce.meters($0, center) }.min() ?? 0
      guard abs(meters - 400) > 3, abs(meters - 600) > 3 else { continue }
      let right: Coverage = meters < 400 ? .full : meters < 600 ? .partial : .none
      let coverage = try places.coverage(of: circle(center, 100))
      // Inside a bend, a circle may be covered from both sides.
      #expect(coverage == right || coverage == .full && meters < 500)
      seen.insert(coverage)
    }
    #expect(seen == [.full, .partial, .none])
    #expect(try corridors.allSatisfy { try places.coverage(of: $0) == .full })
  }

  /// Halving alone takes thousands of parts to follow the seams.
  @Test(arguments: [true, false]) func corridorsSideBySideTakeFewParts(areSketched: Bool) throws {
    let home = Coordinate(52, 5)
    let patches = try (-12...12).map { index in
      let start = home.moved(by: 100_000, towards: 270 + Double(index))
      let track = Synthetic.track(from: start, meters: 200_000, pointCount: 2000)
      let corridor = Corridor(route: try Route(segments: [track]), radius: 1000)
      let area = areSketched ? try #require(corridor.sketch?.inner) : Area(corridor)
      return Patch(shapes: [area], state: .complete, fetchedAt: Timestamp(Date()))
    }
    let middle = Synthetic.track(from: home.moved(by: 100_000, towards: 270), meters: 200_000, pointCount: 8)
    for center in middle[1...6] {
      var finder = GapFinder(patches, over: try circle(center, 10_000))
      finder.partLimit = 50
      #expect(try finder.gap() == nil)
      #expect(try GapFinder(Array(patches[..<12] + patches[13...]), over: circle(center, 10_000)).gap() != nil)
    }
  }

  /// The corridors are widened until the sweep first calls the circle covered, which is where it would be wrong.
  @Test(arguments: [Coordinate(52, 5), Coordinate(-16.8, 180), Coordinate(90, 0)], [3000.0, 900_000])
  func sweepNeverHidesAGap(home: Coordinate, meters: Double) throws {
    var random = SeededRandom(seed: Int(home.latitude + meters))
    for _ in 0..<rounds(6, soak: 200) {
      let routes = try (0..<6).map { _ in
        let start = random.point(near: home, within: 1.5 * meters)
        let bearing = start.bearing(to: home) + random.number(-40...40)
        let line = (0..<30).map {
          random.point(near: start.moved(by: Double($0) * meters / 12, towards: bearing), within: meters / 100)
        }
        return try Route(segments: [Array(line[..<10]), Array(line[random.pick([9, 20])...])])
      }
      let radii = (0..<1000).map { meters * (0.1 + Double($0) / 550) }
      let first = radii.partitionPoint { radius in
        let corridors = routes.map { Corridor(route: $0, radius: radius) }
        return CorridorSweep(over: home, radius: meters, among: corridors)?.coversCircle != true
      }
      try #require(first < radii.count)
      // A patch of two shapes is not swept, so halving alone judges these. It needs them to overlap a little.
      let patches = routes.map { route in
        let area = Area(Corridor(route: route, radius: radii[first] * 1.001 + 1))
        return Patch(shapes: [area, area], state: .complete, fetchedAt: Timestamp(Date()))
      }
      #expect(try GapFinder(patches, over: circle(home, meters)).gap() == nil)
    }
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

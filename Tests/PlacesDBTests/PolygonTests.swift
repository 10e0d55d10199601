import PlacesDB
import PlacesTestSupport
import Testing

struct PolygonTests {
  private typealias Polygon = [[SIMD2<Double>]]

  let scratch = Scratch()

  private static func rectangle(_ west: Double, _ south: Double, _ east: Double, _ north: Double) -> [SIMD2<Double>] {
    [SIMD2(west, south), SIMD2(east, south), SIMD2(east, north), SIMD2(west, north)]
  }

  private static func area(_ polygons: Polygon...) throws -> Area { .inside(try Boundary(plane: polygons)) }

  /// With a hole, an island in the hole, and a part that may overlap, each either way round.
  private static func polygons(around center: Coordinate, using random: inout SeededRandom) -> [Polygon] {
    let size = 10.0.raised(to: random.number(-1.5...1.3))
    let other = random.point(near: center, within: size * 200_000)
    func ring(_ center: Coordinate, _ share: Double) -> [SIMD2<Double>] {
      let points = Synthetic.outline(around: center, degrees: size * share, pointCount: random.pick([7, 40, 300]))
      return random.chance(0.5) ? points : points.reversed()
    }
    return [[ring(center, 1), ring(center, 0.3)], [ring(center, 0.1)], [ring(other, 0.5)]]
  }

  @Test(arguments: [BruteForceTests.State.packed, .changedSincePacking])
  func answersEqualBruteForce(state: BruteForceTests.State) throws {
    var world = try BruteForceTests.World(state)
    // On a pole every longitude is the same point, which a plane does not know.
    let truth = world.truth.filtered { abs($0.coordinate.latitude) < 90 }
    var foundCount = 0
    for round in 0..<rounds(30, soak: 1000) {
      let center = round % 5 == 0 ? Coordinate(-16.8, 179.99) : world.center()
      guard abs(center.latitude) < 65 else { continue }
      let polygons = Self.polygons(around: center, using: &world.random)
      let area = Area.inside(try Boundary(plane: polygons))
      let right = truth.top(.max, inside: polygons)
      func found(_ query: PlacesQuery) throws -> [ArticleRecord] {
        try world.places.answer(query).articles.map(\.article.record)
      }
      #expect(try found(PlacesQuery(area, limit: .max)) == right)
      #expect(try found(PlacesQuery(area, limit: 5)) == Array(right.prefix(5)))
      #expect(
        try found(PlacesQuery(area, limit: .max, filter: Filter(types: ["city"]))) == right.filter { $0.type == "city" }
      )
      let middle = area.shape.bounds.center
      #expect(try found(PlacesQuery(area, order: .distance, limit: 5)) == BruteForce(right).nearest(5, to: middle))
      let pins = try world.places.answer(PlacesQuery(area, subject: .pins(countsExactly: true), limit: .max)).articles
      #expect(
        pins.compactMap(\.cluster?.count).reduce(0, +) == right.count && pins.first?.article.record == right.first)
      foundCount += right.count
    }
    #expect(foundCount > 1000)
  }

  @Test(arguments: [1.0, -1], [false, true]) func ringAroundAPoleHoldsItsCap(side: Double, isReversed: Bool) throws {
    func ring(_ latitude: Double) -> [SIMD2<Double>] {
      let points = [-150.0, -30, 90].map { SIMD2($0, side * latitude) }
      return isReversed ? points.reversed() : points
    }
    let points = [90.0, 85, 75, 65, -80].flatMap { latitude in [0.0, 180, -150].map { Coordinate(side * latitude, $0) }
    }
    let cap = try Self.area([ring(70)])
    let band = try Self.area([ring(70), ring(80)])
    #expect(points.map(cap.contains) == points.map { side * $0.latitude > 70 })
    #expect(points.map(band.contains) == points.map { side * $0.latitude == 75 })
  }

  @Test func edgesAreStraightOnTheMapAndBelongToIt() throws {
    let area = try Self.area([Self.rectangle(-60, 0, 60, 50), Self.rectangle(-1, 1, 1, 2)])
    // A great circle between the northern corners would reach 67°.
    let points = [Coordinate(50, 0), Coordinate(0, 60), Coordinate(1, 0), Coordinate(50.001, 0), Coordinate(1.5, 0)]
    #expect(points.map(area.contains) == [true, true, true, false, false])
    #expect(try Self.area([Self.rectangle(170, 0, 180, 9)]).contains(Coordinate(5, -180)))
  }

  @Test func coverageIsJudgedByTheOutline() throws {
    let places = try scratch.database()
    let west = [Self.rectangle(4, 52, 5, 53), Self.rectangle(4.4, 52.4, 4.6, 52.6)]
    let east = [Self.rectangle(5, 52, 6, 53)]
    try places.cover([Self.area(west, east)])
    let centers = [Coordinate(52.2, 4.2), Coordinate(52.5, 5), Coordinate(52.4, 4.5), Coordinate(52.5, 4.5)]
    let circles = try centers.map { Area.circle(around: $0, radius: try .kilometers(2)) }
    #expect(try circles.map { try places.coverage(of: $0) } == [.full, .full, .partial, .none])
    let others = try [Self.area(west), Self.area([west[0]]), Self.area([Self.rectangle(7, 52, 8, 53)])]
    #expect(try others.map { try places.coverage(of: $0) } == [.full, .partial, .none])
  }

  @Test func circleCoversAPolygonThatItsBoxSticksOutOf() throws {
    let places = try scratch.database()
    try places.cover([.circle(around: Coordinate(0, 180), radius: .kilometers(115))])
    let diamonds = try [1.0, 1.1].map {
      try Self.area([[SIMD2(180 - $0, 0), SIMD2(180, -$0), SIMD2(180 + $0, 0), SIMD2(180, $0)]])
    }
    #expect(try diamonds.map { try places.coverage(of: $0) } == [.full, .partial])
  }

  @Test func polygonLiesBetweenTheSidesOfItsSketch() throws {
    var random = SeededRandom(seed: 3)
    let center = Coordinate(-16.8, 179.5)
    let boundary = try Boundary(plane: [[Synthetic.outline(around: center, degrees: 1, pointCount: 3000)]])
    let sketch = try #require(boundary.sketch)
    let points = (0..<2000).map { _ in random.point(near: center, within: 130_000) }
    let inner = points.filter { sketch.inner?.contains($0) == true }
    #expect(points.filter(Area.inside(boundary).contains).allSatisfy(sketch.outer.contains))
    #expect(inner.count > 500 && inner.allSatisfy(Area.inside(boundary).contains))
  }
}

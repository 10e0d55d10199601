import PlacesTestSupport
import Testing

@testable import PlacesDB

struct GeometryTests {
  let scratch = Scratch()

  private func database(at positions: Coordinate...) throws -> PlacesDatabase {
    try scratch.database(positions.enumerated().map { ArticleRecord(pageID: $0 + 1, title: "\($1)", coordinate: $1) })
  }

  @Test(arguments: [
    (Coordinate(-16.8, -179.99), Coordinate(-16.8, 179.99), 5.0, 2129.0),
    (Coordinate(89.95, 180), Coordinate(89.95, 0), 12, 11_120), (Coordinate(89.95, 180), Coordinate(90, 0), 10, 5560),
    (Coordinate(8, 0), Coordinate(8, 0), 0, 0), (Coordinate(-2.5, 60), Coordinate(2.5, -120), 40_000, 20_015_118),
    (Coordinate(0, 0), Coordinate(0, 0), 1, 0), (Coordinate(51.4779, 0), Coordinate(51.4779, 0), 1, 0),
  ])
  func findsArticleAtItsDistance(article: Coordinate, center: Coordinate, kilometers: Double, meters: Double) throws {
    let places = try database(at: article)
    #expect(
      try places.top(5, within: .kilometers(kilometers), of: center).articles.map { $0.distance.meters.rounded() } == [
        meters
      ])
    #expect(try places.nearest(5, to: center).articles.map { $0.distance.meters.rounded() } == [meters])
  }

  /// Against the C library's sines, from a centimetre to nearly halfway round the globe.
  @Test func distanceIsTheHaversineFormulas() {
    var random = SeededRandom(seed: 1)
    var maximumError = 0.0
    for _ in 0..<20_000 {
      let start = Coordinate(random.number(-90...90), random.number(-180...180))
      let end = start.moved(by: 10.0.raised(to: random.number(-2...7.3)), towards: random.number(0...360))
      let rise = ((end.latitude - start.latitude).radians / 2).sine
      let run = ((end.longitude - start.longitude).radians / 2).sine
      let haversine = rise * rise + start.latitude.radians.cosine * end.latitude.radians.cosine * run * run
      let meters = 2 * Earth.radius * haversine.squareRoot().arcsine
      maximumError = max(maximumError, abs(start.distance(to: end).meters - meters))
      maximumError = max(maximumError, abs(end.distance(to: start).meters - meters))
    }
    #expect(maximumError < 1e-5)
  }

  @Test(arguments: [-179.3, -41.7, 0.1, 33.3, 179.9]) func longitude180IsAsFarByEitherSign(from longitude: Double) {
    let start = Coordinate(12.3, longitude)
    #expect(start.distance(to: Coordinate(-16.8, 180)) == start.distance(to: Coordinate(-16.8, -180)))
  }

  @Test func radiusBeyondTheGlobeDoesNotWrapRound() throws {
    let places = try database(at: Coordinate(10, 10), Coordinate(-80, -170), Coordinate(-10, -170))
    #expect(try places.top(9, within: .kilometers(40_000), of: Coordinate(10, 10)).articles.count == 3)
  }

  @Test func viewportCrossesLongitude180() throws {
    let places = try database(at: Coordinate(-15, 175), Coordinate(-15, -175), Coordinate(-15, 0))
    let box = try BoundingBox(west: 170, south: -20, east: -170, north: -10)
    #expect(try places.top(9, in: box).articles.map(\.coordinate.longitude) == [175, -175])
  }

  @Test func edgesAreInside() throws {
    let position = Coordinate(52.3547498, 4.8339215)
    let center = Coordinate(52, 5)
    let places = try database(at: position)
    for (south, north) in [(52, position.latitude), (position.latitude, 53)] {
      let found = try places.top(1, in: BoundingBox(west: 4, south: south, east: 5, north: north)).articles
      #expect(found.map(\.coordinate.description) == ["52.3547498, 4.8339215"])
    }
    let edge = center.distance(to: position).meters
    #expect(try places.top(1, within: .meters(edge), of: center).articles.count == 1)
    #expect(try places.top(1, within: .meters(edge.nextDown), of: center).articles.isEmpty)
  }

  /// The arcs are tried one by one in travel order. Some segments come twice, so that there are ties.
  @Test(arguments: [Coordinate(52, 5), Coordinate(-16.8, 180), Coordinate(89.9, 0)], [30_000.0, 15_000_000])
  func scatteredSegmentsAgreeWithBruteForce(home: Coordinate, spread: Double) throws {
    var random = SeededRandom(seed: 5)
    var segments = (0..<80).map { _ in
      let start = random.point(near: home, within: spread)
      return (0..<random.pick([1, 2, 9])).map { _ in random.point(near: start, within: spread / 10) }
    }
    segments += segments.prefix(30).map { $0.reversed() } + segments.suffix(10)
    segments.shuffle(using: &random)
    let corridor = Corridor(route: try Route(segments: segments), radius: spread / 10)
    let arcs = segments.flatMap { zip($0, $0.dropFirst() + $0.suffix(1)).map { (Vector($0), Vector($1)) } }
    for _ in 0..<rounds(100, soak: 2000) {
      let position = random.point(near: home, within: spread)
      let point = Vector(position)
      var right = (meters: Double.infinity, along: 0.0)
      var travelled = 0.0
      for (start, end) in arcs {
        let foot = point.nearest(onArcFrom: start, to: end)
        let meters = Vector.meters(chord: (point - foot).length)
        if meters < right.meters - 6e-6 { right = (meters, travelled + Vector.meters(chord: (foot - start).length)) }
        travelled += Vector.meters(chord: (end - start).length)
      }
      let found = corridor.measure(position)
      let isInside = right.meters <= corridor.radius
      #expect(found?.distance?.meters == (isInside ? right.meters : nil))
      #expect(found?.distanceAlong?.meters == (isInside ? right.along : nil))
      #expect(!isInside || corridor.mayTouch(GridBox(BoundingBox(position))))
    }
  }

  @Test func orderOfSegmentsAddsNoWork() throws {
    var random = SeededRandom(seed: 6)
    let track = Synthetic.track(from: Coordinate(52, 5), meters: 200_000, pointCount: 5001)
    let points = (0..<200).map { _ in random.point(near: random.pick(track), within: 3000) }
    func work(_ segments: [[Coordinate]]) throws -> Int {
      let tree = try Route(segments: segments).tree
      return points.map { tree.contact(with: $0, within: 2000).visitedNodeCount }.reduce(0, +)
    }
    let pieces = zip(track, track.dropFirst()).map { [$0, $1] }
    let unbroken = try work([track])
    #expect(unbroken < 30 * points.count)
    #expect(try work(pieces) < 2 * unbroken)
    #expect(try work(pieces.shuffled(using: &random)) < 2 * unbroken)
  }

  @Test func routeIncludesItsStagesInAnyOrder() throws {
    var random = SeededRandom(seed: 7)
    let track = Synthetic.track(from: Coordinate(52, 5), meters: 20_000, pointCount: 301)
    let pieces = stride(from: 0, to: 300, by: 10).map { Array(track[$0...$0 + 10]) }
    let route = try Route(segments: pieces.shuffled(using: &random))
    #expect(
      route.includes(try Route(segments: pieces + pieces.map { $0.dropFirst(3).reversed() } + track.map { [$0] })))
    for stranger in [Array(track[5...15]), [track[0], track[2]], [Coordinate(0, 0)]] {
      #expect(!route.includes(try Route(segments: pieces + [stranger])))
    }
  }

  @Test func invalidValuesCannotBeMade() {
    let attempts: [() throws -> Any] = [
      { try Coordinate(latitude: .nan, longitude: 0) }, { try Coordinate(latitude: 0, longitude: 181) },
      { try Distance.meters(-1) }, { try Distance.kilometers(.infinity) }, { try Route(segments: [[]]) },
      { try BoundingBox(west: 0, south: 2, east: 1, north: 1) },
      { try BoundingBox(west: .nan, south: 0, east: 1, north: 1) },
    ]
    for attempt in attempts { #expect(failure(of: attempt)?.code == .invalidInput) }
  }
}

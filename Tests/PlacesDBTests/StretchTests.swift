import PlacesDB
import PlacesTestSupport
import Testing

struct StretchTests {
  /// How far along the line its nearest point is, by the along-track formula.
  private func meters(to point: Coordinate, along line: [Coordinate]) -> Double {
    let arcs = zip(line, line.dropFirst()).map { [$0, $1] }
    let offsets = arcs.map { BruteForce.meters(point, toLine: $0) }
    let nearest = offsets.firstIndex(of: offsets.min() ?? 0) ?? 0
    let start = arcs[nearest][0]
    let turn = (start.bearing(to: point) - start.bearing(to: arcs[nearest][1])).radians
    let within = min(max(0, BruteForce.meters(start, point) * turn.cosine), BruteForce.meters(start, arcs[nearest][1]))
    return arcs.prefix(nearest).map { BruteForce.meters($0[0], $0[1]) }.reduce(within, +)
  }

  @Test(arguments: [BruteForceTests.State.packed, .changedSincePacking]) func agreeWithBruteForce(
    state: BruteForceTests.State
  ) throws {
    var world = try BruteForceTests.World(state)
    var hitCount = 0
    for _ in 0..<rounds(20, soak: 200) {
      var line = [world.random.point(near: Synthetic.london, within: 20_000)]
      for _ in 0..<5 { line.append(world.random.point(near: line[line.count - 1], within: 12_000)) }
      let route = try Route(segments: [line])
      let length = world.random.pick([1500.0, 8000, 1e6])
      let (filter, truth) = try world.random.chance(0.5) ? world.filter() : (Filter(), world.truth)
      let query = PlacesQuery(
        .corridor(along: route, radius: Distance(kilometers: 2)), subject: .stretches(every: try .meters(length)),
        order: .route,
        limit: world.random.pick([1, 3]), offset: world.random.pick([0, 0, 2]), filter: filter)
      let stretches = Dictionary(grouping: truth.top(.max, within: 2000, ofLines: [line])) {
        Int(meters(to: $0.coordinate, along: line) / length)
      }
      let right = stretches.values.flatMap { $0.dropFirst(query.offset).prefix(query.limit) }
      let hits = try world.places.answer(query).articles
      #expect(Set(hits.map(\.article.record)) == Set(right) && hits.count == right.count)
      #expect(hits.compactMap(\.distanceAlong) == hits.compactMap(\.distanceAlong).sorted())
      hitCount += hits.count
    }
    #expect(hitCount > 40)
  }

  @Test func needARouteAndALength() throws {
    let scratch = Scratch()
    let places = try scratch.database()
    let corridor = Area.corridor(along: try Route(segments: [[Synthetic.london]]), radius: .zero)
    for query in [
      PlacesQuery(subject: .stretches(every: Distance(kilometers: 1))),
      PlacesQuery(corridor, subject: .stretches(every: .zero)),
    ] {
      #expect(failure { try places.answer(query) }?.code == .invalidInput)
    }
  }
}

import PlacesDB
import PlacesTestSupport
import Testing

/// Seeded comparisons of every query with brute force, in each state that the index can be in.
struct BruteForceTests {
  enum State: CaseIterable { case packed, recent, changedSincePacking, equalRanks }

  /// A database, its right answers, and a source of queries.
  struct World {
    let scratch = Scratch()
    let places: PlacesDatabase
    let truth: BruteForce
    /// By page id, as the rules give them without a database.
    let kinds: [Int?: ArticleKind?]
    var random = SeededRandom(seed: 7)

    init(_ state: State) throws {
      var records = Synthetic.articles(state == .recent ? 1200 : rounds(6000, soak: 60_000))
      let corners = [
        Coordinate(90, 0), Coordinate(-90, 77), Coordinate(-16.8, 180), Coordinate(-16.8, -180), Coordinate(0, 0),
      ]
      for index in 0..<120 { records[index].coordinate = corners[index % corners.count] }
      if state == .equalRanks {
        for index in records.indices {
          records[index].links = 1
          records[index].popularity = nil
          records[index].length = 1
        }
      }
      places = try scratch.database(state == .recent ? [] : records)
      if state == .recent { try places.store(records) }
      if state == .changedSincePacking {
        for index in stride(from: 0, to: records.count, by: 11) {
          records[index].coordinate = random.point(near: records[index].coordinate, within: 5000)
          records[index].links = random.integer(below: 40)
          records[index].title = "Renamed Church \(index)"
        }
        try places.store(stride(from: 0, to: records.count, by: 11).map { records[$0] })
        try places.write { writer in
          for gone in records.suffix(400) {
            _ = try writer.removeArticle(pageID: gone.pageID, in: writer.snapshot.stored("en"))
          }
        }
        records.removeLast(400)
      }
      truth = BruteForce(records)
      var rules = KindRules()
      kinds = Dictionary(
        uniqueKeysWithValues: records.map {
          ($0.pageID, rules.kind(title: $0.title, description: $0.description, type: $0.type))
        })
    }

    mutating func center() -> Coordinate {
      let anchor = random.pick(truth.records).coordinate
      let reach = random.pick([0, 3000.0, 5e6])
      return random.point(near: anchor, within: reach)
    }

    mutating func radius() -> Double { 10.0.raised(to: random.number(2...7.4)) }

    mutating func box() throws -> BoundingBox {
      let center = center()
      let half = min(radius() / 1e5, 179)
      return try BoundingBox(
        west: (center.longitude - half).remainder(dividingBy: 360), south: max(-90, center.latitude - half),
        east: (center.longitude + half).remainder(dividingBy: 360), north: min(90, center.latitude + half))
    }

    /// A filter, and the same condition in plain words.
    mutating func filter() throws -> (Filter, BruteForce) {
      var filter = Filter()
      if random.chance(0.4) {
        filter.text = random.pick(["church", "zwolle", "museum", "a", "pe", "near ber", "ton 12", "invent", "xyz"])
      }
      if random.chance(0.3) { filter.types = random.pick([["edu"], ["city", "river"], ["volcano"]]) }
      if random.chance(0.2) { filter.excludedTypes = ["city"] }
      if random.chance(0.2) { filter.maximumDim = try .meters(1000) }
      if random.chance(0.5) {
        filter.kinds = random.pick([
          ArticleKind.sights, [.school], [.museum, .nature], ArticleKind.sights.union([.region]), [.person],
        ])
      }
      if random.chance(0.2) { filter.excludedKinds = random.pick([[.settlement], [.nature, .school]]) }
      let terms = (filter.text ?? "").split(separator: " ").map(String.init)
      return (
        filter,
        truth.filtered { [kinds] record in
          let kind = kinds[record.pageID] ?? nil
          return (filter.kinds.isEmpty || kind.map(filter.kinds.contains) == true)
            && kind.map(filter.excludedKinds.contains) != true
            && (filter.types.isEmpty || filter.types.contains(record.type ?? ""))
            && !filter.excludedTypes.contains(record.type ?? "")
            && (filter.maximumDim == nil || record.dim ?? 0 <= 1000)
            && terms.allSatisfy { PlainMatcher(record).matches($0) }
        }
      )
    }
  }

  @Test(arguments: State.allCases) func regionsWithoutFilters(state: State) throws {
    var world = try World(state)
    for _ in 0..<rounds(100, soak: 1000) { try compare(in: &world, filter: Filter(), with: world.truth) }
    #expect(try world.places.check() == [])
  }

  @Test(arguments: State.allCases) func regionsWithFilters(state: State) throws {
    var world = try World(state)
    for _ in 0..<rounds(20, soak: 80) {
      let (filter, truth) = try world.filter()
      for _ in 0..<6 { try compare(in: &world, filter: filter, with: truth) }
      #expect(try world.places.top(30, in: .world, filter: filter).articles.map(\.record) == truth.top(30, in: .world))
    }
  }

  @Test(arguments: [State.packed, .changedSincePacking]) func routes(state: State) throws {
    var world = try World(state)
    for _ in 0..<rounds(25, soak: 300) {
      let start = world.center()
      let step = world.random.pick([300.0, 20_000, 900_000])
      var points = [start]
      for _ in 0..<world.random.integer(below: 30) {
        points.append(world.random.point(near: points[points.count - 1], within: step))
      }
      let cut = world.random.integer(below: points.count)
      let route = try Route(segments: [Array(points[..<cut]), Array(points[cut...])])
      let radius = min(world.radius(), step * 3)
      let found = try world.places.top(40, within: .meters(radius), of: route).articles
      #expect(found.map(\.article.record) == world.truth.top(40, within: radius, ofLines: route.segments))
      for hit in found {
        let least = route.segments.map { BruteForce.meters(hit.coordinate, toLine: $0) }.min() ?? .nan
        #expect(abs(hit.distance.meters - least) < 0.01)
      }
    }
  }

  /// The index measures in single precision, which must never lose an article on the very edge.
  @Test func articleAtExactlyTheRadiusIsFound() throws {
    var world = try World(.packed)
    for _ in 0..<rounds(600, soak: 100_000) {
      let record = world.random.pick(Array(world.truth.records.prefix(200)))
      let meters = 10.0.raised(to: world.random.number(-3...7.3))
      let center = record.coordinate.moved(by: meters, towards: world.random.pick([0, 90, 180, 270, 33]))
      let found = try world.places.top(200, within: center.distance(to: record.coordinate), of: center).articles
      #expect(found.contains { $0.pageID == record.pageID }, "\(record.coordinate) from \(center)")
    }
  }

  private func compare(in world: inout World, filter: Filter, with truth: BruteForce) throws {
    let center = world.center()
    let radius = world.radius()
    let box = try world.box()
    let limit = world.random.pick([1, 50, 300])
    let places = world.places
    let query: Comment = "\(limit) within \(radius) of \(center), or in \(box); \(filter)"
    let top = try places.top(limit, within: .meters(radius), of: center, filter: filter).articles
    #expect(top.map(\.pageID) == truth.top(limit, within: radius, of: center).map(\.pageID), query)
    #expect(
      try places.top(limit, in: box, filter: filter).articles.map(\.pageID) == truth.top(limit, in: box).map(\.pageID),
      query)

    let reach = world.random.chance(0.5) ? radius : nil
    let nearest = try places.nearest(limit, to: center, within: reach.map(Distance.meters), filter: filter).articles
    #expect(nearest.map(\.pageID) == truth.nearest(limit, to: center, within: reach ?? .infinity).map(\.pageID), query)

    let zoom = max(0, min(Int((1500 / box.width).binaryLogarithm), 24))
    guard box.north < 85, box.south > -85 || zoom < 4 else { return }
    let pins = try places.pins(in: box, zoom: zoom, filter: filter).articles
    let right = truth.pins(in: box, zoom: zoom)
    #expect(pins.map(\.pageID) == right.map(\.best.pageID), query)
    #expect(pins.map { $0.count + ($0.isCountCapped ? 1 : 0) } == right.map { min($0.count, 100) }, query)
  }
}

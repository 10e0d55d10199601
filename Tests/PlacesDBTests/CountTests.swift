import PlacesDB
import PlacesTestSupport
import Testing

/// A count is the length of the list, however little it reads.
struct CountTests {
  let scratch = Scratch()

  @Test(arguments: BruteForceTests.State.allCases) func countsEqualBruteForce(state: BruteForceTests.State) throws {
    var world = try BruteForceTests.World(state)
    for round in 0..<rounds(24, soak: 120) {
      let (filter, truth) = round.isMultiple(of: 3) ? (Filter(), world.truth) : try world.filter()
      let isByKind = world.random.chance(0.5)
      func check(_ count: ArticleCount, against records: [ArticleRecord]) {
        let kinds = isByKind ? records.map { world.kinds[$0.pageID] ?? nil } : []
        #expect(count.total == records.count && count.withoutKind == kinds.count { $0 == nil }, "\(filter)")
        #expect(count.kinds == Dictionary(grouping: kinds.compactMap(\.self), by: \.self).mapValues(\.count))
      }
      let center = world.center()
      let radii = [world.radius(), world.radius(), 0]
      let counts = try world.places.counts(
        within: radii.map(Distance.meters), of: center, filter: filter, byKind: isByKind)
      for (count, radius) in zip(counts, radii) { check(count, against: truth.top(.max, within: radius, of: center)) }
      for box in [try world.box(), .world] {
        check(
          try world.places.count(in: .box(box), filter: filter, byKind: isByKind), against: truth.top(.max, in: box))
      }
      let line = [center, world.random.point(near: center, within: 2e6)]
      let corridor = Area.corridor(along: try Route(segments: [line]), radius: Distance(kilometers: 300))
      let beside = truth.top(.max, within: 300_000, ofLines: [line])
      check(try world.places.count(in: corridor, filter: filter, byKind: isByKind), against: beside)
    }
  }

  @Test(arguments: [(0.0, 0.0), (52, 5), (-84, -30), (89.99, 9), (-16.8, 179.999)], [0.2, 40, 5000, 1e5, 7e5, 3e6])
  func pointsAtTheEdgeAreOnTheirOwnSide(place: (latitude: Double, longitude: Double), radius: Double) throws {
    let center = Coordinate(place.latitude, place.longitude)
    let records = Synthetic.articles(400, around: center, within: radius * 1.2)
    let places = try scratch.database(records)
    // Each radius runs through an article, or passes it by less than the index can tell.
    for article in try places.nearest(400, to: center).articles.suffix(200).prefix(12) {
      for offset in [-0.2, -1e-4, 0, 0.02] {
        let circle = Area.circle(around: center, radius: try .meters(max(0, article.distance.meters + offset)))
        #expect(try places.count(in: circle).total == records.count { circle.contains($0.coordinate) })
      }
    }
  }

  @Test func polygonsAreCountedWithoutTheirHoles() throws {
    let records = Synthetic.articles(5000, around: Coordinate(52, 5), within: 60_000)
    let outline: [SIMD2<Double>] = [[4.3, 51.6], [5.8, 51.7], [5.2, 52], [5.7, 52.4], [4.4, 52.45]]
    let polygons = [[outline, [[4.7, 51.9], [4.9, 51.9], [4.8, 52.2]]]]
    let count = try scratch.database(records).count(in: .inside(Boundary(plane: polygons)))
    #expect(count.total == BruteForce(records).top(.max, inside: polygons).count && count.total > 500)
  }

  @Test func placeInSeveralLanguagesCountsOnce() throws {
    var records = Synthetic.articles(3000, around: Coordinate(52, 5), within: 9000)
    for index in records.indices { records[index].wikidata = index + 1 }
    let places = try scratch.database(Array(records.prefix(2000)))
    try scratch.database(Array(records.suffix(1500)), language: "da")
    try places.store(records.suffix(10), language: "en")
    for (languages, total) in [([], 3000), (["da", "en"], 3000), (["da"], 1500), (["en"], 2010), (["xx"], 0)] {
      #expect(try places.count(in: .world, filter: Filter(languages: languages)).total == total, "\(languages)")
    }
  }

  @Test func whatLiesWhollyInsideIsNeitherOpenedNorRead() throws {
    let places = try scratch.database(Synthetic.articles(4000, around: Coordinate(52, 5), within: 9000))
    let sightCount = try places.top(.max, in: .world, filter: .sights).articles.count
    try places.write {
      try $0.connection.execute(
        "DELETE FROM placesdb_block; DELETE FROM packed_index_node WHERE nodeno IN (SELECT nodeno FROM packed_index_parent)"
      )
    }
    let reopened = try PlacesDatabase(contentsOf: places.url)
    let province = Area.circle(around: Coordinate(52, 5), radius: Distance(kilometers: 50))
    #expect(try reopened.count(in: province).total == 4000)
    #expect(try reopened.count(in: province, filter: .sights, byKind: true).total == sightCount)
  }

  @Test func checkFindsAWrongSize() throws {
    let places = try scratch.database(Synthetic.articles(200))
    try places.write { try $0.connection.execute("UPDATE placesdb_subtree SET size = size + 1") }
    #expect(try places.check() == ["the sizes of the index's subtrees and their leaves differ"])
  }
}

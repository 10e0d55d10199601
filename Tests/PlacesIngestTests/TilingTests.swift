import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

struct TilingTests {
  @Test(
    arguments: [
      (Rig.home, 10_000.0), (Coordinate(-16.8, 179.99), 25_000), (Coordinate(0, 0), 300), (Coordinate(80, 9), 12_000),
    ] as [(Coordinate, Double)], [false, true])
  func everyArticleOfTheCircleIsStored(around: (Coordinate, Double), isPlain: Bool) async throws {
    let circle = Circle(center: around.0, radius: around.1)
    let rig = try Rig(Synthetic.articles(1500, around: circle.center, within: circle.radius * 1.25))
    rig.wiki.change { $0.isPlain = isPlain }
    let summary = try await rig.ingest(around: circle.center, meters: circle.radius)
    let right = rig.wiki.truth.top(.max, within: circle.radius, of: circle.center)
    #expect(try Set(rig.stored.map(\.pageID)) == Set(right.map(\.pageID)))
    #expect(try isPlain || rig.stored == right)
    #expect(try summary.shortfalls.isEmpty && rig.coverage(around: circle.center, meters: circle.radius) == .full)
    #expect(try rig.coverage(around: circle.center, meters: circle.radius + 1) == .partial)
    #expect(rig.notices(containing: "no link count") == (isPlain ? 1 : 0))
    #expect(try rig.places.check() == [])
  }

  @Test(arguments: [false, true]) func poleIsCoveredOnlyWhereTheWikiCanSearchIt(isPlain: Bool) async throws {
    let pole = Coordinate(90, 0)
    let rig = try Rig(Synthetic.articles(60, around: pole, within: 4000))
    rig.wiki.change { $0.isPlain = isPlain }
    let summary = try await rig.ingest(around: pole)
    #expect(try (rig.coverage(around: pole) == .full) == !isPlain && summary.shortfalls.isEmpty == !isPlain)
    #expect(try isPlain || rig.stored.count == 60)
  }

  @Test func spotThatAPlainWikiCannotListIsReportedAndTheRestFetched() async throws {
    let spot = Rig.home.moved(by: 900, towards: 40)
    let rest = Synthetic.articles(200, around: Rig.home, within: 4000, firstID: 1000)
    let rig = try Rig(Synthetic.articles(600, around: spot, within: 0) + rest)
    rig.wiki.change { $0.isPlain = true }
    let summary = try await rig.ingest()
    #expect(try Set(rig.stored.map(\.pageID)).isSuperset(of: rest.map(\.pageID)) && rig.stored.count == 700)
    #expect(summary.shortfalls.count == 1 && summary.shortfalls[0].description.contains("share the spot"))
    #expect(try rig.coverage(around: spot, meters: 50) == .partial)
    #expect(try rig.coverage(around: spot.moved(by: 1000, towards: 0), meters: 800) == .full)
    #expect(try await rig.ingest().requestCount == 0)
  }

  @Test func overlappingLocationsShareTheirArticles() async throws {
    let rig = try Rig(count: 300)
    try await rig.ingest(.feed([Rig.home, Rig.home.moved(by: 3000, towards: 0)].map { Location(coordinate: $0) }))
    #expect(rig.wiki.calls.count == 2 && rig.askedTwice.isEmpty)
    #expect(try rig.stored == rig.wiki.truth.records)
  }

  @Test func boxAndCorridorFetchOnlyThemselves() async throws {
    let pages = Synthetic.articles(900, around: Rig.home, within: 30_000)
    let boxed = try Rig(pages)
    let routed = try Rig(pages)
    let box = try BoundingBox(west: 4.8, south: 51.9, east: 5.1, north: 52.2)
    try await boxed.ingest(.area(.box(box)))
    #expect(try boxed.stored == boxed.wiki.truth.top(.max, in: box) && boxed.places.top(1, in: box).coverage == .full)

    let route = try Route(segments: [Synthetic.track(from: Coordinate(52, 4.7), meters: 40_000, pointCount: 50)])
    try await routed.ingest(.area(.corridor(along: route, radius: .kilometers(2))))
    #expect(try routed.stored == routed.wiki.truth.top(.max, within: 2000, ofLines: route.segments))
    #expect(
      try [1.0, 2, 3].map { try routed.places.top(1, within: .kilometers($0), of: route).coverage } == [
        .full, .full, .partial,
      ])
  }

  @Test func deletedPagesAndRedirectsAreLeftOut() async throws {
    let rig = try Rig(count: 5)
    rig.wiki.change {
      $0.deleted = [2]
      $0.redirects = [4]
    }
    try await rig.ingest()
    #expect(try rig.stored.compactMap(\.pageID).sorted() == [1, 3, 5] && rig.coverage() == .full)
  }

  @Test func otherGlobesAreSkippedAndCounted() async throws {
    let rig = try Rig(count: 1)
    let rows =
      #"{"pageid":8,"title":"Mars","lat":18,"lon":226},{"pageid":9,"title":"Moon","lat":52,"lon":5,"globe":"moon"}"#
    let listing = HTTPResponse(#"{"query":{"geosearch":[\#(rows)]}}"#)
    rig.wiki.change { state in
      state.isPlain = true
      state.fault = { $0.isListing && $0.parameters["gssort"] == nil ? listing : nil }
    }
    #expect(try await rig.ingest().skippedCount == 2)
    #expect(try rig.stored.isEmpty)
  }
}

import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// Listing pages and fetching their details together.
struct SweepTests {
  /// Without ties, no page comes in two windows.
  private func untied(_ pages: [ArticleRecord]) -> [ArticleRecord] {
    var pages = pages
    for index in pages.indices { pages[index].links = index }
    return pages
  }

  @Test func cityTakesARequestForEach500Articles() async throws {
    let rig = try Rig(count: 2400)
    #expect(try await rig.ingest().requestCount <= 1 + 5 + 1)
    #expect(try rig.stored == rig.wiki.truth.records && rig.coverage() == .full && rig.askedTwice.count < 20)
  }

  @Test func wikiWithoutCirrusdocIsStillSwept() async throws {
    let rig = try Rig(count: 1200)
    rig.wiki.change { $0.absentModules = ["cirrusdoc"] }
    #expect(try await rig.ingest().requestCount <= 1 + 3 + 1)
    #expect(try rig.hasAll())
  }

  @Test func emptyCountryTakesTwoRequests() async throws {
    let rig = try Rig(Synthetic.articles(400, around: Rig.home, within: 290_000))
    #expect(try await rig.ingest(meters: 300_000).requestCount == 1 + 2)
    #expect(try rig.stored == rig.wiki.truth.records && rig.coverage(meters: 300_000) == .full)
  }

  @Test func circleWithMoreThanTheSearchPagesThroughIsSplit() async throws {
    let rig = try Rig(untied(Synthetic.articles(10_500, around: Rig.home, within: 30_000)))
    let summary = try await rig.ingest(meters: 30_000)
    #expect(summary.requestCount < 10_500 / 50 / 2)
    #expect(try rig.stored == rig.wiki.truth.records && rig.coverage(meters: 30_000) == .full)
    #expect(rig.askedTwice == [])
  }

  @Test func circlesOfDifferentSizesAskForNoPageTwice() async throws {
    let rig = try Rig(untied(Synthetic.articles(2000, around: Rig.home, within: 6000)))
    let east = Rig.home.moved(by: 3000, towards: 90)
    try await rig.ingest(meters: 4000)
    try await rig.ingest(around: east, meters: 4500)
    try await rig.ingest(.area(.box(BoundingBox(west: 4.93, south: 51.97, east: 4.99, north: 52.02))))
    let storedCount = try rig.stored.count
    rig.wiki.change { $0.documentCounts = [:] }
    let summary = try await rig.ingest(.stored()) { $0.refreshes = true }
    #expect(summary.articleCount == storedCount && summary.completeAreaCount == 3 && rig.askedTwice.isEmpty)
    #expect(summary.requestCount < storedCount / 50)
  }

  @Test(arguments: [5, 60]) func nearbyPlacesAreFetchedAsOne(count: Int) async throws {
    let rig = try Rig(Synthetic.articles(500, around: Rig.home, within: 30_000))
    let centers = Synthetic.articles(count, around: Rig.home, within: 5000, firstID: 7).map(\.coordinate)
    let feed = IngestRequest.feed(centers.map { Location(coordinate: $0) })
    let summary = try await rig.ingest(feed)
    #expect(summary.requestCount == 2 && summary.completeAreaCount == count)
    let right = rig.wiki.truth.records.filter { page in
      centers.contains { BruteForce.meters($0, page.coordinate) <= 12_000 }
    }
    #expect(try rig.stored == right)
    #expect(try rig.places.locationStatuses().allSatisfy { $0.coverage == .full && $0.coveredSince != nil })
    let areas = try rig.places.summary().wikis[0].areas.map(\.area.description)
    #expect(count == 5 ? areas.count == 5 : areas == ["12 km around 60 places"])
    #expect(try await rig.ingest(feed).requestCount == 0)
  }

  @Test(arguments: [(250, 200), (60, 0)]) func requestThatTheWikiCannotFinishIsShrunkForTheRun(limit: Int, size: Int)
    async throws
  {
    let far = Coordinate(10, 10)
    let rig = try Rig(
      Synthetic.articles(700, around: Rig.home, within: 4000)
        + Synthetic.articles(700, around: far, within: 4000, firstID: 1000))
    rig.wiki.change { $0.documentLimit = limit }
    let summary = try await rig.ingest(.feed([Rig.home, far].map { Location(coordinate: $0) }))
    #expect(try summary.shortfalls.isEmpty && rig.stored == rig.wiki.truth.records)
    let sizes = rig.wiki.calls.filter { $0.modules.contains("cirrusdoc") }.compactMap { $0.parameters["gsrlimit"] }
    #expect(sizes.filter { $0 != String(size) } == (size == 200 ? ["500"] : ["500", "200", "100"]))
  }

  @Test(
    arguments: [
      (nil, 0.1, [500, 500, 500]), ("me@my.invalid", 0.1, [500, 100, 100, 100, 100, 100, 100, 100]),
      ("me@my.invalid", 0.6, [500, 100, 500, 500]),
    ] as [(String?, Double, [Int])])
  func requestsAreAsLargeAsIsQuickest(contact: String?, latency: Double, sizes: [Int]) async throws {
    var rig = try Rig(untied(Synthetic.articles(1200, around: Rig.home, within: 4000)), api: PolitenessTests.wikimedia)
    rig.configuration.contact = contact
    rig.configuration.transport = SlowWiki(rig.wiki, clock: rig.clock, latency: latency)
    try await rig.ingest()
    #expect(rig.wiki.calls.compactMap { $0.parameters["gsrlimit"].flatMap { Int($0) } } == sizes)
    #expect(try rig.stored == rig.wiki.truth.records && rig.coverage() == .full && rig.askedTwice.isEmpty)
  }

  @Test func outageIsNotTakenForALimitOfSize() async throws {
    let far = Coordinate(10, 10)
    let rig = try Rig(count: 400)
    rig.wiki.change { $0.fault = { $0.parameters["gscoord"] == "10|10" ? HTTPResponse("", status: 502) : nil } }
    try await rig.ingest(.feed([far, Rig.home].map { Location(coordinate: $0) }))
    #expect(try rig.wiki.calls.count { $0.parameters["gscoord"] == "52|5" } == 1 && rig.stored.count == 400)
  }

  @Test(arguments: [false, true]) func crowdedSpotIsPagedThrough(hasDeletedPage: Bool) async throws {
    let spot = Rig.home.moved(by: 900, towards: 40)
    // All alike, so that their order differs from one request to the next.
    let crowd = (1...1200).map { (id: Int) in ArticleRecord(pageID: id, title: "Crowd \(id)", coordinate: spot) }
    let rig = try Rig(crowd + Synthetic.articles(200, around: Rig.home, within: 4000, firstID: 2000))
    rig.wiki.change { $0.deleted = hasDeletedPage ? [5] : [] }
    let summary = try await rig.ingest()
    #expect(try rig.stored == rig.wiki.truth.records)
    #expect(try summary.shortfalls.isEmpty != hasDeletedPage && rig.coverage() == (hasDeletedPage ? .partial : .full))

    // The index catches up.
    rig.wiki.change { state in state.pages.removeAll { [deleted = state.deleted] in deleted.contains($0.pageID ?? 0) } }
    #expect(try await rig.ingest().shortfalls.isEmpty)
    #expect(try rig.hasAll())
  }

  @Test func redirectsAreStoredAsOtherNames() async throws {
    let rig = try Rig([ArticleRecord(pageID: 1, title: "Munich", coordinate: Rig.home)])
    func names(in places: PlacesDatabase) throws -> [String] {
      try places.otherNames(of: places.article(titled: "Munich"))
    }
    rig.wiki.change { $0.otherNames = [1: ["München", "Muenchen"]] }
    try await rig.ingest()
    try rig.places.writePack(to: rig.scratch["pack.db"])
    #expect(try names(in: rig.places) == ["Muenchen", "München"])
    #expect(try names(in: PlacesDatabase(contentsOf: rig.scratch["pack.db"])) == ["Muenchen", "München"])

    rig.wiki.change { $0.emptyRankings = [1: 99] }
    try await rig.ingest { $0.refreshes = true }
    #expect(try names(in: rig.places).count == 2)
    rig.wiki.change { state in
      state.emptyRankings = [:]
      state.otherNames = [1: ["Monaco di Baviera"]]
    }
    try await rig.ingest { $0.refreshes = true }
    #expect(try names(in: rig.places) == ["Monaco di Baviera"])
  }
}

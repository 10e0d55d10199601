import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// A wiki whose search is stale, cut short or down gets no wrong `full` and no wrong rank into the file.
struct FalseAnswerTests {
  @Test(arguments: [2, 20, 1100]) func deletedPagesThatUseUpTheLimitHideNothing(every: Int) async throws {
    let rig = try Rig(count: 1200)
    rig.wiki.change { $0.deleted = Set(stride(from: every, through: 1200, by: every)) }
    #expect(try await rig.ingest().shortfalls.isEmpty)
    #expect(try rig.stored == rig.wiki.truth.records && rig.coverage() == .full)
  }

  @Test(arguments: [false, true], [false, true]) func loweredLimitHidesNothing(isPlain: Bool, hasDeleted: Bool)
    async throws
  {
    let rig = try Rig(count: 760)
    rig.wiki.change { state in
      state.rowLimit = 100
      state.isPlain = isPlain
      state.deleted = hasDeleted ? [3, 300] : []
    }
    #expect(try await rig.ingest(meters: 12_000).shortfalls.isEmpty)
    #expect(try rig.stored.count == rig.wiki.truth.records.count && rig.coverage(meters: 12_000) == .full)
  }

  @Test func geosearchThatLacksWhatTheSearchHasProvesNothing() async throws {
    let rig = try Rig(count: 30)
    let lacking = HTTPResponse(#"{"query":{"geosearch":[],"search":[{"pageid":1}],"searchinfo":{"totalhits":30}}}"#)
    rig.wiki.change { $0.fault = { $0.isListing ? lacking : nil } }
    #expect(try await rig.ingest().shortfalls.first?.description.contains("disagree") == true)
    #expect(try rig.coverage() != .full)
  }

  @Test(arguments: [false, true], [false, true])
  func knownArticleThatIsNotListedVoidsTheListing(refreshes: Bool, hasDeleted: Bool) async throws {
    let rig = try Rig(count: 900)
    try await rig.ingest(meters: 2000)
    rig.wiki.change { state in
      state.unindexed = Set(stride(from: 1, through: 900, by: 3))
      state.deleted = hasDeleted ? [3] : []
    }
    let summary = try await rig.ingest { $0.refreshes = refreshes }
    #expect(summary.shortfalls.map(\.cause.code) == [.unavailable] && summary.completeAreaCount == 0)
    #expect(try rig.coverage(around: Rig.home.moved(by: 3000, towards: 0), meters: 10) == .none)
    #expect(try rig.coverage(meters: 2000) == .full)

    rig.wiki.change { $0.unindexed = [] }
    #expect(try await rig.ingest { $0.refreshes = refreshes }.shortfalls.isEmpty)
    #expect(try rig.stored == rig.wiki.truth.records && rig.coverage() == .full)
  }

  @Test func ranksStayPendingThroughAnOutage() async throws {
    let rig = try Rig(count: 320)
    try await rig.ingest(meters: 2000)
    rig.wiki.change { $0.silentModules = ["cirrusdoc"] }
    for _ in 0..<3 {
      let summary = try await rig.ingest()
      #expect(summary.shortfalls.map(\.cause.code) == [.unavailable] && summary.requestCount < 12)
    }
    rig.wiki.change { $0.silentModules = [] }
    #expect(try await rig.ingest().shortfalls.isEmpty)
    #expect(try rig.stored == rig.wiki.truth.records)
  }

  @Test func orphanAmongCountedPagesHasNoLinks() async throws {
    let rig = try Rig(count: 30)
    try await rig.ingest()
    var orphan = ArticleRecord(pageID: 99, title: "Long orphan", coordinate: Coordinate(10, 10))
    orphan.length = 80_000
    rig.wiki.change { [orphan] in $0.pages.append(orphan) }
    try await rig.ingest(around: orphan.coordinate)
    #expect(try rig.places.article(titled: orphan.title).links == 0)

    let uncounted = try Rig([orphan])
    try await uncounted.ingest(around: orphan.coordinate)
    #expect(try uncounted.stored.map(\.links) == [nil])
  }

  @Test(arguments: ["description", "pageprops", "langlinkscount", "coordinates"])
  func silentModuleErasesNothing(module: String) async throws {
    var pages = Synthetic.articles(60, around: Rig.home, within: 4000)
    pages[0].image = "A.png"
    pages[1].languages = 7
    let rig = try Rig(pages)
    try await rig.ingest()
    let before = try rig.stored
    rig.wiki.change { $0.silentModules = [module] }
    try await rig.ingest { $0.refreshes = true }
    #expect(try rig.stored == before)
  }

  @Test func detailThatOneAnswerLacksIsAskedForAgain() async throws {
    let rig = try Rig(count: 60)
    try await rig.ingest()
    let whole = rig.wiki.truth.records
    rig.wiki.change { [wiki = rig.wiki] state in
      for index in 0..<30 { state.pages[index].description = nil }
      state.fault = { call in
        if !call.isListing, !call.pageIDs.isEmpty { wiki.change { $0.pages = whole } }
        return nil
      }
    }
    try await rig.ingest { $0.refreshes = true }
    #expect(try rig.stored == whole)
  }

  @Test func whatAWrongClockDatedIsStale() async throws {
    let rig = try Rig(count: 30)
    rig.clock.setAhead(days: 365)
    try await rig.ingest {
      $0.introductions = .max
      $0.addsLocation = true
    }
    rig.clock.setAhead(days: -365)
    #expect(try await rig.ingest().requestCount == 0)
    let summary = try await rig.ingest { $0.maximumAge = .seconds(86_400) }
    #expect(summary.articleCount == 30)
    #expect(summary.introductionCount == 30)
    #expect(try #require(try rig.places.locationStatuses().first?.coveredSince) <= rig.clock.now)
  }
}

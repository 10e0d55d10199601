import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// Redirect pages, unindexed pages and stale titles leave an ingest neither wrongly `full` nor unable to finish.
struct StaleIndexTests {
  private static let far = Coordinate(10, 10)
  private static let spot = Rig.home.moved(by: 900, towards: 40)

  private func corridor() throws -> Area {
    let line = [Rig.home.moved(by: 15_000, towards: 250), Rig.home.moved(by: 15_000, towards: 70)]
    return try .corridor(along: Route(segments: [line]), radius: .kilometers(1))
  }

  /// 600 articles at one spot, and 100 around it.
  private func crowdedRig() throws -> Rig {
    try Rig(
      Synthetic.articles(600, around: Self.spot, within: 0)
        + Synthetic.articles(100, around: Rig.home, within: 4000, firstID: 1000))
  }

  @Test(arguments: [2, 100], [false, true]) func redirectPagesHideNothing(every: Int, isPlain: Bool) async throws {
    let rig = try Rig(count: 800)
    rig.wiki.change { state in
      state.isPlain = isPlain
      state.redirects = Set(stride(from: 1, through: 800, by: every))
    }
    #expect(try await rig.ingest(.area(corridor())).shortfalls.isEmpty)
    #expect(try rig.hasAll(in: corridor()))
    for meters in [3500.0, 3900] {
      #expect(try await rig.ingest(meters: meters).shortfalls.isEmpty)
      #expect(try rig.hasAll(meters: meters))
    }
  }

  /// The total is within the limit, and still the answer is cut.
  @Test(arguments: [false, true]) func redirectPagesUseUpTheLimit(areDeleted: Bool) async throws {
    let nearest = Synthetic.articles(30, around: Rig.home, within: 50, firstID: 1000)
    let rig = try Rig(Synthetic.articles(90, around: Rig.home, within: 900) + nearest)
    rig.wiki.change { state in
      state.rowLimit = 100
      state.redirects = Set(nearest.compactMap(\.pageID))
      state.deleted = areDeleted ? state.redirects : []
      state.fault = { $0.isSearchWindow ? HTTPResponse(#"{"errors":[{"code":"badgenerator"}]}"#) : nil }
    }
    #expect(try await rig.ingest().shortfalls.isEmpty)
    #expect(try rig.hasAll())
  }

  @Test func routeWithNothingButARedirectPageIsComplete() async throws {
    let rig = try Rig([ArticleRecord(pageID: 1, title: "Old name", coordinate: Rig.home)])
    rig.wiki.change { $0.redirects = [1] }
    #expect(try await rig.ingest(.area(corridor())).shortfalls.isEmpty)
    #expect(try rig.hasAll(in: corridor()))
  }

  @Test func redirectPagesAtACrowdedSpotHideNothing() async throws {
    let rig = try crowdedRig()
    // The deleted page spoils the count of the whole circle, so geosearch has to meet the crowd.
    rig.wiki.change { state in
      state.redirects = [1, 2, 3]
      state.deleted = [1000]
    }
    #expect(try await rig.ingest().shortfalls.isEmpty)
    #expect(try rig.hasAll())
  }

  @Test(arguments: [(1, 1), (10, 3), (543, 1), (543, 12)], [false, true])
  func fewPagesThatDropOutOfTheIndexAreKept(counts: (stored: Int, dropped: Int), refreshes: Bool) async throws {
    let rig = try Rig(count: counts.stored)
    try await rig.ingest()
    rig.wiki.change { state in
      state.unindexed = Set(1...counts.dropped)
      state.pages[0].description = "Edited"
    }
    let summary = try await rig.ingest(meters: 9000) { request in
      request.refreshes = refreshes
      request.introductions = 1
    }
    #expect(summary.shortfalls.isEmpty && summary.introductionCount == 1)
    #expect(try rig.stored == rig.wiki.truth.records && rig.coverage(meters: 9000) == .full)
    #expect(rig.notices(containing: "Kept \(counts.dropped) article") == 1)
  }

  @Test func pageThatDropsOutOfTheIndexIsKeptAlongARoute() async throws {
    let rig = try Rig(count: 300)
    try await rig.ingest(.area(corridor()))
    let dropped = try #require(try rig.stored.first?.pageID)
    rig.wiki.change { $0.unindexed = [dropped] }
    #expect(try await rig.ingest(.area(corridor())) { $0.refreshes = true }.shortfalls.isEmpty)
    #expect(try rig.hasAll(in: corridor()))
  }

  /// The articles that the first attempt stores must not make the missing ones look few to the second.
  @Test(arguments: [6, 30]) func lostShardShowsAmongManyNewArticles(knownCount: Int) async throws {
    let rig = try Rig(
      Synthetic.articles(knownCount, around: Rig.home, within: 90)
        + Synthetic.articles(450, around: Rig.home.moved(by: 3000, towards: 0), within: 900, firstID: 1000))
    try await rig.ingest(meters: 100)
    rig.wiki.change { $0.unindexed = Set(stride(from: 1, through: 2000, by: 3)) }
    for _ in 0..<2 {
      #expect(try await rig.ingest().shortfalls.map(\.cause.code) == [.unavailable])
      #expect(try rig.coverage() == .partial)
    }
  }

  @Test func lostShardShowsInTheArticlesOfAnotherArea() async throws {
    let rig = try Rig(
      Synthetic.articles(120, around: Rig.home, within: 4000)
        + Synthetic.articles(30, around: Self.far, within: 4000, firstID: 1000))
    try await rig.ingest()
    rig.wiki.change { $0.unindexed = Set(stride(from: 1, through: 2000, by: 3)) }
    #expect(try await rig.ingest(around: Self.far).shortfalls.map(\.cause.code) == [.unavailable])
    #expect(try rig.coverage(around: Self.far) == .none)

    rig.wiki.change { $0.unindexed = [1, 2, 3] }
    #expect(try await rig.ingest(around: Self.far).shortfalls.isEmpty)
    #expect(try rig.hasAll(around: Self.far))
  }

  @Test func importedRowsThatTheWikiLacksCountAgainstNoListing() async throws {
    let rig = try Rig(count: 3)
    let own = Synthetic.articles(20, around: Rig.home, within: 4000, firstID: 100)
    try rig.places.importTable(at: rig.scratch.write(own.table, to: "table.tsv"))
    for _ in 0..<2 { #expect(try await rig.ingest { $0.refreshes = true }.shortfalls.isEmpty) }
    #expect(try rig.coverage() == .full && rig.notices(containing: "Kept") == 0)
  }

  enum TitleTaker: CaseIterable { case nobody, distantArticle, newArticle, redirect, pageWithoutPosition }

  /// A circle that is wider than 20 km is listed first, and its details are fetched afterwards.
  @Test(arguments: TitleTaker.allCases, [5000.0, 25_000])
  func renamedArticleIsFoundWhoeverTakesItsTitle(taker: TitleTaker, meters: Double) async throws {
    let rig = try Rig(count: 60)
    rig.wiki.change { state in
      // The worst is not among the few that a search's request also lists by id.
      let index = state.pages.indices.min { BruteForce.score(state.pages[$0]) < BruteForce.score(state.pages[$1]) } ?? 0
      let renamed = state.pages[index]
      state.staleEntries[renamed.pageID ?? 0] = renamed
      state.pages[index].title += " (x)"
      let position = taker == .distantArticle ? Self.far : Rig.home
      if taker != .nobody { state.pages.append(ArticleRecord(pageID: 999, title: renamed.title, coordinate: position)) }
      state.unindexed = taker == .newArticle ? [999] : []
      state.redirects = taker == .redirect ? [999] : []
      state.unplaced = taker == .pageWithoutPosition ? [999] : []
    }
    #expect(try await rig.ingest(meters: meters).shortfalls.isEmpty)
    #expect(try rig.hasAll(meters: meters))
  }

  @Test func loneArticleWithAStaleTitleIsNoOutage() async throws {
    let rig = try Rig(count: 1)
    rig.wiki.change { state in
      state.staleEntries[1] = state.pages[0]
      state.pages[0].title = "Renamed"
    }
    for _ in 0..<2 { #expect(try await rig.ingest().shortfalls.isEmpty) }
    #expect(try rig.hasAll())
  }

  @Test func articleThatWasDeletedAndWrittenAgainIsFoundAlongARoute() async throws {
    let rig = try Rig([1, 2].map { ArticleRecord(pageID: $0, title: "Mill", coordinate: Rig.home) })
    rig.wiki.change { state in
      state.deleted = [1]
      state.unindexed = [2]
    }
    #expect(try await rig.ingest(.area(corridor())).shortfalls.isEmpty)
    #expect(try rig.hasAll(in: corridor()))
  }

  @Test(arguments: [false, true]) func deletedPagesAtACrowdedSpotGo(isPlain: Bool) async throws {
    let rig = try crowdedRig()
    try await rig.ingest()
    rig.wiki.change { state in
      state.isPlain = isPlain
      state.deleted = [5, 300, 590]
    }
    let summary = try await rig.ingest { $0.refreshes = true }
    #expect(try summary.removedCount == 3 && rig.hasAll())
    #expect(summary.shortfalls.isEmpty != isPlain)
  }

  @Test func deletedPagesAtACrowdedSpotGoThoughItsCountIsOff() async throws {
    let rig = try crowdedRig()
    rig.wiki.change { $0.deleted = [1] }
    try await rig.ingest()
    rig.wiki.change { $0.deleted = [1, 5, 300, 590] }
    let summary = try await rig.ingest { $0.refreshes = true }
    #expect(summary.removedCount == 3 && summary.shortfalls.count == 1)
    #expect(try rig.stored == rig.wiki.truth.records && rig.coverage() == .partial)
  }
}

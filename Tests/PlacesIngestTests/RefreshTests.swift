import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

struct RefreshTests {
  @Test func refreshFollowsRenamesMovesAndDeletions() async throws {
    let rig = try Rig(count: 700)
    try await rig.ingest()
    try rig.places.save(rig.places.article(titled: #require(rig.stored.first { $0.pageID == 700 }).title))
    rig.wiki.change { state in
      state.pages[0].title = "Renamed"
      state.pages[1].coordinate = Rig.home
      state.pages[2].links = 9999
      state.pages[3].coordinate = Coordinate(-40, 100)
      state.pages[4].description = nil
      state.pages.removeLast(10)
    }
    #expect(try await rig.ingest(.stored()) { $0.refreshes = true }.removedCount == 10)
    #expect(try rig.stored == rig.wiki.truth.records && rig.coverage() == .full && rig.places.check().isEmpty)
    #expect(try rig.places.savedArticles().map { $0.article == nil } == [true])
  }

  @Test func incompleteAnswerRemovesNothing() async throws {
    let rig = try Rig(count: 30)
    try await rig.ingest()
    let timedOut = #"{"warnings":[{"code":"geodata-search-timeout"}],"query":{"geosearch":[]}}"#
    let agreedEmpty = #"{"query":{"geosearch":[],"searchinfo":{"totalhits":0}}}"#
    for answer in [timedOut, #"{"batchcomplete":true}"#, #"{"query":{"geosearch":[]}}"#, agreedEmpty] {
      rig.wiki.change { $0.fault = { $0.isListing ? HTTPResponse(answer) : nil } }
      #expect(try await !rig.ingest { $0.refreshes = true }.shortfalls.isEmpty)
      #expect(try rig.stored.count == 30)
    }
  }

  @Test func maximumAgeFetchesOnlyWhatIsOld() async throws {
    let rig = try Rig(count: 30)
    try await rig.ingest()
    for expected in [0, 30, 0] {
      rig.clock.sleep(seconds: 20 * 86_400)
      #expect(try await rig.ingest { $0.maximumAge = .seconds(30 * 86_400) }.articleCount == expected)
    }
  }

  @Test func emptyRankingIsRetriedTwiceAndOnceMoreLater() async throws {
    let rig = try Rig(count: 3)
    rig.wiki.change { state in
      for index in 0..<3 { state.pages[index].links = 7 }
      state.emptyRankings = [1: 2, 2: 3, 3: 99]
    }
    func links() throws -> [Int?] { try rig.stored.sorted { $0.pageID ?? 0 < $1.pageID ?? 0 }.map(\.links) }
    try await rig.ingest()
    #expect(try links() == [7, nil, nil])
    try await rig.ingest()
    #expect(try links() == [7, 7, nil])
    #expect(try await rig.ingest().requestCount == 0)
    #expect(rig.wiki.documentCounts[3] == 4)

    rig.wiki.change { $0.emptyRankings = [1: 99, 2: 99] }
    try await rig.ingest { $0.refreshes = true }
    #expect(try links() == [7, 7, 7])
  }

  @Test func refreshThatFellShortIsNotResumedAndKeepsItsRadius() async throws {
    let far = Location(coordinate: Coordinate(10, 10))
    let rig = try Rig(
      Synthetic.articles(30, around: Rig.home, within: 19_000)
        + Synthetic.articles(5, around: far.coordinate, within: 99, firstID: 99))
    try await rig.ingest(meters: 20_000)
    let request = IngestRequest.feed([Location(coordinate: Rig.home), far])
    try await rig.ingest(request)
    rig.wiki.change { $0.fault = { $0.parameters["gscoord"] == "10|10" ? HTTPResponse("", status: 503) : nil } }
    #expect(try await rig.ingest(request) { $0.refreshes = true }.articleCount == 30)
    rig.wiki.change { state in
      state.fault = { _ in nil }
      state.pages[0].coordinate = Rig.home
    }
    #expect(try await rig.ingest(request) { $0.refreshes = true }.articleCount == 35)
    #expect(try rig.stored == rig.wiki.truth.records)
  }

  @Test func interruptedRefreshIsResumed() async throws {
    let far = Coordinate(10, 10)
    let rig = try Rig(
      Synthetic.articles(30, around: Rig.home, within: 4000)
        + Synthetic.articles(5, around: far, within: 99, firstID: 99))
    let request = IngestRequest.feed([Rig.home, far].map { Location(coordinate: $0) })
    try await rig.ingest(request)
    rig.wiki.change { state in
      state.fault = { call in
        if call.parameters["gscoord"] == "10|10" { throw CancellationError() }
        return nil
      }
    }
    await #expect(throws: CancellationError.self) { try await rig.ingest(request) { $0.refreshes = true } }
    rig.wiki.change { $0.fault = { _ in nil } }
    for count in [5, 35] { #expect(try await rig.ingest(request) { $0.refreshes = true }.articleCount == count) }
  }
}

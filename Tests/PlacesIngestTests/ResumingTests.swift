import PlacesDB
import PlacesIngest
import PlacesParsing
import PlacesTestSupport
import Testing

struct ResumingTests {
  @Test(arguments: [(2, false), (3, false), (4, false), (4, true), (10, true), (15, true)])
  func outageLosesNothingAndClaimsNothing(request: Int, isPlain: Bool) async throws {
    let rig = try Rig(count: 1300)
    rig.wiki.change { $0.isPlain = isPlain }
    rig.wiki.change { $0.fault = { $0.number >= request ? HTTPResponse("", status: 502) : nil } }
    #expect(try await rig.ingest().shortfalls.map(\.cause.code) == [.unavailable])
    let kept = Set(try rig.stored.compactMap(\.pageID))
    for page in rig.wiki.truth.records where !kept.contains(page.pageID ?? 0) {
      #expect(try rig.coverage(around: page.coordinate, meters: 0) != .full)
    }

    rig.wiki.change {
      $0.fault = { _ in nil }
      $0.calls = []
    }
    try await rig.ingest()
    #expect(try rig.stored.count == 1300 && rig.coverage() == .full)
    #expect(try isPlain || rig.stored == rig.wiki.truth.records)
    // Only a page whose score ties across two windows is looked up twice.
    #expect(kept.isDisjoint(with: rig.wiki.calls.flatMap(\.pageIDs)) && rig.askedTwice.count < 20)
    #expect(try await rig.ingest().requestCount == 0)
  }

  @Test func cancellingStopsBetweenCommits() async throws {
    let rig = try Rig(count: 1300)
    rig.wiki.change { state in
      state.fault = { call in
        if call.number == 2 { withUnsafeCurrentTask { $0?.cancel() } }
        return nil
      }
    }
    await #expect(throws: CancellationError.self) { try await Task { try await rig.ingest() }.value }
    #expect(try rig.stored.count == 500)
  }

  @Test func failingLocationDoesNotStopTheOthers() async throws {
    let rig = try Rig(count: 20)
    rig.wiki.change {
      $0.fault = { $0.parameters["gscoord"]?.hasPrefix("5") == false ? HTTPResponse("", status: 500) : nil }
    }
    let summary = try await rig.ingest(
      .feed([Location(name: "Far", coordinate: Coordinate(10, 10)), Location(coordinate: Rig.home)]))
    #expect(try summary.shortfalls.map(\.subject) == ["Far"] && rig.coverage() == .full)
  }

  @Test func aDownloadIsNoLocationUnlessItIsAskedToBe() async throws {
    let rig = try Rig(count: 10)
    try await rig.ingest(around: Coordinate(10, 10))
    try await rig.ingest(around: Coordinate(20, 20)) { $0.addsLocation = true }
    #expect(try rig.places.locations().map(\.coordinate) == [Coordinate(20, 20)])
  }

  @Test func removedLocationStaysRemoved() async throws {
    let rig = try Rig(count: 1)
    let feed = [Location(coordinate: Rig.home), Location(coordinate: Coordinate(0, 0))]
    try await rig.ingest(.stored(adding: feed))
    try rig.places.removeLocation(at: Rig.home)
    try rig.places.addLocation(Location(name: "Mine", coordinate: Coordinate(9, 9)))
    #expect(try await rig.ingest(.stored(adding: feed)).areaCount == 2)
    #expect(try rig.places.locationStatuses().map { "\($0.location) \($0.coverage)" } == ["0, 0 full", "Mine full"])
  }

  @Test func anotherSiteUnderATakenNameIsRefused() async throws {
    var rig = try Rig(count: 3)
    try await rig.ingest()
    rig.wiki.change { $0.server = "https://other.invalid" }
    for name in ["en", "other"] { rig.configuration.endpoints[name] = URL(string: "https://other.invalid/api.php") }
    let refusal = await #expect(throws: PlacesError.self) { try await rig.ingest() }
    #expect(refusal?.code == .conflict)
    try await rig.ingest { $0.languages = ["other"] }
    #expect(try rig.places.wikis().map(\.server) == ["https://en.wikipedia.org", "https://other.invalid"])
  }

  @Test func sampleClaimsNothingAndGivesWayToRealData() async throws {
    let rig = try Rig(count: 3)
    let ingester = try Ingester(database: rig.places, configuration: rig.configuration)
    #expect(try await ingester.ingestSample().articleCount == 100)
    let answer = try rig.places.top(50, within: .kilometers(10), of: Coordinate(52.35, 4.83))
    #expect(answer.coverage == .unknown && answer.articles.count == 25 && answer.articles.allSatisfy { $0.isSample })
    #expect(rig.wiki.calls.isEmpty)
    try await rig.ingest()
    #expect(try rig.stored == rig.wiki.truth.records && rig.places.check().isEmpty)
    await #expect(throws: PlacesError.self) { try await ingester.ingestSample() }
  }

  @Test func unknownTitleIsLookedUpOnTheWiki() async throws {
    let rig = try Rig([ArticleRecord(pageID: 1, title: "C++ & Co", coordinate: Rig.home)])
    let ingester = try Ingester(database: rig.places, configuration: rig.configuration)
    #expect(try await ingester.locate(Place(name: "C++ & Co")).coordinate == Rig.home)
    let absence = await #expect(throws: PlacesError.self) { try await ingester.locate(Place(name: "Nowhere")) }
    #expect(absence?.code == .notFound)
  }

  @Test func nearSpellingInTheFileDoesNotHideTheWikisTitle() async throws {
    let rig = try Rig([ArticleRecord(pageID: 1, title: "Nice", coordinate: Rig.home)])
    try rig.places.store([ArticleRecord(pageID: 2, title: "NICE", coordinate: Synthetic.london)])
    let ingester = try Ingester(database: rig.places, configuration: rig.configuration)
    #expect(try await ingester.locate(Place(name: "Nice")).coordinate == Rig.home)
    #expect(try await ingester.locate(Place(name: "nICE")).coordinate == Synthetic.london)
  }

  @Test func wikiWithoutGeoDataLeavesNoTrace() async throws {
    var rig = try Rig(count: 3)
    try await rig.ingest()
    rig.configuration.endpoints["other"] = URL(string: "https://other.invalid/api.php")
    rig.wiki.change { $0.fault = { $0.isListing ? HTTPResponse("{}") : nil } }
    #expect(try await rig.ingest { $0.languages = ["other"] }.shortfalls.count == 1)
    #expect(try await rig.ingest(.stored()).shortfalls.isEmpty)
    #expect(try rig.coverage() == .full)
  }
}

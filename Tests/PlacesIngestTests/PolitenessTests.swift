import PlacesCommon
import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

struct PolitenessTests {
  static let wikimedia = "https://en.wikipedia.org/w/api.php"

  /// The seconds from each request's start to the next one's.
  private func gaps(in rig: Rig, answering: @escaping @Sendable (FakeWiki.Call) -> HTTPResponse? = { _ in nil })
    async throws -> [Double]
  {
    let starts = Locked<[Date]>([])
    rig.wiki.change { [clock = rig.clock] state in
      state.fault = { call in
        starts.withLock { $0.append(clock.now) }
        return answering(call)
      }
    }
    try await rig.ingest()
    return starts.withLock { zip($0, $0.dropFirst()).map { $1.timeIntervalSince($0).rounded(decimals: 3) } }
  }

  @Test(
    arguments: [
      (wikimedia, nil, nil, 6), (wikimedia, "me@example.org", nil, 0.3), (wikimedia, "me@example.org", 6000, 0.3),
      (wikimedia, "https://example.org", 30, 2), (wikimedia, "no address", nil, 6),
      ("https://wikipedia.org.invalid/api.php", nil, nil, 0), ("https://wiki.invalid/api.php", nil, 120, 0.5),
    ] as [(String, String?, Double?, Double)])
  func pace(api: String, contact: String?, rate: Double?, seconds: Double) async throws {
    var rig = try Rig(count: 1100, api: api)
    rig.configuration.contact = contact
    rig.configuration.requestsPerMinute = rate
    let gaps = try await gaps(in: rig)
    #expect(gaps.count >= 3 && Set(gaps) == [seconds])
    #expect(rig.notices(containing: "Without a contact") == (seconds == 6 && contact == nil ? 1 : 0))
    #expect(rig.notices(containing: "does not recognise") == (seconds == 6 && contact != nil ? 1 : 0))
    #expect(rig.notices(containing: "is an example") == (api == Self.wikimedia && seconds != 6 ? 1 : 0))
  }

  @Test(arguments: [
    ("li@163.com", "li@163.com", false), ("li@mail163.com", "li@mail163.com", true), ("@ann", "@ann", false),
    ("ann@localhost", "ann@localhost", false), ("ftp://ann.invalid", "ftp://ann.invalid", false),
    ("ann.invalid", "ann.invalid", false), ("http://ann.invalid", "http://ann.invalid", true),
    ("[[User:Ann]]", "[[User:Ann]]", true), ("[[User:Ann (bot)]]", "[[User:Ann (bot)]]", true),
    ("wikipedia:en; User:Ann", "wikipedia:en; User:Ann", true), ("User:Ann", "User:Ann", false),
    ("[[User:Jörg]]", "[[User:J%C3%B6rg]]", false), ("a) Mozilla/5.0 (b", "a%29 Mozilla/5.0 %28b", false),
  ])
  func contactCountsByWikimediasRule(contact: String, sent: String, counts: Bool) async throws {
    var rig = try Rig(count: 1, api: Self.wikimedia)
    rig.configuration.contact = contact
    #expect(try await gaps(in: rig) == [counts ? 0.3 : 6])
    #expect(rig.wiki.calls[0].headers["User-Agent"] == "placesdb/\(ThisRelease.version) (\(sent)) URLSession")
  }

  @Test(
    arguments: [
      (wikimedia, "me@my.invalid", 6, "gives the same contact"), (wikimedia, nil, 12, "at your network address"),
      ("https://wiki.invalid/api.php", nil, 0.5, "limit is probably lower"),
    ] as [(String, String?, Double, String)])
  func tooManyRequestsSlowThePaceForAWhile(api: String, contact: String?, seconds: Double, cause: String) async throws {
    var rig = try Rig(count: 1100, api: api)
    rig.configuration.contact = contact
    let refusal = HTTPResponse("Too many", status: 429, headers: ["Retry-After": "20"])
    let slowed = try await gaps(in: rig) { [2, 3].contains($0.number) ? refusal : nil }.dropFirst(3)
    #expect(slowed.count >= 2 && Set(slowed) == [seconds])
    #expect(rig.notices(containing: cause) == 1)

    rig.clock.sleep(seconds: 600)
    let start = rig.clock.uptime
    let summary = try await rig.ingest(around: Coordinate(10, 10))
    #expect(rig.clock.uptime - start - 1 < Double(summary.requestCount - 1) * seconds)
  }

  @Test func slowAnswerEarnsARest() async throws {
    var rig = try Rig(count: 1, api: Self.wikimedia)
    rig.configuration.contact = "me@example.org"
    rig.wiki.change { $0.emptyRankings = [1: 1] }
    let gaps = try await gaps(in: rig) { [clock = rig.clock] call in
      if call.isListing { clock.sleep(seconds: 2) }
      return nil
    }
    #expect(gaps == [0.3, 7])
  }

  @Test func requestsSayWhoIsAsking() async throws {
    var rig = try Rig(count: 1)
    rig.configuration.contact = "me@example.org"
    try await rig.ingest()
    #expect(
      Set(rig.wiki.calls.map(\.headers)) == [
        ["User-Agent": "placesdb/\(ThisRelease.version) (me@example.org) URLSession", "Accept-Encoding": "gzip"]
      ])
    #expect(rig.wiki.calls.allSatisfy { $0.parameters["maxlag"] == "5" })
    rig.configuration.contact = "me\r\nOther: header"
    #expect(failure { try Ingester(database: rig.places, configuration: rig.configuration) }?.code == .invalidInput)
  }

  @Test(
    arguments: [
      (HTTPResponse("Too many", status: 429, headers: ["Retry-After": "42"]), 42.0), (HTTPResponse("", status: 503), 5),
      (HTTPResponse("", status: 503, headers: ["Retry-After": "Thu, 28 May 2026 20:27:41 GMT"]), 60),
      (HTTPResponse(#"{"errors":[{"code":"maxlag"}]}"#, headers: ["Retry-After": "7"]), 7),
      (HTTPResponse(#"{"errors":[{"code":"cirrussearch-too-busy-error"}]}"#), 0.5), (HTTPResponse("<html>"), 0.5),
    ] as [(HTTPResponse, Double)])
  func transientFailureIsWaitedOut(response: HTTPResponse, seconds: Double) async throws {
    let rig = try Rig(count: 1)
    #expect(try await gaps(in: rig) { $0.number == 2 ? response : nil } == [0, seconds])
    #expect(try rig.coverage() == .full)
  }

  @Test func backOffIsBounded() async throws {
    #expect(try await gaps(in: Rig(count: 1)) { _ in HTTPResponse("", status: 503) } == [5, 10, 20, 40, 60])
    #expect(
      try await gaps(in: Rig(count: 1)) { _ in HTTPResponse("", status: 429, headers: ["Retry-After": "86400"]) } == [])
    #expect(try await gaps(in: Rig(count: 1)) { _ in HTTPResponse(#"{"errors":[{"code":"badvalue"}]}"#) } == [])
  }

  @Test func lagIsSatOutForMinutes() async throws {
    let lag = HTTPResponse(#"{"errors":[{"code":"maxlag"}]}"#, headers: ["Retry-After": "5"])
    let rig = try Rig(count: 1)
    #expect(try await gaps(in: rig) { (2...9).contains($0.number) ? lag : nil } == [0, 5, 10, 20, 40, 60, 60, 60, 60])
    #expect(try rig.coverage() == .full)
    #expect(try await gaps(in: Rig(count: 1)) { _ in lag }.reduce(0, +) == 495)
  }

  @Test func ingestersShareOneAllowance() async throws {
    let first = try Rig(count: 1, api: Self.wikimedia)
    var second = try Rig(count: 1, api: Self.wikimedia)
    #expect(Ingester.Configuration().pacer === Ingester.Configuration().pacer)
    second.configuration.pacer = first.configuration.pacer
    let start = first.clock.now
    try await first.ingest()
    try await second.ingest()
    #expect(first.wiki.calls.count + second.wiki.calls.count == 4)
    #expect(first.clock.now.timeIntervalSince(start) == 1 + 3 * 6)
  }

  @Test func longIngestPointsToTheDumpsBeforeItStarts() async throws {
    let rig = try Rig([], api: Self.wikimedia)
    rig.wiki.change { $0.fault = { $0.isListing ? HTTPResponse("", status: 403) : nil } }
    for (meters, noticeCount) in [(100_000.0, 0), (9_000_000, 1)] {
      let route = try Route(segments: [Synthetic.track(from: Coordinate(0, 0), meters: meters, pointCount: 50)])
      try await rig.ingest(.area(.corridor(along: route, radius: .kilometers(1))))
      #expect(rig.notices(containing: "import its dumps") == noticeCount)
    }
  }

  @Test func wideCircleIsJudgedByItsTotal() async throws {
    let rig = try Rig([], api: Self.wikimedia)
    let first = HTTPResponse(#"{"query":{"geosearch":[],"searchinfo":{"totalhits":90000}}}"#)
    rig.wiki.change { $0.fault = { $0.number == 2 ? first : $0.number > 2 ? HTTPResponse("", status: 403) : nil } }
    try await rig.ingest(meters: 300_000)
    #expect(rig.notices(containing: "1.5 hours") == 1)
  }
}

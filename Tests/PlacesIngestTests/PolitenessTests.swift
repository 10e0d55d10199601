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
    var rig = try Rig(count: 120, api: api)
    rig.configuration.contact = contact
    rig.configuration.requestsPerMinute = rate
    #expect(try await gaps(in: rig) == Array(repeating: seconds, count: 4))
    #expect(rig.notices(containing: "20 times as fast") == (seconds == 6 ? 1 : 0))
  }

  @Test func slowAnswerEarnsARest() async throws {
    var rig = try Rig(count: 1, api: Self.wikimedia)
    rig.configuration.contact = "me@example.org"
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
        ["User-Agent": "placesdb/\(Ingester.version) (me@example.org) URLSession", "Accept-Encoding": "gzip"]
      ])
    #expect(rig.wiki.calls.allSatisfy { $0.parameters["maxlag"] == "5" })
    rig.configuration.contact = "me\r\nOther: header"
    #expect(failure { try Ingester(database: rig.places, configuration: rig.configuration) }?.code == .invalidInput)
  }

  @Test(
    arguments: [
      (HTTPResponse("Too many", status: 429, headers: ["Retry-After": "42"]), 42.0), (HTTPResponse("", status: 503), 5),
      (HTTPResponse("", status: 503, headers: ["Retry-After": "Fri, 15 Jan 2027 08:01:01 GMT"]), 60),
      (HTTPResponse(#"{"errors":[{"code":"maxlag"}]}"#, headers: ["Retry-After": "7"]), 7),
      (HTTPResponse(#"{"errors":[{"code":"cirrussearch-too-busy-error"}]}"#), 0.5), (HTTPResponse("<html>"), 0.5),
    ] as [(HTTPResponse, Double)])
  func transientFailureIsWaitedOut(response: HTTPResponse, seconds: Double) async throws {
    let rig = try Rig(count: 1)
    #expect(try await gaps(in: rig) { $0.number == 2 ? response : nil } == [0, seconds, 0])
    #expect(try rig.coverage() == .full)
  }

  @Test func backOffIsBounded() async throws {
    #expect(try await gaps(in: Rig(count: 1)) { _ in HTTPResponse("", status: 503) } == [5, 10, 20, 40, 60])
    #expect(
      try await gaps(in: Rig(count: 1)) { _ in HTTPResponse("", status: 429, headers: ["Retry-After": "86400"]) } == [])
    #expect(try await gaps(in: Rig(count: 1)) { _ in HTTPResponse(#"{"errors":[{"code":"badvalue"}]}"#) } == [])
  }

  @Test func longIngestPointsToTheDumpsBeforeItStarts() async throws {
    let rig = try Rig([], api: Self.wikimedia)
    rig.wiki.change { $0.fault = { $0.isListing ? HTTPResponse("", status: 403) : nil } }
    try await rig.ingest(meters: 20_000)
    #expect(rig.notices(containing: "import its dumps") == 0)
    try await rig.ingest(meters: 300_000)
    #expect(rig.notices(containing: "import its dumps") == 1)
  }
}

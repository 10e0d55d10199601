import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

@testable import PlacesIngest

/// Answers of a real MediaWiki with CirrusSearch. One of our requests asks several modules, so its answer is put
/// together from the recording of each.
@Suite(.enabled(if: SharedData.isPresent))
struct CirrusRecordingTests {
  private static let center = Coordinate(51.508, -0.128)

  private func body(_ names: String..., total: Int? = nil) throws -> Data {
    var body: [String: Any] = [:]
    var query: [String: Any] = [:]
    for name in names {
      let data = try Data(contentsOf: SharedData.url("responses/cirrus/\(name).json"))
      let recorded = try #require(try JSONSerialization.jsonObject(with: data) as? [String: Any])
      body.merge(recorded) { first, _ in first }
      query.merge(recorded["query"] as? [String: Any] ?? [:]) { first, _ in first }
    }
    if let total { query["searchinfo"] = ["totalhits": total] }
    if !query.isEmpty { body["query"] = query }
    return try JSONSerialization.data(withJSONObject: body)
  }

  private func listing(_ bodies: Data..., around center: Coordinate = center, meters: Double) async throws -> Listing {
    try await Replay(bodies).source.listing(around: Circle(center: center, radius: meters))
  }

  private func window(_ body: Data, at offset: Int = 0) async throws -> SearchWindow? {
    try await Replay([body]).source.window(of: Circle(center: Self.center, radius: 100), at: offset, withDetails: true)
  }

  private func records(_ name: String, _ ids: [Int]) async throws -> [ArticleRecord?] {
    try await Replay([body(name)]).records(ids, over: ids.map(Replay.stub))
  }

  @Test(arguments: [1132, nil]) func answerOf489RowsIsCut(total: Int?) async throws {
    let cut = try body("list-cut-489-rows-11-deleted", total: total)
    let listing = try await listing(cut, body("list-relevance"), meters: 2010)
    let farthest = try #require(listing.records.map { Self.center.meters(to: $0.coordinate) }.max())
    #expect(listing.records.count == 489 && farthest < 1500 && listing.proof == .complete(radius: farthest - 2))
  }

  @Test(arguments: [
    ("list-empty", Coordinate(5, 5)), ("radius-pole", Coordinate(90, 0)),
    ("radius-antimeridian", Coordinate(-16.8, 180)), ("list-v2", center),
  ])
  func answerWithinItsTotalProvesItsCircle(name: String, center: Coordinate) async throws {
    let count = String(decoding: try body(name), as: UTF8.self).ranges(of: "pageid").count
    let listing = try await listing(body(name, total: count), body("list-relevance"), around: center, meters: 5000)
    guard case .complete(4997...4998) = listing.proof else { throw PlacesError(.conflict, "\(listing.proof)") }
    #expect(listing.records.count == count)
  }

  @Test func pageThatHasLeftTheArticlesIsNotListed() async throws {
    let listing = try await listing(body("list-stale-index", total: 40), meters: 178)
    #expect(listing.records.count > 10 && !listing.records.contains { $0.title.hasPrefix("User:") })
  }

  @Test func rowsBeyondTheTotalAreNoContradiction() async throws {
    let listing = try await listing(body("list-stale-index", total: 9), meters: 178)
    guard case .complete(175...176) = listing.proof else { throw PlacesError(.conflict, "\(listing.proof)") }
    #expect(listing.records.count > 9)
  }

  @Test(arguments: ["error-backend-down-geosearch", "error-backend-down-nearcoord", "warning-search-timeout"])
  func failureOfTheSearchIsAnOutage(name: String) async throws {
    #expect(
      await #expect(throws: PlacesError.self) { try await listing(body(name), meters: 100) }?.code == .unavailable)
    #expect(await #expect(throws: PlacesError.self) { try await window(body(name)) }?.code == .unavailable)
  }

  @Test func windowsFollowTheWikisOffsets() async throws {
    let first = try await window(body("nearcoord-links-desc-1", "nearcoord-list-totalhits", "list-relevance"))
    #expect(first?.pages.count == 10 && first?.nextOffset == 10 && first?.total == 1481 && first?.otherIDs.count == 11)
    let last = try await window(body("nearcoord-links-desc-2", "list-relevance", total: 14), at: 10)
    #expect(last?.pages.count == 4 && last?.nextOffset == nil)
    #expect(try await window(body("generator-empty", "list-empty", total: 0))?.pages.isEmpty == true)
    #expect(try await window(body("nearcoord-shard-missing", "list-relevance"))?.total == 943)
  }

  @Test(arguments: ["warning-nearcoord-unparsed", "error-offset-too-large"])
  func searchThatIsNotOfTheCircleIsNotUsed(name: String) async throws {
    #expect(try await window(name.hasPrefix("error") ? body(name) : body(name, "list-relevance")) == nil)
  }

  @Test func detailsComeWithTheWindow() async throws {
    let page = try await window(body("generator-cirrusdoc", "list-relevance", total: 5))?.pages.first
    let record = try #require(page?.record(over: nil, working: []))
    #expect(record.pageID == 58 && record.coordinate == Coordinate(51.50811, -0.12823) && record.length == 397)
    #expect(record.type == "event" && record.dim == 5000)
    #expect(record.links == 6 && record.popularity == 5.706756675964252e-6)
  }

  @Test func ranks() async throws {
    #expect(
      try await records("cirrusdoc-redirect-missing", [58, 1387, 2217, 999_999]).map(\.?.links) == [6, nil, nil, nil])
    let unpopular = try await records("cirrusdoc-no-popularity", [250])[0]
    #expect(unpopular?.links == 1 && unpopular?.popularity == nil)
    let down = try await Replay([body("cirrusdoc-backend-down")]).source.pages(withIDs: [58, 93], asking: .ranking)
    #expect(down.allSatisfy { $0.awaitsRank })
    let orphan = try await Replay([body("cirrusdoc-no-links-field")]).source.pages(withIDs: [2271], asking: .ranking)[0]
    #expect(!orphan.awaitsRank && orphan.record(over: Replay.stub(2271), working: [.links])?.links == 0)
    let named = try await Replay([body("cirrusdoc-redirect-included")]).source.pages(withIDs: [2217], asking: .ranking)
    #expect(named[0].document?.otherNames == ["Redirect with coordinates", "Plain redirect"])
  }

  @Test func pagesOutliveTheirStaleIndex() async throws {
    let records = try await records("cirrusdoc-stale-index", [1013, 1217, 1289, 1672, 1673])
    #expect(records.map(\.?.coordinate) == [nil, Coordinate(51.509, -0.129), nil, Coordinate(48, 2), nil])
  }
}

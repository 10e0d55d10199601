import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

@testable import PlacesIngest

/// Answers of a real MediaWiki, byte for byte.
@Suite(.enabled(if: SharedData.isPresent))
struct RecordedResponseTests {
  private func replay(_ names: String...) throws -> Replay { try replay(names) }

  private func replay(_ names: [String]) throws -> Replay {
    try Replay(names.map { try Data(contentsOf: SharedData.url("responses/mediawiki/\($0).json")) })
  }

  @Test func listingRows() async throws {
    let first = try #require(
      try await replay("list-v2").plainSource.listing(around: Circle(center: Coordinate(48.8566, 2.3522), radius: 1000))
        .records.first)
    #expect(first.pageID == 594 && first.title == "Dense 589" && first.coordinate == Coordinate(48.856477, 2.351563))
    #expect(first.type == "city" && first.dim == 10_000)
  }

  @Test(arguments: [
    ("empty-list", Coordinate(-40, -130)), ("radius-null-island", Coordinate(0, 0)),
    ("radius-corner", Coordinate(40, -100)),
    ("radius-antimeridian", Coordinate(-16.8, 180)), ("list-non-ascii", Coordinate(35.014, 135.01)),
  ])
  func shortAnswerProvesItsCircle(name: String, center: Coordinate) async throws {
    let text = try String(contentsOf: SharedData.url("responses/mediawiki/\(name).json"), encoding: .utf8)
    let listing = try await replay(name).plainSource.listing(around: Circle(center: center, radius: 10_000))
    #expect(listing.records.count == text.ranges(of: "\"pageid\"").count)
    guard case .complete(9997...10_000) = listing.proof else { throw PlacesError(.conflict, "\(listing.proof)") }
  }

  @Test func cutAnswerProvesOnlyWhatItHolds() async throws {
    let center = Coordinate(48.8566, 2.3522)
    let listing = try await replay("list-truncated-500").plainSource.listing(
      around: Circle(center: center, radius: 10_000))
    guard case .complete(let radius) = listing.proof else { throw PlacesError(.conflict, "\(listing.proof)") }
    let rows = try String(contentsOf: SharedData.url("responses/mediawiki/pages.tsv"), encoding: .utf8).split(
      separator: "\n")
    let inside = rows.map { $0.split(separator: "\t") }.filter { cells in
      cells[0].hasPrefix("Dense")
        && center.meters(to: Coordinate(Double(cells[1]) ?? 0, Double(cells[2]) ?? 0)) <= radius
    }
    #expect(inside.count > 490 && Set(listing.records.map(\.title)).isSuperset(of: inside.map { String($0[0]) }))
  }

  @Test func crowdAndPoleProveNothing() async throws {
    #expect(
      try await replay("radius-same-point-600").plainSource.listing(
        around: Circle(center: Coordinate(10, 20), radius: 10)
      )
      .proof == .crowded)
    let pole = Circle(center: Coordinate(90, 0), radius: 10_000)
    #expect(try await replay("radius-pole", "error-no-relevance-sort").source.listing(around: pole).proof == .polar)
  }

  @Test(arguments: [
    ("error-invalid-coord", "invalid-coord", 1), ("error-radius-too-big", "outofrange", 1),
    ("error-toobig-plaintext", "toobig", 1),
    ("error-radius-not-integer", "badinteger", 1), ("error-toomanyvalues", "toomanyvalues", 1),
    ("error-badcontinue", "badcontinue", 1),
    ("error-maxlag", "maxlag", 12), ("error-maxlag-plaintext", "maxlag", 12),
    ("unknown-list", "needs the GeoData extension", 1),
  ])
  func errors(name: String, cause: String, attempts: Int) async throws {
    let replay = try replay(name)
    let error = await #expect(throws: PlacesError.self) {
      try await replay.plainSource.listing(around: Circle(center: Rig.home, radius: 10))
    }
    #expect(error?.description.contains(cause) == true && replay.wiki.calls.count == attempts)
  }

  @Test func continuationsAreResentAndMerged() async throws {
    let pictures = try replay((1...10).map { "continue-500-pageimages-\($0)" })
    let pages = try await pictures.source.api.pages(["prop": "pageimages"]).pages
    let thumbnails = try (1...10).map {
      try String(contentsOf: SharedData.url("responses/mediawiki/continue-500-pageimages-\($0).json"), encoding: .utf8)
    }.joined().ranges(of: "\"thumbnail\"").count
    #expect(
      pages.count == 500 && pages.allSatisfy { $0.coordinates?.count == 1 }
        && pages.count { $0.thumbnail != nil } == thumbnails)
    let last = pictures.wiki.calls[9].parameters
    #expect(last["picontinue"] == "367" && last["continue"] == "||coordinates")

    let coordinates = try await replay((1...3).map { "continue-colimit-default-\($0)" }).source.api.pages([:]).pages
    #expect(coordinates.count == 25 && coordinates.allSatisfy { $0.coordinates?.count == 1 })
  }

  @Test func missingPagesModulesAndGlobes() async throws {
    let records = try await replay("pageids-missing").records([5, 999_999], over: [5, 999_999].map(Replay.stub))
    #expect(records[0]?.title == "Dense 000" && records[0]?.length == 192 && records[0]?.links == nil)
    #expect(records[1] == nil)
    #expect(
      try await replay("warning-unknown-prop-plaintext").source.api.pages([:]).missingModules == [
        "cirrusdoc", "description",
      ])
    let globes = try await replay("titles-globes-missing-redirect").source.api.pages([:]).pages
    #expect(globes.filter { $0.coordinates?.first?.position != nil }.map(\.title) == ["Long river"])
  }
}

import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// The answers of a real MediaWiki with CirrusSearch, against ours for the same pages.
@Suite(.enabled(if: SharedData.isPresent))
struct RecordingTests {
  /// The table of pages lacks what these are made from. Without Wikibase, the recorded wiki warned of descriptions.
  private static let unrecorded: Set = [
    "type", "dim", "thumbnail", "pageimage", "extract", "touched", "lastrevid", "length", "new", "terms", "warnings",
    "limits", "docref", "*", "version",
  ]

  private let served: Served
  private let queries: [String: String]

  init() throws {
    served = try Served([])
    try served.database.importTable(at: SharedData.url("responses/cirrus/pages.tsv"), language: "en")
    try served.database.cover([.world])
    let rows = try Self.text(of: "requests.tsv").split(separator: "\n").map { $0.split(separator: "\t") }
    queries = Dictionary(uniqueKeysWithValues: rows.map { (String($0[0]), String($0[1])) })
  }

  private static func text(of file: String) throws -> String {
    try String(contentsOf: SharedData.url("responses/cirrus/" + file), encoding: .utf8)
  }

  private func ours(_ name: String) throws -> JSONValue { try served.json("/w/api.php?" + #require(queries[name])) }
  private func recorded(_ name: String) throws -> JSONValue { JSONValue(parsing: try Self.text(of: name + ".json")) }

  @Test(arguments: [
    "list-v1", "list-v2", "list-empty", "generator-empty", "list-relevance", "radius-pole", "radius-antimeridian",
    "bbox-edges", "bbox-antimeridian", "tutorial-v1", "tutorial-v2", "app-android", "app-ios-top-v1", "app-ios-top-v2",
    "nearcoord-list-totalhits", "error-offset-too-large",
    "error-invalid-coord-v1",
  ])
  func answerIsTheRecordedOne(name: String) throws {
    #expect(try ours(name).removing(Self.unrecorded) == recorded(name).removing(Self.unrecorded))
  }

  /// There the extracts came 20 at a time, and the search's documents name its index.
  @Test(arguments: ["app-ios-nearby", "generator-cirrusdoc", "cirrusdoc-no-popularity"])
  func pagesAreTheRecordedOnes(name: String) throws {
    let unrecorded = Self.unrecorded.union(["index"])
    #expect(try ours(name).query.removing(unrecorded) == recorded(name).query.removing(unrecorded))
  }

  /// Pages with as many links come in the order of the recorded wiki's shards.
  @Test(arguments: ["nearcoord-links-desc-1", "nearcoord-links-desc-2"]) func linksDescendAsRecorded(name: String)
    throws
  {
    func linksByIndex(_ answer: JSONValue) throws -> [Int?: Int?] {
      try answer.query.pages.elements.reduce(into: [:]) { links, page in
        links[page.index.int] = try served.database.article(pageID: page.pageid.int ?? 0)?.links
      }
    }
    #expect(
      try linksByIndex(ours(name)) == linksByIndex(recorded(name))
        && ours(name)["continue"] == recorded(name)["continue"])
  }

  @Test func anUnreadableCircleWarnsAsRecorded() throws {
    let name = "warning-nearcoord-unparsed"
    #expect(
      try ours(name).warnings == recorded(name).warnings && ours(name).query.search == recorded(name).query.search)
  }

  @Test(arguments: ["error-radius-too-big", "error-toobig"]) func whatWasTooLargeThereIsAnswered(name: String) throws {
    #expect(try recorded(name).errors != .absent && ours(name).query.geosearch.elements.count == 10)
  }
}

import Foundation
import PlacesDB
import PlacesTestSupport

@testable import PlacesIngest

/// The client of a wiki that gives these answers in turn, and then the last again.
struct Replay {
  let source: WikipediaSource
  let wiki: FakeWiki

  init(_ bodies: [Data]) throws {
    let rig = try Rig([])
    rig.wiki.change { $0.fault = { HTTPResponse(status: 200, body: bodies[min($0.number, bodies.count) - 1]) } }
    let client = WebClient(rig.configuration)
    source = try Ingester(database: rig.places, configuration: rig.configuration).source(for: "en", client: client)
    wiki = rig.wiki
  }

  init(_ texts: String...) throws { try self.init(texts.map { Data($0.utf8) }) }

  /// The same, of a wiki that is known to be on the database backend.
  var plainSource: WikipediaSource {
    source.backend = .database
    return source
  }

  /// What the pages become when stored over these records. `nil` is gone.
  func records(_ ids: [Int], over known: [ArticleRecord] = []) async throws -> [ArticleRecord?] {
    let pages = try await source.pages(withIDs: ids, asking: .all)
    let working = Set(pages.flatMap(\.given))
    return pages.map { page in page.record(over: known.first { $0.pageID == page.id }, working: working) }
  }

  static func stub(_ pageID: Int) -> ArticleRecord { ArticleRecord(pageID: pageID, title: "", coordinate: Rig.home) }
}

import Foundation
import PlacesDB
import PlacesIngest

/// A MediaWiki with GeoData and CirrusSearch in memory. It cuts, pages and goes stale as the real one does.
package final class FakeWiki: HTTPTransport {
  /// A request: its query's parameters, and its number from 1.
  package struct Call: Sendable {
    package let number: Int
    package let url: URL
    package let headers: [String: String]
    package let parameters: [String: String]

    /// Whether it asks what is in a circle, either way.
    package var isListing: Bool { values(of: "list").contains("geosearch") }
    package var isSearchWindow: Bool { parameters["generator"] == "search" }
    package var modules: Set<String> { Set(values(of: "prop")) }
    package var pageIDs: [Int] { values(of: "pageids").compactMap { Int($0) } }

    package func values(of name: String) -> [String] { parameters[name]?.components(separatedBy: "|") ?? [] }
  }

  package struct State: Sendable {
    package var pages: [ArticleRecord]
    package var server = "//en.wikipedia.org"
    /// GeoData's database backend: a square for a circle, nothing at a pole, and no CirrusSearch.
    package var isPlain = false
    /// Pages that the index still has. They use up a search's limit, and count in its total.
    package var deleted: Set<Int> = []
    /// Geosearch lists them if they have a position. The search neither lists nor counts them.
    package var redirects: Set<Int> = []
    /// Pages without coordinates.
    package var unplaced: Set<Int> = []
    /// Pages that the index lacks, as when a shard is down.
    package var unindexed: Set<Int> = []
    /// What the index has of pages that have been moved or renamed since.
    package var staleEntries: [Int: ArticleRecord] = [:]
    /// By default a page's opening text has the words of its introduction.
    package var openingTexts: [Int: String] = [:]
    package var otherNames: [Int: [String]] = [:]
    /// How many more times each page's `cirrusdoc` is empty.
    package var emptyRankings: [Int: Int] = [:]
    /// Modules that answer with nothing, and no warning.
    package var silentModules: Set<String> = []
    /// Modules that are switched off, which the wiki warns of.
    package var absentModules: Set<String> = []
    /// The most rows of a list. Asking for more gives a warning.
    package var rowLimit = 500
    /// A request for more `cirrusdoc`s gets HTTP 504.
    package var documentLimit = 500
    /// How often each page's `cirrusdoc` has been looked up.
    package var documentCounts: [Int: Int] = [:]
    /// Answers in the wiki's place, unless it returns `nil`.
    package var fault: @Sendable (Call) throws -> HTTPResponse? = { _ in nil }
    package var calls: [Call] = []
  }

  package static let picture =
    Data(
      base64Encoded: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==")
    ?? Data()

  private let state: Locked<State>

  package init(_ pages: [ArticleRecord]) { state = Locked(State(pages: pages)) }

  package var calls: [Call] { state.withLock { $0.calls } }
  package var documentCounts: [Int: Int] { state.withLock { $0.documentCounts } }

  /// The articles that exist. Where links are counted, a page without a count has none.
  package var truth: BruteForce {
    var pages = state.withLock { state in
      let others = state.deleted.union(state.redirects).union(state.unplaced)
      return state.pages.filter { !others.contains($0.pageID ?? 0) }
    }
    if pages.contains(where: { $0.links != nil }) {
      for index in pages.indices { pages[index].links = pages[index].links ?? 0 }
    }
    return BruteForce(pages)
  }

  package func change(_ body: (inout State) -> Void) { state.withLock(body) }

  package func send(_ request: HTTPRequest) throws -> HTTPResponse { try answer(request.url, headers: request.headers) }

  package func answer(_ url: URL, headers: [String: String]) throws -> HTTPResponse {
    // As PHP does, a plus is read as a space.
    let items = URLComponents(string: url.absoluteString.replacingOccurrences(of: "+", with: "%20"))?.queryItems ?? []
    let parameters = Dictionary(items.map { ($0.name, $0.value ?? "") }) { $1 }
    let (call, fault) = state.withLock { state in
      let call = Call(number: state.calls.count + 1, url: url, headers: headers, parameters: parameters)
      state.calls.append(call)
      return (call, state.fault)
    }
    if let response = try fault(call) { return response }
    if url.pathExtension == "png" { return HTTPResponse(status: 200, body: Self.picture) }
    return try state.withLock { state in
      var answer = FakeAnswer(to: call, from: state)
      let response = try answer.response()
      for pageID in answer.lookedUp {
        state.documentCounts[pageID, default: 0] += 1
        state.emptyRankings[pageID]? -= 1
      }
      return response
    }
  }
}

extension HTTPResponse {
  package init(_ text: String, status: Int = 200, headers: [String: String] = [:]) {
    self.init(status: status, headers: headers, body: Data(text.utf8))
  }
}

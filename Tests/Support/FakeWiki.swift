import Foundation
import PlacesDB
import PlacesIngest

/// A MediaWiki with GeoData in memory, which cuts its geosearch at 500 rows as the real one does.
package final class FakeWiki: HTTPTransport {
  /// A request: its query's parameters, and its number from 1.
  package struct Call: Sendable {
    package let number: Int
    package let url: URL
    package let headers: [String: String]
    package let parameters: [String: String]

    package var isListing: Bool { parameters["list"] == "geosearch" }
    package var modules: Set<String> { Set(values(of: "prop")) }
    package var pageIDs: [Int] { values(of: "pageids").compactMap { Int($0) } }

    package func values(of name: String) -> [String] { parameters[name]?.components(separatedBy: "|") ?? [] }
  }

  package struct State: Sendable {
    package var pages: [ArticleRecord]
    package var server = "//en.wikipedia.org"
    /// GeoData's database backend: a square for a circle, nothing at a pole, and no CirrusSearch.
    package var isPlain = false
    /// Pages that geosearch still lists.
    package var deleted: Set<Int> = []
    package var redirects: Set<Int> = []
    /// How many more times each page's `cirrusdoc` is empty.
    package var emptyRankings: [Int: Int] = [:]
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
  package var truth: BruteForce { BruteForce(state.withLock { $0.pages }) }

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
    return HTTPResponse(
      status: 200, body: try JSONSerialization.data(withJSONObject: state.withLock { $0.answer(call) }))
  }
}

extension HTTPResponse {
  package init(_ text: String, status: Int = 200, headers: [String: String] = [:]) {
    self.init(status: status, headers: headers, body: Data(text.utf8))
  }
}

extension FakeWiki.State {
  fileprivate mutating func answer(_ call: FakeWiki.Call) -> [String: Any] {
    if call.parameters["meta"] == "siteinfo" {
      let rights = ["text": "CC BY-SA 4.0", "url": "https://creativecommons.org/licenses/by-sa/4.0/"]
      return ["query": ["general": ["server": server, "articlepath": "/wiki/$1"], "rightsinfo": rights]]
    }
    if call.isListing { return listing(call) }
    guard call.pageIDs.count <= (call.modules == ["extracts"] ? 20 : 50) else { return Self.error("toomanyvalues") }
    let absent = isPlain ? call.modules.intersection(["cirrusdoc", "description", "langlinkscount"]) : []
    let named = call.values(of: "titles").map { title -> [String: Any] in
      guard !call.modules.contains("imageinfo") else {
        let credit = ["Artist": ["value": "<a href=\"x\">Invented &amp; Co</a>"], "LicenseShortName": ["value": "CC0"]]
        return ["title": title.replacingOccurrences(of: "_", with: " "), "imageinfo": [["extmetadata": credit]]]
      }
      return pages.first { $0.title == title }.map { describe($0, call.modules) } ?? ["title": title, "missing": true]
    }
    let numbered = call.pageIDs.map { id in
      pages.first { $0.pageID == id && !deleted.contains(id) }.map { describe($0, call.modules.subtracting(absent)) }
        ?? ["pageid": id, "missing": true]
    }
    let warnings =
      absent.isEmpty ? [] : [["code": "unrecognizedvalues", "data": ["values": Array(absent)]] as [String: Any]]
    return ["query": ["pages": named + numbered], "warnings": warnings]
  }

  private func listing(_ call: FakeWiki.Call) -> [String: Any] {
    guard let radius = call.parameters["gsradius"].flatMap({ Int($0) }), (10...10_000).contains(radius) else {
      return Self.error("outofrange")
    }
    if isPlain, call.parameters["gssort"] == "relevance" { return Self.error("no-relevance-sort") }
    let numbers = call.values(of: "gscoord").compactMap { Double($0) }
    let circle = Circle(center: Coordinate(numbers[0], numbers[1]), radius: Double(radius))
    let hits = pages.filter { circle.bounds.contains($0.coordinate) && !(isPlain && circle.bounds.width == 360) }
      .map { (meters: BruteForce.meters(circle.center, $0.coordinate), page: $0) }
      .filter { isPlain || $0.meters <= circle.radius }.sorted { $0.meters < $1.meters }
    let rows = hits.prefix(500).map {
      position(of: $0.page).merging(["pageid": $0.page.pageID ?? 0, "title": $0.page.title]) { $1 }
    }
    return ["query": ["geosearch": rows]]
  }

  private func position(of page: ArticleRecord) -> [String: Any] {
    let fields: [String: Any?] = [
      "lat": page.coordinate.latitude, "lon": page.coordinate.longitude, "globe": "earth", "type": page.type,
      "dim": isPlain ? page.dim?.description : page.dim,
    ]
    return fields.compactMapValues { $0 }
  }

  private mutating func describe(_ page: ArticleRecord, _ modules: Set<String>) -> [String: Any] {
    let id = page.pageID ?? 0
    var fields: [String: Any?] = ["pageid": id, "ns": 0, "title": page.title]
    for module in modules {
      switch module {
      case "info": fields.merge(["length": page.length, "redirect": redirects.contains(id) ? true : nil]) { $1 }
      case "description": fields[module] = page.description
      case "langlinkscount": fields[module] = page.languages
      case "pageprops": fields[module] = page.wikidata.map { ["wikibase_item": "Q\($0)"] }
      case "pageimages":
        fields.merge(["thumbnail": page.thumbnail.map { ["source": $0] }, "pageimage": page.image]) { $1 }
      case "coordinates": fields[module] = [position(of: page)]
      case "extracts": fields["extract"] = "\(page.title) is invented.\nSo is this paragraph."
      default:
        emptyRankings[id, default: 0] -= 1
        let signals: [String: Any?] = ["incoming_links": page.links, "popularity_score": page.popularity]
        fields[module] = emptyRankings[id, default: 0] >= 0 ? [] : [["source": signals.compactMapValues { $0 }]]
      }
    }
    return fields.compactMapValues { $0 }
  }

  private static func error(_ code: String) -> [String: Any] { ["errors": [["code": code, "text": code]]] }
}

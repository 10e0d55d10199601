import Foundation
import PlacesDB
import PlacesIngest

/// Works out one answer of a ``FakeWiki``.
struct FakeAnswer {
  private typealias Object = [String: Any]

  private enum Failure: Error {
    case api(code: String)
    case gatewayTimeout
  }

  private struct SearchResults {
    let pages: [ArticleRecord]
    let total: Int
  }

  private let call: FakeWiki.Call
  private let wiki: FakeWiki.State
  private let livePages: [Int?: ArticleRecord]
  private var warnings: [Object] = []
  private var continuation: Object = [:]
  /// The pages whose `cirrusdoc` it holds.
  private(set) var lookedUp: [Int] = []

  init(to call: FakeWiki.Call, from wiki: FakeWiki.State) {
    self.call = call
    self.wiki = wiki
    livePages = Dictionary(wiki.pages.filter { !wiki.deleted.contains($0.pageID ?? 0) }.map { ($0.pageID, $0) }) { $1 }
  }

  mutating func response() throws -> HTTPResponse {
    var body: Object
    do {
      body = ["query": try query()]
      body["warnings"] = warnings
      body["continue"] = continuation.isEmpty ? nil : continuation
    } catch Failure.api(let code) {
      lookedUp = []
      body = ["errors": [["code": code, "text": code]]]
    } catch {
      return HTTPResponse("upstream request timeout", status: 504)
    }
    return HTTPResponse(status: 200, body: try JSONSerialization.data(withJSONObject: body))
  }

  private mutating func query() throws -> Object {
    if call.parameters["meta"] == "siteinfo" {
      let rights = ["text": "CC BY-SA 4.0", "url": "https://creativecommons.org/licenses/by-sa/4.0/"]
      return ["general": ["server": wiki.server, "articlepath": "/wiki/$1"], "rightsinfo": rights]
    }
    guard call.pageIDs.count <= (call.modules == ["extracts"] ? 20 : 50) else {
      throw Failure.api(code: "toomanyvalues")
    }
    var query: Object = [:]
    if call.isListing { query["geosearch"] = try geosearch() }
    if call.values(of: "list").contains("search") {
      let results = search(prefix: "sr")
      query["search"] = results.pages.map { ["pageid": $0.pageID] }
      query["searchinfo"] = ["totalhits": results.total]
    }
    let ids = call.isSearchWindow ? search(prefix: "gsr").pages.compactMap(\.pageID) : call.pageIDs
    let absent = call.modules.intersection(
      wiki.isPlain ? ["cirrusdoc", "description", "langlinkscount"] : wiki.absentModules)
    if !absent.isEmpty { warnings.append(["code": "unrecognizedvalues", "data": ["values": Array(absent)]]) }
    if absent.contains("cirrusdoc") {
      warnings.append(["code": "unrecognizedparams", "text": "Unrecognized parameter: cdincludes."])
    }
    let modules = call.modules.subtracting(absent)
    if modules.contains("cirrusdoc") {
      guard ids.count <= wiki.documentLimit else { throw Failure.gatewayTimeout }
      lookedUp = ids
    }
    let numbered = ids.map { id in livePages[id].map { describe($0, modules) } ?? ["pageid": id, "missing": true] }
    query["pages"] = call.values(of: "titles").map(page(titled:)) + numbered
    return query
  }

  private func page(titled title: String) -> Object {
    guard !call.modules.contains("imageinfo") else {
      let credit = ["Artist": ["value": "<a href=\"x\">Invented &amp; Co</a>"], "LicenseShortName": ["value": "CC0"]]
      return ["title": title.replacingOccurrences(of: "_", with: " "), "imageinfo": [["extmetadata": credit]]]
    }
    return wiki.pages.first { $0.title == title }.map { describe($0, call.modules) } ?? [
      "title": title, "missing": true,
    ]
  }

  /// What lists are made from. The database backend has no index that could be stale.
  private var index: [ArticleRecord] {
    let placed = wiki.pages.filter { !wiki.unplaced.contains($0.pageID ?? 0) }
    guard !wiki.isPlain else { return placed.filter { livePages[$0.pageID] != nil } }
    return placed.filter { !wiki.unindexed.contains($0.pageID ?? 0) }.map {
      wiki.staleEntries[$0.pageID ?? 0] ?? $0
    }
  }

  private mutating func limit(_ name: String) -> Int {
    let asked = call.parameters[name].flatMap { Int($0) } ?? 10
    if asked > wiki.rowLimit { warnings.append(["code": "outofrange"]) }
    return min(asked, wiki.rowLimit)
  }

  private mutating func geosearch() throws -> [Object] {
    guard let radius = call.parameters["gsradius"].flatMap({ Int($0) }), (10...10_000).contains(radius) else {
      throw Failure.api(code: "outofrange")
    }
    if wiki.isPlain, call.parameters["gssort"] == "relevance" { throw Failure.api(code: "no-relevance-sort") }
    let numbers = call.values(of: "gscoord").compactMap { Double($0) }
    let circle = Circle(center: Coordinate(numbers[0], numbers[1]), radius: Double(radius))
    let hits = index.filter { circle.bounds.contains($0.coordinate) && !(wiki.isPlain && circle.bounds.width == 360) }
      .map { (meters: BruteForce.meters(circle.center, $0.coordinate), page: $0) }
      .filter { wiki.isPlain || $0.meters <= circle.radius }.sorted { $0.meters < $1.meters }
    return hits.prefix(limit("gslimit")).compactMap { hit in
      livePages[hit.page.pageID].map {
        position(of: hit.page).merging(["pageid": $0.pageID ?? 0, "title": $0.title]) { $1 }
      }
    }
  }

  /// Ties fall differently at each offset. A hit is looked up by its title, so a stale one finds nothing, or another page.
  private mutating func search(prefix: String) -> SearchResults {
    let numbers = call.parameters[prefix + "search"]?.dropFirst("nearcoord:".count).split(separator: ",")
      .compactMap { Double($0.replacing("m", with: "")) }
    guard !wiki.isPlain, let numbers, numbers.count == 3 else { return SearchResults(pages: [], total: 0) }
    let offset = call.parameters[prefix + "offset"].flatMap { Int($0) } ?? 0
    var random = SeededRandom(seed: offset)
    let center = Coordinate(numbers[1], numbers[2])
    let hits = index.filter { !isIndexedAsRedirect($0.pageID ?? 0) }
      .filter { BruteForce.meters(center, $0.coordinate) <= numbers[0] }.shuffled(using: &random)
      .map { (score: $0.score, page: $0) }.sorted { $0.score > $1.score }.map(\.page)
    let end = min(offset + limit(prefix + "limit"), 10_000)
    if end < min(hits.count, 10_000) { continuation[prefix + "offset"] = end }
    return SearchResults(pages: hits.prefix(end).dropFirst(offset).compactMap(page(forHit:)), total: hits.count)
  }

  private func isIndexedAsRedirect(_ id: Int) -> Bool { wiki.redirects.contains(id) && wiki.staleEntries[id] == nil }

  private func page(forHit hit: ArticleRecord) -> ArticleRecord? {
    if let own = livePages[hit.pageID], own.title == hit.title { return own }
    return wiki.pages.first { $0.title == hit.title && livePages[$0.pageID] != nil }
  }

  private func position(of page: ArticleRecord) -> Object {
    let fields: [String: Any?] = [
      "lat": page.coordinate.latitude, "lon": page.coordinate.longitude, "globe": "earth", "type": page.type,
      "dim": wiki.isPlain ? page.dim?.description : page.dim,
    ]
    return fields.compactMapValues { $0 }
  }

  private func describe(_ page: ArticleRecord, _ modules: Set<String>) -> Object {
    let id = page.pageID ?? 0
    var fields: [String: Any?] = ["pageid": id, "ns": 0, "title": page.title]
    for module in modules.subtracting(wiki.silentModules) {
      switch module {
      case "info":
        let isRedirect = wiki.redirects.contains(id) ? true : nil
        fields.merge(["length": page.length, "lastrevid": 2, "redirect": isRedirect]) { $1 }
      case "description": fields[module] = page.description
      case "langlinkscount": fields[module] = page.languages
      case "pageprops":
        fields[module] = ["wikibase_item": page.wikidata.map { "Q\($0)" }, "page_image_free": page.image]
          .compactMapValues { $0 }
      case "pageimages":
        fields.merge(["thumbnail": page.thumbnail.map { ["source": $0] }, "pageimage": page.image]) { $1 }
      case "coordinates": fields[module] = wiki.unplaced.contains(id) ? nil : [position(of: page)]
      case "extracts": fields["extract"] = "\(page.title) is invented.\nSo is this paragraph."
      default: fields[module] = searchDocuments(of: page)
      }
    }
    return fields.compactMapValues { $0 }
  }

  /// The wiki withholds a document that has another title than its page.
  private func searchDocuments(of page: ArticleRecord) -> [Object] {
    let id = page.pageID ?? 0
    let entry = wiki.staleEntries[id] ?? page
    guard wiki.emptyRankings[id, default: 0] <= 0, !wiki.unindexed.contains(id), entry.title == page.title else {
      return []
    }
    let source: [String: Any?] = [
      "incoming_links": page.links, "popularity_score": page.popularity,
      "redirect": (wiki.otherNames[id] ?? []).map { ["namespace": 0, "title": $0] },
      "opening_text": wiki.openingTexts[id] ?? "\(page.title) is invented. So is this paragraph.",
      "version": wiki.staleEntries[id] == nil ? 2 : 1,
    ]
    let included = call.values(of: "cdincludes")
    return [["source": source.filter { included.contains($0.key) }.compactMapValues { $0 }]]
  }
}

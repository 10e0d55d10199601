import PlacesDB
import PlacesFormats

/// The articles of a MediaWiki with GeoData, on either of its backends.
final class WikipediaSource: ArticleSource {
  let api: ActionAPI
  private var searchesPoles: Bool?

  init(_ api: ActionAPI) { self.api = api }

  func site(named name: String) async throws -> Wiki {
    let answer = try await api.query(["meta": "siteinfo", "siprop": "general|rightsinfo"]).query
    func absolute(_ address: String?) -> URL? {
      address.flatMap { URL(webAddress: $0.hasPrefix("//") ? "https:" + $0 : $0) }
    }
    guard let general = answer?.general, let server = absolute(general.server), general.articlepath.hasPrefix("/"),
      general.articlepath.contains("$1")
    else { throw PlacesError(.refused, "\(api.endpoint) does not say which site it is") }
    return Wiki(
      name: name, server: server.absoluteString, articlePath: general.articlepath,
      licence: answer?.rightsinfo?.text.flatMap { $0.isEmpty ? nil : $0 }, licenceURL: absolute(answer?.rightsinfo?.url)
    )
  }

  func listing(around probe: Circle) async throws -> Listing {
    guard let rows = try await api.query(Self.geosearch(probe)).query?.geosearch else {
      throw PlacesError(.refused, "\(api.endpoint) has no geosearch; the wiki needs the GeoData extension")
    }
    let records = rows.compactMap { row -> ArticleRecord? in
      guard let pageID = row.pageid, let title = row.title, let position = row.onEarth else { return nil }
      var record = ArticleRecord(pageID: pageID, title: title, coordinate: position)
      row.describe(&record)
      return record
    }
    var listing = Listing(records, rowCount: rows.count, around: probe)
    if Listing.isPolar(probe), try await !canSearchPoles(seeing: records, around: probe) { listing.proof = .polar }
    return listing
  }

  func details(of records: [ArticleRecord], asking scope: DetailScope) async throws -> [Detail] {
    var parameters = [
      "pageids": records.compactMap { $0.pageID.map(String.init) }.joined(separator: "|"), "prop": "cirrusdoc|info",
      "cdincludes": "incoming_links|popularity_score",
    ]
    if scope != .ranking {
      parameters["prop", default: ""] += "|description|pageimages|pageprops|langlinkscount"
      parameters.merge(["pithumbsize": "250", "pilimit": "max", "ppprop": "wikibase_item"]) { $1 }
    }
    if scope == .allAndPosition {
      parameters["prop", default: ""] += "|coordinates"
      parameters.merge(["coprop": "globe|type|dim", "colimit": "max"]) { $1 }
    }
    let answer = try await api.pages(parameters)
    let answered = Set(parameters["prop", default: ""].split(separator: "|").map(String.init)).subtracting(
      answer.missingModules)
    return try records.map { record in
      // Only the wiki's word that a page is gone may remove it.
      guard let page = answer.pages.first(where: { $0.pageid == record.pageID }) else {
        throw PlacesError(
          .refused, "\(api.endpoint.host ?? "the wiki") left page \(record.pageID ?? 0) out of its answer")
      }
      return page.detail(of: record, from: answered)
    }
  }

  /// Where the article with this title is, following redirects.
  func location(ofTitle title: String) async throws -> Location {
    // A bar would ask for two titles, and no title has one.
    let pages =
      title.contains("|")
      ? [] : try await api.pages(["titles": title, "redirects": "1", "prop": "coordinates", "coprop": "globe"]).pages
    guard let page = pages.first, page.pageid != nil else {
      throw PlacesError(.notFound, "\(api.endpoint.host ?? "the wiki") has no article titled '\(title)'")
    }
    guard let position = page.coordinates?.first?.onEarth else {
      throw PlacesError(.notFound, "the article '\(page.title ?? title)' has no coordinates on Earth")
    }
    return Location(name: page.title, coordinate: position)
  }

  /// GeoData's database backend answers nothing for a circle over a pole. Only the other one sorts by relevance.
  private func canSearchPoles(seeing records: [ArticleRecord], around probe: Circle) async throws -> Bool {
    if !records.isEmpty, abs(probe.center.latitude) + probe.radius / Earth.metersPerDegree > 90 { searchesPoles = true }
    if let searchesPoles { return searchesPoles }
    let trial = Self.geosearch(probe).merging(["gssort": "relevance", "gslimit": "1"]) { $1 }
    searchesPoles = try await api.query(trial, tolerating: "no-relevance-sort").query != nil
    return searchesPoles == true
  }

  /// Always a circle: the database backend answers every box with nothing.
  private static func geosearch(_ probe: Circle) -> [String: String] {
    [
      "list": "geosearch", "gscoord": "\(probe.center.latitude.plainText)|\(probe.center.longitude.plainText)",
      "gsradius": probe.radius.plainText, "gslimit": "500", "gsprop": "type|dim|globe",
    ]
  }
}

extension WirePosition {
  var onEarth: Coordinate? { (globe ?? "earth") == "earth" ? try? Coordinate(latitude: lat, longitude: lon) : nil }

  fileprivate func describe(_ record: inout ArticleRecord) {
    record.type = type.flatMap(ArticleRecord.normalizedType)
    record.dim = dim?.count
  }
}

extension WirePage {
  /// A property is absent only if its module answered.
  fileprivate func detail(of base: ArticleRecord, from modules: Set<String>) -> Detail {
    guard missing != true, redirect != true, ns ?? 0 == 0, let title else { return .gone }
    var record = base
    record.title = title
    record.length = length ?? base.length
    if modules.contains("coordinates") {
      guard let primary = coordinates?.first, let position = primary.onEarth else { return .gone }
      record.coordinate = position
      primary.describe(&record)
    }
    if modules.contains("description") { record.description = description }
    if modules.contains("langlinkscount") { record.languages = langlinkscount ?? 0 }
    if modules.contains("pageprops") {
      record.wikidata = pageprops?.value?["wikibase_item"].flatMap(ArticleRecord.wikidataNumber)
    }
    if modules.contains("pageimages") {
      record.thumbnail = thumbnail?.source
      record.image = thumbnail == nil ? nil : pageimage
    }
    let signals = cirrusdoc?.first?.source?.value
    record.links = signals?.links?.count ?? base.links
    record.popularity = signals?.popularity ?? base.popularity
    return .found(record, isRankPending: cirrusdoc?.isEmpty == true)
  }
}

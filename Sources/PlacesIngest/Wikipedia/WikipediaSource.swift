import PlacesDB
import PlacesInput

/// The articles of a MediaWiki with GeoData, on either of its backends.
final class WikipediaSource {
  /// Where GeoData looks positions up.
  enum Backend {
    /// The wiki's own table of coordinates, which is never stale, but gives no totals and cannot search near a pole.
    case database
    /// CirrusSearch, as on Wikipedia.
    case searchEngine
  }

  static let idsPerRequest = 50

  let api: ActionAPI
  /// What this run has learnt of the wiki.
  var backend: Backend?
  var rowLimit = 500
  var batchSize = BatchSize()
  /// Whether each page's opening text is to come with its rank.
  var asksForOpeningTexts = false

  init(_ api: ActionAPI) { self.api = api }

  /// The site, under the name that it will have in the database.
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

  func parameters(asking modules: PageModules) -> [String: String] {
    var parameters = modules.parameters
    if asksForOpeningTexts { parameters["cdincludes"]? += "|opening_text|version" }
    return parameters
  }

  /// Up to 50 pages, in the order given.
  func pages(withIDs ids: [Int], asking modules: PageModules) async throws -> [WikiPage] {
    let answer = try await api.pages(
      parameters(asking: modules).merging(["pageids": ids.map(String.init).joined(separator: "|")]) { $1 })
    let pages = modules.pages(in: answer.pages, lacking: answer.missingModules)
    batchSize.confirm()
    return try ids.map { id in
      // Only the wiki's word that a page is gone may remove it.
      guard let page = pages.first(where: { $0.id == id }) else {
        throw PlacesError(.refused, "\(api.host) left page \(id) out of its answer")
      }
      return page
    }
  }

  /// Where `Paris` is for `Paris, France`, if the wiki has it and it lies in that country, region or town.
  func location(ofQualified name: String) async throws -> Location? {
    let parts = QualifiedName(name)
    guard let qualifier = parts.qualifiers.first else { return nil }
    do {
      let place = try await location(ofTitle: parts.base.trimmed)
      let area = Qualifier(qualifier)
      guard !area.isArea else { return area.contains(place.coordinate) ? place : nil }
      let town = try await location(ofTitle: qualifier)
      return place.coordinate.meters(to: town.coordinate) <= QualifierChoice.townReach ? place : nil
    } catch let error as PlacesError where error.code == .notFound {
      return nil
    }
  }

  /// Where the article with this title is, following redirects and the wiki's other scripts.
  func location(ofTitle title: String) async throws -> Location {
    let parameters = [
      "titles": title, "redirects": "1", "converttitles": "1", "prop": "coordinates", "coprop": "globe",
    ]
    // A bar would ask for two titles, and no title has one.
    let pages = title.contains("|") ? [] : try await api.pages(parameters).pages
    guard let page = pages.first, page.pageid != nil else {
      throw PlacesError(.notFound, "\(api.host) has no article titled '\(title)'")
    }
    guard let position = page.coordinates?.first?.position else {
      throw PlacesError(.notFound, "the article '\(page.title ?? title)' has no coordinates on Earth")
    }
    return Location(name: page.title, coordinate: position.coordinate)
  }
}

import Foundation
import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesParsing
import PlacesStreets

/// The map of one area as static files: the page, and as data all that it would otherwise ask the server for.
///
/// It holds what a pack of the area would, and of the user's only the lists and the route that the request names.
package struct StaticSite {
  package struct Request: Sendable {
    package var contents: PackRequest
    /// By default, the site is named after its place.
    package var title: String?
    package var lists: [String] = []
    package var route: MapRoute?
    package var byteLimit = 250_000_000

    package init(_ contents: PackRequest) { self.contents = contents }
  }

  /// A phone's browser reads and searches them all for each question.
  package static let maximumArticleCount = 20_000
  private static let cardsPerFile = 100

  package let title: String
  package let articles: [Article]
  package let entries: [SavedArticle]
  package let notices: [Notice]
  /// Where the site has streets and a base map.
  package let areas: [Area]
  private let request: Request
  private let database: PlacesDatabase
  private let wikis: [StoredWiki]
  private let ground: [Patch]

  /// Chooses the articles, and throws if there are none or too many.
  package init(_ request: Request, from database: PlacesDatabase) throws {
    var contents = request.contents
    contents.limit = min(contents.limit ?? .max, Self.maximumArticleCount + 1)
    contents.noun = "site"
    let excerpt = try database.excerpt(contents)
    guard excerpt.articles.count <= Self.maximumArticleCount else {
      throw PlacesError(.limitExceeded, "a site holds at most \(Self.maximumArticleCount.counting("article"))")
        .suggesting(.narrowSite)
    }
    entries = request.lists.isEmpty ? [] : try database.savedArticles(on: request.lists, in: contents.filter.languages)
    // A list is whole, even where it leaves the area.
    let known = Set(excerpt.articles.map(\.id))
    let farther = entries.compactMap(\.article).filter { !$0.isOnlyListed && !known.contains($0.id) }.distinct(by: \.id)
    articles = farther.isEmpty ? excerpt.articles : (excerpt.articles + farther).sorted { $0.outranks($1) }
    guard !articles.isEmpty else {
      throw PlacesError(.notFound, "the database has no article for a site of \(excerpt.area)")
        .suggesting(.fetch(contents.area, languages: contents.filter.languages))
    }

    self.request = request
    self.database = database
    wikis = (excerpt.wikis + farther.map(\.storedWiki)).distinct(by: \.id)
    ground = excerpt.ground
    areas = excerpt.area.narrowed(to: contents.filter.countries)
    notices = excerpt.notices
    title = request.title ?? Self.placeName(for: request, among: excerpt.articles)
  }

  /// The part of the tiles that the site draws. Throws `notFound` if they are of another place.
  package func cut(of streets: StreetTiles) throws -> StreetCut {
    guard let archive = streets.archive else {
      throw PlacesError(.invalidInput, "a site asks no other host, so its streets must be a PMTiles or MBTiles file")
    }
    let cut = try StreetCut(from: archive, touching: areas, zooms: streets.zooms(drawnFrom: layers.minimumZoom))
    guard cut.tileCount <= SiteLayers.maximumTileCount, cut.byteCount <= request.byteLimit else {
      let size = "\(cut.tileCount.counting("tile")) of \(cut.byteCount.byteText)"
      let limit = "\(SiteLayers.maximumTileCount.counting("tile")) and \(request.byteLimit.byteText)"
      throw PlacesError(.limitExceeded, "the streets are \(size), and a site holds at most \(limit)")
        .suggesting(.narrowSite)
    }
    return cut
  }

  /// Makes all of the files, in memory. `report` is given the share of the streets that has been read.
  package func files(page: PageFiles, streets: (tiles: StreetTiles, cut: StreetCut)?, report: (Double) -> Void) throws
    -> SiteFiles
  {
    var files = SiteFiles(byteLimit: request.byteLimit)
    let (cards, pictures) = try addCards(to: &files)
    let base = try layers.addBaseMap(to: &files)

    var settings = MapSettings(
      wikis: wikis, homeArticles: Array(articles.prefix(MapSettings.homeArticleCount)), streets: streets?.tiles)
    settings.outlierShare = 0.2
    settings.countries = Set(articles.compactMap(\.country)).sorted { $0.code < $1.code }
    settings.formats = ["gpx", "csv", "geojson"]
    settings.baseMapZoom = base.lastZoom
    var members = settings.members
    var site = layers.extent
    site.add("title", JSON(title))
    members.add("site", JSON(site))

    var data = MapAnswer(from: database)
    data.add("settings", JSON(members))
    data.add("cards", JSON(["files": JSON(strings: cards), "per_file": JSON(Self.cardsPerFile)]))
    data.add("names", JSON(try files.add(names())))
    data.add("base_map", base.paths)
    data.add("streets", try streets.map { try layers.addStreets($0.cut, to: &files, report: report) } ?? JSON([:]))
    data.add("ground", try layers.masks(of: ground))
    data.add("entries", JSON(entries.map(\.siteJSON)))
    data.add("route", request.route?.json(maximumPointCount: .max) ?? .null)
    let ownStretch = Remoteness.stretch(of: Article(title: "", coordinate: articles[0].coordinate))
    data.add("remoteness", JSON(["margin": JSON(Remoteness.margin), "stretch_of_own_place": JSON(ownStretch)]))
    let hits = articles.map { ArticleHit(article: $0) }
    data.add("articles", hits, hasPictures: articles.map { pictures[$0.id] != nil }) { article, object in
      object.add("stretch", Remoteness.stretch(of: article))
      object.add("country", article.country?.code)
      object.add("picture", pictures[article.id])
    }
    let text = data.response().body.string
    try files.addPage(page, title: title, data: files.add(Array(text.utf8), ending: "json"))
    return files
  }

  private var layers: SiteLayers {
    let farther =
      entries.map(\.coordinate) + (request.route?.route.segments.flatMap { [$0[0], $0[$0.count - 1]] } ?? [])
    return SiteLayers(areas: areas, alsoShowing: farther)
  }

  /// Returns the files of the cards, in the articles' order, and each article's picture.
  private func addCards(to files: inout SiteFiles) throws -> (cards: [String], pictures: [Article.ID: String]) {
    let bySubject = Dictionary(grouping: articles.filter { $0.wikidataID != nil }, by: \.wikidataID)
    let listedIDs = Set(entries.compactMap(\.article?.rowID))
    var pictures: [Article.ID: String] = [:]
    let paths = try articles.batches(of: Self.cardsPerFile).map { batch in
      try checkCancellation()
      let cards = try batch.map { article in
        let translations = (bySubject[article.wikidataID] ?? []).filter { $0.wiki.name != article.wiki.name }
        func read() throws -> MapCard {
          try MapCard(
            of: article, translations: translations.sorted { $0.storedWiki.id < $1.storedWiki.id }, in: database)
        }
        // A list that the site has is no secret, so its articles have all that was fetched for them.
        let card = try listedIDs.contains(article.rowID) ? read() : request.contents.readingAsRecipient(read)
        pictures[article.id] = try card.picture.map { try files.add(tileOrPicture: [UInt8]($0.data)) }
        return card.json
      }
      return try files.add(JSON(cards))
    }
    return (paths, pictures)
  }

  /// What only a search needs: the table that folds letters, and each article's other names.
  private func names() throws -> JSON {
    let otherNames = try articles.map { JSON(strings: try database.otherNames(of: $0)) }
    return JSON(["folding": JSON(foldingTable), "other_names": JSON(otherNames)])
  }

  /// The name of a stored location is never taken, since it is the user's.
  private static func placeName(for request: Request, among articles: [Article]) -> String {
    let area = request.contents.area
    let countries = request.contents.filter.countries
    if area == .world { return countries.isEmpty ? "Places" : countries.map(\.name).sorted().joined(separator: ", ") }
    if let route = request.route, area.corridor != nil { return route.name }
    // A town that is not among the very best is a suburb of the place that was meant.
    let center = articles.first { $0.coordinate == area.circle?.center }
    let place = center ?? articles.prefix(3).first { $0.kind == .settlement }
    if let place { return QualifiedName(place.title).base.trimmed }
    let qualifiers = articles.prefix(50).compactMap { $0.title.firstMatch(of: /, ([^,()]+)$/).map { String($0.1) } }
    let counts = Dictionary(grouping: qualifiers, by: \.self).mapValues(\.count).filter { $0.value >= 3 }
    let commonest = counts.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key
    return commonest ?? articles.first?.whereabouts.region?.name ?? "Places"
  }
}

extension SavedArticle {
  /// Without the date, or anything else that the list's owner has not put there.
  fileprivate var siteJSON: JSON {
    JSON([
      "wiki": JSON(wikiName), "page_id": JSON(pageID), "title": JSON(title), "lat": JSON(coordinate.latitude),
      "lon": JSON(coordinate.longitude), "wikidata": JSON(article?.wikidataID), "list": JSON(list), "note": JSON(note),
      "own_place": JSON(isOwnPlace),
    ])
  }
}

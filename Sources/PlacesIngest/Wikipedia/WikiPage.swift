import PlacesCommon
import PlacesDB

/// What one answer says of a page. It is kept apart from what is stored, since an answer may leave things out.
struct WikiPage {
  /// What a page may lack, either because it has none or because the answer is at fault.
  enum Property { case position, description, languages, wikidata, picture, links }

  struct Position {
    let coordinate: Coordinate
    let type: String?
    let dim: Int?
  }

  /// The search engine's record of the page.
  struct SearchDocument {
    let links: Int?
    let popularity: Double?
    let otherNames: [String]?
    /// `nil` unless it is of the page's current revision, and could serve as its introduction.
    let openingText: OpeningText?
  }

  let id: Int
  /// Deleted, made a redirect, moved out of the articles, or placed on another globe.
  private(set) var isGone: Bool
  private(set) var title: String
  private(set) var position: Position?
  private(set) var thumbnail: String?
  private(set) var document: SearchDocument?
  /// The wiki has a search engine, which gave nothing: the page is not indexed, or the engine is down.
  private(set) var awaitsRank: Bool
  private var length: Int?
  private var description: String?
  private var languages: Int?
  private var wikidata: Int?
  private var image: String?
  /// What was asked of modules that the wiki has.
  private let asked: Set<Property>

  /// `nil` for a title that no page has.
  init?(_ wire: WirePage, modules: Set<String>) {
    guard let pageID = wire.pageid else { return nil }
    let properties = wire.pageprops?.value ?? [:]
    let primary = wire.coordinates?.first
    id = pageID
    title = wire.title ?? ""
    position = primary?.position
    isGone = wire.missing == true || wire.redirect == true || wire.ns ?? 0 != 0 || wire.title == nil
    isGone = isGone || primary != nil && position == nil
    length = wire.length
    description = wire.description
    languages = wire.langlinkscount
    wikidata = properties["wikibase_item"].flatMap(ArticleRecord.wikidataNumber)
    thumbnail = wire.thumbnail?.source
    image = (thumbnail == nil ? nil : wire.pageimage) ?? properties["page_image_free"]
    document = wire.cirrusdoc?.first?.source?.value.map { source in
      let isCurrent = source.revision?.value.map { $0 == wire.lastrevid } ?? true
      return SearchDocument(
        links: source.links?.count, popularity: source.popularity,
        otherNames: source.redirects?.value?.filter { $0.namespace == 0 }.map(\.title),
        openingText: isCurrent ? source.openingText?.value.flatMap(OpeningText.init) : nil)
    }
    awaitsRank = !isGone && modules.contains("cirrusdoc") && document == nil
    asked = Set(modules.flatMap { Self.propertiesOfModule[$0] ?? [] })
  }

  private static let propertiesOfModule: [String: [Property]] = [
    "coordinates": [.position], "description": [.description], "langlinkscount": [.languages],
    "pageprops": [.wikidata, .picture],
  ]

  /// The properties that this answer has a value for.
  var given: Set<Property> {
    let values: [Property: Any?] = [
      .position: position, .description: description, .languages: languages, .wikidata: wikidata,
      .picture: image ?? thumbnail, .links: document?.links,
    ]
    return Set(values.compactMapValues { $0 }.keys)
  }

  /// What the page must have lost if the answer is right. Any page that is asked about once had a position.
  func losses(from known: ArticleRecord?) -> Set<Property> {
    let values: [Property: Any?] = [
      .description: known?.description, .languages: known?.languages.flatMap { $0 > 0 ? $0 : nil },
      .wikidata: known?.wikidata, .picture: known?.image ?? known?.thumbnail,
    ]
    let had = Set(values.compactMapValues { $0 }.keys).union([.position])
    return isGone ? [] : had.intersection(asked).subtracting(given)
  }

  /// Takes in a second answer about the same page.
  mutating func add(_ later: WikiPage) {
    isGone = later.isGone
    title = later.title
    position = later.position ?? position
    length = later.length ?? length
    description = later.description ?? description
    languages = later.languages ?? languages
    wikidata = later.wikidata ?? wikidata
    image = later.image ?? image
    thumbnail = later.thumbnail ?? thumbnail
    document = later.document ?? document
    awaitsRank = awaitsRank && !isGone && document == nil
  }

  /// The article as it now is, or `nil` if it is gone.
  ///
  /// - Parameters:
  ///   - base: What is known of it already.
  ///   - working: The properties that the wiki is seen to give for other pages. Only their absence means anything.
  func record(over base: ArticleRecord?, working: Set<Property>) -> ArticleRecord? {
    let absent = asked.intersection(working).subtracting(given)
    guard !isGone, !absent.contains(.position), let coordinate = position?.coordinate ?? base?.coordinate else {
      return nil
    }
    var record = base ?? ArticleRecord(pageID: id, title: title, coordinate: coordinate)
    record.title = title
    position?.describe(&record)
    record.length = length ?? record.length
    record.description = absent.contains(.description) ? nil : description ?? record.description
    record.wikidata = absent.contains(.wikidata) ? nil : wikidata ?? record.wikidata
    record.languages = absent.contains(.languages) ? 0 : languages ?? record.languages
    if asked.contains(.languages), record.languages == nil { record.languages = 0 }
    if absent.contains(.picture) || thumbnail != nil || image != nil && image != record.image {
      record.image = image
      record.thumbnail = thumbnail
    }
    guard let document else { return record }
    // A page that nothing links to has no count at all.
    record.links = document.links ?? record.links ?? (working.contains(.links) ? 0 : nil)
    record.popularity = document.popularity ?? record.popularity
    return record
  }
}

extension WikiPage.Position {
  func describe(_ record: inout ArticleRecord) {
    record.coordinate = coordinate
    record.type = type
    record.dim = dim
  }

  /// An article of which nothing else is known.
  func record(pageID: Int, title: String) -> ArticleRecord {
    var record = ArticleRecord(pageID: pageID, title: title, coordinate: coordinate)
    describe(&record)
    return record
  }
}

extension WirePosition {
  /// `nil` unless it is on Earth.
  var position: WikiPage.Position? {
    guard globe ?? "earth" == "earth", let coordinate = try? Coordinate(latitude: lat, longitude: lon) else {
      return nil
    }
    return WikiPage.Position(coordinate: coordinate, type: type.flatMap(ArticleRecord.normalizedType), dim: dim?.count)
  }
}

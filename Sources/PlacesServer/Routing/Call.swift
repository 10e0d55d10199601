import PlacesDB
import PlacesParsing
import PlacesService

/// A request's parameters, checked against its endpoint's declaration, and who is asking.
struct Call {
  let request: Request
  let site: Site
  /// Whether the user's locations, routes and saved articles may be shown.
  let isOwner: Bool
  /// What stood in the path for a wiki's name.
  let wikiName: String?
  private(set) var options = OptionValues()

  var database: PlacesDatabase { site.database }

  init(_ request: Request, to endpoint: Endpoint, on site: Site, isOwner: Bool, wikiName: String?) throws {
    self.request = request
    self.site = site
    self.isOwner = isOwner
    self.wikiName = wikiName
    guard !endpoint.readsOwnParameters else { return }
    for field in request.fields { try add(field, for: endpoint) }
    if let absent = endpoint.required.first(where: { !options.has($0) }) { throw absent.absence }
    guard isOwner || !options[.savedOnly] && !options.has(.lists) else { throw Failure.notOwner }
  }

  func required<Value>(_ option: Option<Value>) throws -> Value {
    guard let value = try options[option] else { throw option.absence }
    return value
  }

  /// From `lat` and `lon`, if either is given.
  func position() throws -> Coordinate? {
    guard options.has(.latitude) || options.has(.longitude) else { return nil }
    return try Coordinate(parsingLatitude: options[.latitude], longitude: options[.longitude])
  }

  /// From `wiki`, with `page_id` or the exact `title`. A position tells own places of one title apart.
  func identifiedArticle() throws -> Article {
    try refuseTogether(.pageID, .title)
    try refuseTogether(.pageID, .latitude)
    let position = try position()
    let wiki = try options[.wiki] ?? database.wikis().first?.name ?? "en"
    let id: Article.ID
    if let pageID = try options[.pageID] {
      id = Article.ID(wikiName: wiki, pageID: pageID)
    } else {
      guard let title = options[.title] else { throw AnyOption.title.absence }
      id = Article.ID(wikiName: wiki, title: title, coordinate: position)
    }
    guard let article = try database.article(id: id), isOwner || !article.isOnlyListed else {
      throw PlacesError(.notFound, "the database has no such article in '\(wiki.prefix(40))'")
    }
    return article
  }

  func refuseTogether(_ first: AnyOption, _ second: AnyOption) throws {
    guard options.has(first), options.has(second) else { return }
    throw PlacesError(.invalidInput, "\(first.name) and \(second.name) cannot be used together")
  }

  private mutating func add(_ field: Request.Field, for endpoint: Endpoint) throws {
    guard !field.name.isEmpty || !field.value.isEmpty else { return }
    let option = try (endpoint.required + endpoint.optional).named(field.name, as: "\(endpoint.path) has no parameter")
    // It is what bytes of another encoding have become.
    guard !field.value.unicodeScalars.contains("\u{fffd}") else {
      throw option.refusal("it is not percent-encoded UTF-8")
    }
    try options.set(option, to: field.isBare ? nil : field.value)
  }
}

extension AnyOption {
  static let latitude = TextOption("lat", .text(placeholder: "DEGREES"), "A latitude, as 52.35")
  static let longitude = TextOption("lon", .text(placeholder: "DEGREES"), "A longitude, as 4.83")
  static let wiki = TextOption(
    "wiki", .text(placeholder: "NAME"), "The article's wiki, such as en. With it, a title must be exact")
  static let pageID = Option.wholeNumber("page_id", "The article's number on that wiki")
  static let title = TextOption(
    "title", .text(placeholder: "TITLE"), "The article's title. With lat and lon, the one that is there")

  static let position: [AnyOption] = [.latitude, .longitude]
  static let identity: [AnyOption] = [.wiki, .pageID, .title] + position

  fileprivate var absence: PlacesError { refusal("it is missing") }
}

import PlacesDB
import PlacesInput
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
    if let absent = endpoint.required.first(where: { !options.has($0.name) }) { throw Self.missing(absent.name) }
    guard isOwner || !options.has("saved") else { throw Failure.notOwner }
  }

  func required<Value>(_ name: String, _ parse: (String) throws -> Value) throws -> Value {
    guard let value = try options.value(name, parse) else { throw Self.missing(name) }
    return value
  }

  /// From `lat` and `lon`, if either is given.
  func position() throws -> Coordinate? {
    guard options.has("lat") || options.has("lon") else { return nil }
    return try Coordinate(parsingLatitude: options.text("lat"), longitude: options.text("lon"))
  }

  /// From `wiki`, with `page_id` or the exact `title`. A position tells own places of one title apart.
  func identifiedArticle() throws -> Article {
    try refuseTogether("page_id", "title")
    try refuseTogether("page_id", "lat")
    let position = try position()
    let wiki = try options.text("wiki") ?? database.wikis().first?.name ?? "en"
    let id =
      try options.wholeNumber("page_id").map { Article.ID(wikiName: wiki, pageID: $0) }
      ?? required("title") { Article.ID(wikiName: wiki, title: $0, coordinate: position) }
    guard let article = try database.article(id: id) else {
      throw PlacesError(.notFound, "the database has no such article in '\(wiki.prefix(40))'")
    }
    return article
  }

  func refuseTogether(_ first: String, _ second: String) throws {
    guard options.has(first), options.has(second) else { return }
    throw PlacesError(.invalidInput, "\(first) and \(second) cannot be used together")
  }

  private mutating func add(_ field: Request.Field, for endpoint: Endpoint) throws {
    guard !field.name.isEmpty || !field.value.isEmpty else { return }
    let isMeant = { (option: Option) in option.name == field.name }
    guard let option = endpoint.required.first(where: isMeant) ?? endpoint.optional.first(where: isMeant) else {
      let hint = field.name.likeliest(of: (endpoint.required + endpoint.optional).map(\.name))
      let reason = "\(endpoint.path) has no parameter '\(field.name.prefix(60))'"
      throw PlacesError(.invalidInput, reason + (hint.map { "; did you mean \($0)?" } ?? ""))
    }
    // It is what bytes of another encoding have become.
    guard !field.value.unicodeScalars.contains("\u{fffd}") else {
      throw PlacesError(.invalidInput, "it is not percent-encoded UTF-8").blaming(option: option.name)
    }
    guard option.value == .none || !options.wouldDrop(for: option, by: field.value) else {
      throw PlacesError(.invalidInput, "it is given twice").blaming(option: option.name)
    }
    guard option.value == .none else { return try options.add(field.value, for: option) }
    switch field.isBare ? "1" : field.value.lowercased() {
    case "1", "true": try options.add("", for: option)
    case "0", "false": break
    default: throw PlacesError(.invalidInput, "it takes 1, 0, true or false").blaming(option: option.name)
    }
  }

  private static func missing(_ name: String) -> PlacesError {
    PlacesError(.invalidInput, "it is missing").blaming(option: name)
  }
}

extension Option {
  static let box = Option("bbox", .text(placeholder: "W,S,E,N"), "West, south, east, north, as 4.85,52.35,4.95,52.40")

  static let position = [
    Option("lat", .text(placeholder: "DEGREES"), "A latitude, as 52.35"),
    Option("lon", .text(placeholder: "DEGREES"), "A longitude, as 4.83"),
  ]

  static let identity =
    [
      Option("wiki", .text(placeholder: "NAME"), "The article's wiki, such as en. With it, a title must be exact"),
      Option("page_id", .wholeNumber, "The article's number on that wiki"),
      Option("title", .text(placeholder: "TITLE"), "The article's title. With lat and lon, the one that is there"),
    ] + position
}

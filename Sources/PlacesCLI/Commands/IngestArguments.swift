import Foundation
import PlacesDB
import PlacesIngest
import PlacesInput
import PlacesParsing
import PlacesServer
import PlacesService

extension AnyOption {
  static let feed = TextOption(
    "feed", .path(placeholder: "FILE|URL"),
    "A list of places: JSON, GeoJSON, GPX, TCX, KML, KMZ, CSV, TSV or a name on each line; - is standard input")
  static let extracts = Flag("extracts", "Also store each article's introduction")
  static let thumbnails = Flag("thumbnails", "Also store each article's picture, with its credit")
  static let top = Option.count(
    "top", "Store those only for the best N articles of each area", syntax: .text(placeholder: "N"))
  static let refresh = Flag("refresh", "Fetch everything again")
  static let maximumAge = Option(
    "max-age", .text(placeholder: "AGE"), "Fetch again what is older than this, such as 12h, 30d or 2w",
    parse: Duration.init(parsing:))
  static let wiki = Option<String>(
    "wiki", .text(placeholder: "NAME"), "Store the wiki under this name, beside another of the same language",
    parse: { name in
      try Wiki.validate(name: name)
      return name
    })
  static let sample = Flag("sample", "Store model-written sample data instead, with no network")

  static let api = Option(
    "api", .text(placeholder: "URL"), "Another api.php; {lang} stands for the language (default: PLACESDB_API)",
    parseAll: { $0.listItems })
  static let contact = TextOption(
    "contact", .text(placeholder: "TEXT"),
    "Your email address or web page, for a quicker pace at Wikimedia (default: PLACESDB_CONTACT)")
  static let rate = Option<Double>(
    "rate", .text(placeholder: "N"), "At most N requests a minute",
    parse: { text in
      guard let rate = Double(text) else {
        throw UsageError("--rate takes a number of requests a minute, not '\(text)'")
      }
      return rate
    })
  static let timeout = Option(
    "timeout", .text(placeholder: "AGE"), "How long one request may take (default: 60s)",
    parse: Duration.init(parsing:))
}

/// Turns the arguments of `ingest` into a request. All that can be checked is, before a database is made.
struct IngestArguments: Sendable {
  struct Plan {
    let ingester: Ingester
    var request: IngestRequest
    var hasBadEntries = false
  }

  private enum Scope {
    case place(Place)
    case area(DrawnArea)
    case itinerary(Itinerary)
    case feed(Feed)
    case webFeed(URL)
    case stored
    case saved(lists: Set<String>)
  }

  /// How to reach a wiki.
  static let wikiOptions: [AnyOption] = [.api, .contact, .rate, .timeout]

  private let invocation: Invocation
  private let scope: Scope
  private let wikis: WikiChoice
  private let configuration: Ingester.Configuration
  private let radius: Distance?
  private let maximumAge: Duration?
  private let extrasLimit: Int

  init(_ invocation: Invocation) throws {
    let options = invocation.options
    self.invocation = invocation
    radius = try options[.radius]
    maximumAge = try options[.maximumAge]
    extrasLimit = try options[.top] ?? .max
    guard !options.has(.top) || options[.extracts] || options[.thumbnails] else {
      throw UsageError("--top limits --extracts and --thumbnails; an area's articles are always all fetched")
    }
    let name = try options[.wiki]
    let addresses = try Self.addresses(from: options)
    wikis = try WikiChoice(languages: options[.languages] ?? [], name: name, addresses: addresses)
    configuration = try Self.configuration(from: options)
    scope = try Self.scope(of: invocation, radius: radius)
  }

  func plan() async throws -> Plan {
    let options = invocation.options
    let database = try invocation.database(.readWrite)
    let repeatsStored =
      switch scope {
      case .stored, .saved: true
      default: false
      }
    let chosen = try wikis.resolve(
      in: database, repeatsStored: repeatsStored, refetches: options[.refresh] || maximumAge != nil)
    var configuration = configuration
    configuration.endpoints = chosen.endpoints

    let ingester = try Ingester(database: database, configuration: configuration)
    var plan = try await resolveScope(with: ingester, language: chosen.languages.first ?? "en")
    plan.request.radius = radius
    plan.request.languages = chosen.languages
    plan.request.refreshes = options[.refresh]
    plan.request.maximumAge = maximumAge
    // Saved articles get both, unless one is asked for.
    if case .saved = scope, !options[.extracts], !options[.thumbnails] { return plan }
    plan.request.introductions = options[.extracts] ? extrasLimit : 0
    plan.request.pictures = options[.thumbnails] ? extrasLimit : 0
    return plan
  }

  private func resolveScope(with ingester: Ingester, language: String) async throws -> Plan {
    @Sendable func locate(_ place: Place) async throws -> Location {
      try await ingester.locate(place, language: language, notify: Terminal.tell)
    }
    func plan(_ feed: Feed, as request: ([Location]) -> IngestRequest) async throws -> Plan {
      let feed = try await feed.resolvingNames(with: locate)
      feed.report(to: Terminal.tell)
      return Plan(
        ingester: ingester, request: request(feed.locations), hasBadEntries: feed.problems.contains(where: \.isError))
    }
    switch scope {
    case .place(let place):
      let location = try await locate(place)
      Terminal.say("Place: \(location.nameAndPosition)")
      var request = IngestRequest.place(location)
      request.addsLocation = true
      return Plan(ingester: ingester, request: request)
    case .saved(let lists):
      return Plan(ingester: ingester, request: .saved(on: lists))
    case .itinerary(let itinerary):
      var stops: [Location] = []
      for place in itinerary.places { stops.append(try await locate(place)) }
      Terminal.say("Route: \(stops.map(\.nameAndPosition).joined(separator: " – "))")
      let corridor = Area.corridor(along: try stops.route, radius: radius ?? .defaultRouteRadius)
      return Plan(ingester: ingester, request: .area(corridor, name: stops.routeName))
    case .area(let drawn):
      return Plan(ingester: ingester, request: .area(drawn.area, name: drawn.name))
    case .feed(let feed):
      return try await plan(feed, as: IngestRequest.feed)
    case .webFeed(let url):
      let reading = ReadingOptions(allowsNames: true, columns: try invocation.options[.columns])
      return try await plan(ingester.feed(at: url, options: reading), as: IngestRequest.feed)
    case .stored:
      let address = environment("PLACESDB_FEED") ?? Ingester.defaultFeed
      guard let feed = try await ingester.standingFeed(at: address, notice: Terminal.tell) else {
        return Plan(ingester: ingester, request: .stored())
      }
      return try await plan(feed, as: IngestRequest.stored)
    }
  }

  static func addresses(from options: OptionValues) throws -> [String] {
    try options[.api] ?? environment("PLACESDB_API").map { [$0] } ?? []
  }

  static func configuration(from options: OptionValues) throws -> Ingester.Configuration {
    var configuration = Ingester.Configuration(contact: options[.contact] ?? environment("PLACESDB_CONTACT"))
    configuration.requestsPerMinute = try options[.rate]
    configuration.timeout = try options[.timeout] ?? configuration.timeout
    try asUsage(configuration.validate)
    return configuration
  }

  private static func scope(of invocation: Invocation, radius: Distance?) throws -> Scope {
    let options = invocation.options
    if options[.savedOnly] || options.has(.lists) { return .saved(lists: try options[.lists] ?? []) }
    if let place = try invocation.place() { return .place(place) }
    if let itinerary = try options[.via] { return .itinerary(itinerary) }
    if let drawn = try DrawnArea(options, radius: radius) { return .area(drawn) }
    guard let address = options[.feed] else { return .stored }
    return try URL(webAddress: address).map(Scope.webFeed) ?? .feed(Feed(path: address, columns: options[.columns]))
  }
}

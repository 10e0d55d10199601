import Foundation
import PlacesDB
import PlacesFormats
import PlacesIngest

/// Turns the arguments of `ingest` into a request. All that can be checked is, before a database is made.
struct IngestArguments: Sendable {
  private let invocation: Invocation
  private let place: Place?
  private let radius: Distance?
  private let maximumAge: Duration?
  private let extrasLimit: Int
  private let addresses: [String]
  /// The wikis that were named, each with the language that its address is made from.
  private let wikis: [(name: String, language: String)]
  private var configuration: Ingester.Configuration
  /// The request, unless it needs the database or the network.
  private var known: (request: IngestRequest, hasBadEntries: Bool)?

  init(_ invocation: Invocation) throws {
    self.invocation = invocation
    if let path = invocation.phrase, !URL(fileURLWithPath: path).pathExtension.isEmpty,
      FileManager.default.fileExists(atPath: path)
    {
      throw UsageError("'\(path)' is a file; put --feed before a list of places, or --along before a route")
    }
    place = try invocation.phrase.map { text in try asUsage { try Place(parsing: text) } }
    radius = try invocation.value("radius", Distance.init(parsing:))
    maximumAge = try invocation.value("max-age", Duration.init(parsing:))
    extrasLimit = try invocation.count("top") ?? .max
    guard !invocation.has("top") || invocation.has("extracts") || invocation.has("thumbnails") else {
      throw UsageError("--top limits --extracts and --thumbnails; an area's articles are always all fetched")
    }
    addresses =
      invocation.has("api") ? invocation.list("api") : environment("PLACESDB_API").map { [$0] } ?? []

    let languages = try invocation.languages()
    if let name = invocation.text("wiki") {
      guard languages.count <= 1 else {
        throw UsageError("--wiki names one wiki, so --lang can give only one language")
      }
      try asUsage(of: "--wiki") { try Wiki.validate(name: name) }
      wikis = [(name, languages.first ?? "en")]
    } else {
      wikis = languages.map { ($0, $0) }
    }

    configuration = Ingester.Configuration(
      contact: invocation.text("contact") ?? environment("PLACESDB_CONTACT"))
    configuration.requestsPerMinute = try invocation.value("rate") { text in
      guard let rate = Double(text) else {
        throw UsageError("--rate takes a number of requests a minute, not '\(text)'")
      }
      return rate
    }
    configuration.timeout = try invocation.value("timeout", Duration.init(parsing:)) ?? configuration.timeout
    try asUsage { try configuration.validate() }
    for address in addresses { _ = try Self.endpoint(address, language: "en") }

    if let box = try invocation.value("bbox", BoundingBox.init(parsing:)) {
      known = (.area(.box(box)), false)
    } else if let path = invocation.text("along") {
      let corridor = Area.corridor(along: try Route(GeoDocument(path: path)), radius: try radius ?? .kilometers(1))
      known = (.area(corridor, name: Command.routeName(path)), false)
    } else if let path = invocation.text("feed"), Self.webURL(path) == nil {
      known = Self.request(for: try Feed(path: path), IngestRequest.feed)
    }
  }

  func prepare() async throws -> (Ingester, IngestRequest, hasBadEntries: Bool) {
    let database = try invocation.database(.readWrite)
    var configuration = configuration
    let languages = try addEndpoints(to: &configuration, in: database)
    let ingester = try Ingester(database: database, configuration: configuration)

    var (request, hasBadEntries): (IngestRequest, Bool)
    if let known {
      (request, hasBadEntries) = known
    } else if let place {
      let location = try await ingester.locate(place, language: languages.first ?? "en")
      Terminal.say("Place: " + (location.name.map { "\($0) (\(location.coordinate))" } ?? location.description))
      request = .place(location)
      hasBadEntries = false
    } else if let url = invocation.text("feed").flatMap(Self.webURL) {
      (request, hasBadEntries) = Self.request(for: try await ingester.feed(at: url), IngestRequest.feed)
    } else {
      (request, hasBadEntries) = try await storedRequest(ingester, database)
    }
    request.radius = radius
    request.languages = languages
    request.refreshes = invocation.has("refresh")
    request.maximumAge = maximumAge
    request.introductions = invocation.has("extracts") ? extrasLimit : 0
    request.pictures = invocation.has("thumbnails") ? extrasLimit : 0
    return (ingester, request, hasBadEntries)
  }

  /// Returns the wikis to ask for by name; none means those of the earlier ingests.
  private func addEndpoints(to configuration: inout Ingester.Configuration, in database: PlacesDatabase) throws
    -> [String]
  {
    let stored = try database.read { $0.wikis.filter { $0.api != nil } }
    let isTemplate = addresses.count == 1 && addresses[0].contains("{lang}")
    var targets = wikis
    var names = wikis.map(\.name)
    if wikis.isEmpty, let address = addresses.first {
      let repeatsAll = place == nil && known == nil && !invocation.has("feed")
      if repeatsAll, stored.contains(where: { $0.api == address }) { return [] }
      // A new address is English's, unless the earlier ingests are being repeated: then their wiki has moved.
      let hasMoved = repeatsAll && !stored.isEmpty && (isTemplate || invocation.has("refresh") || maximumAge != nil)
      targets = hasMoved ? stored.map { ($0.wiki.name, $0.wiki.name) } : [("en", "en")]
      names = hasMoved ? [] : ["en"]
    }
    for (index, wiki) in targets.enumerated() {
      let isStored = try database.wikis().contains { $0.name == wiki.name }
      if isTemplate || index < addresses.count {
        configuration.endpoints[wiki.name] = try Self.endpoint(
          addresses[isTemplate ? 0 : index], language: wiki.language)
      } else if !isStored, !addresses.isEmpty {
        throw UsageError("--api gives no address for '\(wiki.name)'; give one for each language, or use {lang} in it")
      } else if !isStored {
        configuration.endpoints[wiki.name] = try Self.endpoint(
          "https://{lang}.wikipedia.org/w/api.php", language: wiki.language)
      }
    }
    return names
  }

  private func storedRequest(_ ingester: Ingester, _ database: PlacesDatabase) async throws -> (IngestRequest, Bool) {
    let address = environment("PLACESDB_FEED") ?? Ingester.defaultFeed
    do {
      let feed = if let url = Self.webURL(address) { try await ingester.feed(at: url) } else { try Feed(path: address) }
      return Self.request(for: feed, IngestRequest.stored)
    } catch let error as PlacesError {
      let hasStored = try database.read { try !$0.locations().isEmpty || !$0.jobs().isEmpty }
      Terminal.say(
        "The feed could not be read (\(error)). Going on with the \(hasStored ? "stored" : "four built-in") locations.")
      return (.stored(adding: hasStored ? [] : SampleSource.locations), false)
    }
  }

  private static func request(for feed: Feed, _ make: ([Location]) -> IngestRequest) -> (IngestRequest, Bool) {
    (make(feed.reportingProblems().locations), feed.problems.contains(where: \.isError))
  }

  private static func webURL(_ text: String) -> URL? { URL(string: text).flatMap { $0.isWeb ? $0 : nil } }

  private static func endpoint(_ address: String, language: String) throws -> URL {
    guard let url = webURL(address.replacing("{lang}", with: language)) else {
      throw UsageError("'\(address)' is not an API's address, such as https://en.wikipedia.org/w/api.php")
    }
    return url
  }

}

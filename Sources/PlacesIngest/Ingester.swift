import Foundation
import PlacesCommon
import PlacesDB
import PlacesInput

/// Fills a database from Wikipedia, or from any MediaWiki with GeoData.
///
/// Finished work is committed as it goes. Cancel the task to stop, and make the same request to go on. All ingesters of
/// a process share each server's pace, and ask it one thing at a time.
///
///     let ingester = try Ingester(database: places, configuration: .init(contact: operatorsAddress))
///     let summary = try await ingester.ingest(.place(Location(name: "Home", coordinate: home)))
public struct Ingester: Sendable {
  /// How to reach the wikis.
  public struct Configuration: Sendable {
    /// The operator's email address, web page or wiki account (as `[[User:Name]]`), for the User-Agent.
    ///
    /// Wikimedia allows 200 requests a minute for each contact, and 10 without one. All installs of an app that has
    /// one contact built in share its 200.
    public var contact: String?
    /// The API address of each wiki, by name. The default is the one used before, or that language's Wikipedia.
    public var endpoints: [String: URL] = [:]
    /// The most requests a minute. Wikimedia's hosts never get more than their published pace.
    public var requestsPerMinute: Double?
    /// How long one request may take.
    public var timeout = Duration.seconds(60)
    /// What sends the requests.
    public var transport: any HTTPTransport
    package var pacer = Pacer.shared

    /// Makes a configuration that uses `URLSession` unless it is given another transport.
    public init(contact: String? = nil, transport: (any HTTPTransport)? = nil) {
      self.contact = contact
      self.transport = transport ?? URLSessionTransport()
    }

    var hasContact: Bool { UserAgent(contact: contact).hasContact }

    /// Whether the contact is at one of the domains that are reserved for examples.
    var hasExampleContact: Bool { contact?.contains(/[@.\/]example\.(com|net|org)\b/) == true }
  }

  let database: PlacesDatabase
  let configuration: Configuration

  /// Makes an ingester for a database that was opened for writing. Throws if the configuration is invalid.
  public init(database: PlacesDatabase, configuration: Configuration = Configuration()) throws {
    try configuration.validate()
    self.database = database
    self.configuration = configuration
  }

  /// Fetches what the request asks for. An area that fails does not stop the others: see the summary's shortfalls.
  ///
  /// - Parameters:
  ///   - request: What to fetch.
  ///   - progress: Called as the work goes on.
  ///   - notice: Called with anything that the user should know, such as a long wait.
  /// - Returns: What was done, and what was not.
  /// - Throws: If the task is cancelled, the database cannot be written, or a wiki's name belongs to another site.
  @discardableResult
  public func ingest(
    _ request: IngestRequest, progress: @escaping @Sendable (IngestProgress) -> Void = { _ in },
    notice: @escaping @Sendable (String) -> Void = { _ in }
  ) async throws -> IngestSummary {
    try await ingest(request, progress: progress, advice: { notice($0.message) })
  }

  /// Runs an ingest for a front end that words each notice's remedy.
  package func ingest(
    _ request: IngestRequest, progress: @escaping @Sendable (IngestProgress) -> Void,
    advice: @escaping @Sendable (Notice) -> Void
  ) async throws -> IngestSummary {
    try await IngestRun(self, request: request, progress: progress, notice: advice).run()
  }

  func source(for name: String, client: WebClient) throws -> WikipediaSource {
    let known = try database.read { $0.wiki(named: name) }
    let address = try known?.api ?? (known?.wiki ?? Wiki.wikimedia(language: name)).server + "/w/api.php"
    // A pack may name any server for its wiki, and an ingest tells a server where the user is.
    let usual = URL(string: address).flatMap { known?.api != nil || $0.isWikimedia ? $0 : nil }
    guard let endpoint = configuration.endpoints[name] ?? usual else {
      throw PlacesError(.invalidInput, "the wiki '\(name)' has no API address").suggesting(.giveEndpoint)
    }
    let pace = Pace.api(
      at: endpoint, hasContact: configuration.hasContact, requestedRate: configuration.requestsPerMinute)
    return WikipediaSource(ActionAPI(endpoint: endpoint, client: client, pace: pace))
  }
}

extension Ingester.Configuration {
  package func validate() throws {
    guard contact?.printable == contact, contact?.utf8.count ?? 0 <= 200 else {
      throw PlacesError(
        .invalidInput, "the contact must be one line of at most 200 bytes: an email address or a web page")
    }
    guard requestsPerMinute ?? 1 >= 0.01, (Duration.milliseconds(1) ... .seconds(86_400)).contains(timeout) else {
      throw PlacesError(
        .invalidInput, "the rate must be at least 0.01 requests a minute, and the time-out positive and under a day")
    }
    for endpoint in endpoints.values where !endpoint.isWeb || endpoint.fragment != nil {
      throw PlacesError(
        .invalidInput, "'\(endpoint)' is not an API's address, such as https://en.wikipedia.org/w/api.php")
    }
  }
}

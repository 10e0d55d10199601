import Foundation
import PlacesDB
import PlacesInput

extension Ingester {
  package static let defaultFeed = "https://raw.githubusercontent.com/abnamrocoesd/assignment-ios/main/locations.json"

  /// Downloads a list of locations.
  public func feed(at url: URL) async throws -> Feed { try await feed(at: url, options: ReadingOptions()) }

  package func feed(at url: URL, options: ReadingOptions) async throws -> Feed {
    let policy = WebClient.Policy(
      pace: Pace(allowance: "feed of " + url.site), byteLimit: Feed.maximumByteCount, attempts: 3, sendsContact: false)
    let body = try await WebClient(configuration).get(url, policy: policy) { $0.body }
    return try Feed(GeoDocument([UInt8](body), name: url.absoluteString, options: options))
  }

  /// The feed that an ingest of everything stored begins with, from a web address or a path.
  ///
  /// If it cannot be read, the built-in locations stand in, or `nil` where there are stored ones.
  package func standingFeed(at address: String, notice: (Notice) -> Void) async throws -> Feed? {
    do {
      guard let url = URL(webAddress: address) else { return try Feed(path: address) }
      return try await feed(at: url, options: ReadingOptions(allowsNames: true))
    } catch let error as PlacesError {
      let hasStored = try database.read { try !$0.locations.all().isEmpty || !$0.ledger.jobs().isEmpty }
      notice(
        Notice(
          "The feed could not be read (\(error)). Going on with the \(hasStored ? "stored" : "four built-in") locations."
        ))
      return hasStored ? nil : Feed(locations: Sample.locations)
    }
  }
}

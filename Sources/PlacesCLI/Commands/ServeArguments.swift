import Foundation
import PlacesDB
import PlacesInput
import PlacesServer
import PlacesService

extension Server.Configuration {
  private static let greatestCacheMegabytes = 1_000_000

  init(_ options: OptionValues) throws {
    self.init()
    host = options.text("host") ?? host
    port = try options.wholeNumber("port") ?? port
    guard port <= UInt16.max else { throw UsageError("--port goes up to \(UInt16.max)") }
    isPublic = options.has("public")
    token = { Self.keptToken() }
    log = { Terminal.say($0) }
    otherOrigins = try options.list("cors").map(Self.origin)
    cacheBytes = try options.wholeNumber("cache").map { min($0, Self.greatestCacheMegabytes) * 1_000_000 } ?? cacheBytes
    try options.refuse(["attribution"], without: "tiles")
    streets = try options.value("tiles") { try StreetTiles($0, attribution: options.text("attribution")) }
    try options.refuse(IngestArguments.wikiOptions.map(\.name), without: "fetch")
    if options.has("fetch") {
      fetching = try FetchSettings(
        addresses: IngestArguments.addresses(from: options), configuration: IngestArguments.configuration(from: options)
      )
    }
    leafletFolder = Self.leafletFolders.first { fileSize($0.appending(path: "leaflet.js").path) > 0 }
  }

  /// The user has one token for all of their servers, so a bookmark outlives a restart or a change of database.
  private static func keptToken() -> OwnerToken {
    do {
      return try OwnerToken(keptIn: URL(fileURLWithPath: dataFolder + "/placesdb/token"))
    } catch {
      Terminal.say("The token lasts only for this run, since it cannot be kept: \(error).")
      return OwnerToken()
    }
  }

  /// As a browser sends it.
  private static func origin(_ text: String) throws -> String {
    guard text != "*" else { return text }
    guard let match = text.lowercased().wholeMatch(of: /([a-z][a-z0-9+.-]*:\/\/[a-z0-9._:\[\]-]+)\/?/) else {
      throw UsageError("--cors takes origins such as https://example.org, not '\(text)'")
    }
    return String(match.1)
  }

  /// Where `make dist` and `make install` put it, and where Debian does.
  private static var leafletFolders: [URL] {
    if let path = environment("PLACESDB_LEAFLET") { return [URL(fileURLWithPath: path)] }
    let own = Bundle.main.executableURL?.resolvingSymlinksInPath().deletingLastPathComponent()
    return ["leaflet", "../share/placesdb/leaflet"].compactMap { own?.appending(path: $0) }
      + [URL(fileURLWithPath: "/usr/share/javascript/leaflet")]
  }
}

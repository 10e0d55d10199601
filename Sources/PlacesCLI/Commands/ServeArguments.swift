import Foundation
import PlacesDB
import PlacesInput
import PlacesServer
import PlacesService

extension AnyOption {
  static let opensBrowser = Flag("open", "Open the map in your browser")
  static let port = Option.wholeNumber("port", "The port (default: 8080; 0 takes a free one)")
  static let host = TextOption("host", .text(placeholder: "ADDRESS"), "The address to listen on (default: 127.0.0.1)")
  static let isPublic = Flag(
    "public", "Take no token, change nothing and answer to any host name, as on any other address")
  static let cors = Option(
    "cors", .optionalText(placeholder: "ORIGINS", implied: "*"),
    "Let pages of these origins read answers, as https://example.org; with no list, those of any",
    parseAll: { try $0.listItems.map(origin) })
  static let tiles = TextOption(
    "tiles", .path(placeholder: "FILE|URL"),
    "Streets: a PMTiles or MBTiles file, or a raster address with {z}, {x} and {y}")
  static let attribution = TextOption(
    "attribution", .text(placeholder: "TEXT"), "The credit to show for those tiles (default: the file's own)")
  static let cache = Option.wholeNumber(
    "cache", "The most memory for articles (default: 250, which holds a million)", syntax: .text(placeholder: "MB"))
  static let fetch = Flag("fetch", "Give the map a button that fetches its view from Wikipedia")

  /// As a browser sends it.
  private static func origin(_ text: String) throws -> String {
    guard text != "*" else { return text }
    guard let match = text.lowercased().wholeMatch(of: /([a-z][a-z0-9+.-]*:\/\/[a-z0-9._:\[\]-]+)\/?/) else {
      throw UsageError("--cors takes origins such as https://example.org, not '\(text)'")
    }
    return String(match.1)
  }
}

extension Server.Configuration {
  private static let maximumCacheMegabytes = 1_000_000

  init(_ options: OptionValues) throws {
    self.init()
    host = options[.host] ?? host
    port = try options[.port] ?? port
    guard port <= UInt16.max else { throw UsageError("--port goes up to \(UInt16.max)") }
    isPublic = options[.isPublic]
    token = { Self.keptToken() }
    log = { Terminal.say($0) }
    otherOrigins = try options[.cors] ?? []
    cacheBytes = try options[.cache].map { min($0, Self.maximumCacheMegabytes) * 1_000_000 } ?? cacheBytes
    try options.refuse([.attribution], without: .tiles)
    streets = try options.value(of: .tiles) { try StreetTiles($0, attribution: options[.attribution]) }
    try options.refuse(IngestArguments.wikiOptions, without: .fetch)
    if options[.fetch] {
      fetching = try FetchSettings(
        addresses: IngestArguments.addresses(from: options), configuration: IngestArguments.configuration(from: options)
      )
    }
    leafletFolder = findLeaflet()
  }

  /// The user has one token for all of their servers, so a bookmark outlives a restart or a change of database.
  private static func keptToken() -> OwnerToken {
    do {
      return try OwnerToken(keptIn: URL(fileURLWithPath: DefaultPath.folder + "/token"))
    } catch {
      Terminal.say("The token lasts only for this run, since it cannot be kept: \(error).")
      return OwnerToken()
    }
  }
}

/// The folder with Leaflet: where `make dist` and `make install` put it, or where Debian does.
func findLeaflet() -> URL? {
  let own = Bundle.main.executableURL?.resolvingSymlinksInPath().deletingLastPathComponent()
  let usual =
    ["leaflet", "../share/placesdb/leaflet"].compactMap { own?.appending(path: $0) }
    + [URL(fileURLWithPath: "/usr/share/javascript/leaflet")]
  let folders = environment("PLACESDB_LEAFLET").map { [URL(fileURLWithPath: $0)] } ?? usual
  return folders.first { fileSize($0.appending(path: "leaflet.js").path) > 0 }
}

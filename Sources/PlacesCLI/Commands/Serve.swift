import Foundation
import PlacesDB
import PlacesIngest
import PlacesServer
import PlacesService

extension Command {
  static let serve = Command(
    name: "serve", summary: "Serve a map, an HTTP API and Wikipedia's geosearch",
    details: """
      The first line of output is the map's address. /v1 answers as the commands do, /openapi.json describes it, and \
      /w/api.php answers as Wikipedia's geosearch. Ctrl-C ends it.

      Your locations, routes and saved articles, and any change, need your token. The second line is the address \
      with it, which a browser has to open once. A program sends it as a bearer token, from the file placesdb/token \
      in your data folder. With --public, or on an address other than loopback, no token counts.

        placesdb serve --open
        placesdb serve --fetch --tiles rome.pmtiles
      """,
    options: [.opensBrowser, .port, .host, .isPublic, .cors, .tiles, .attribution, .cache, .fetch]
      + IngestArguments.wikiOptions + [.database]
  ) { invocation in
    if let phrase = invocation.phrase { throw UsageError("serve takes no '\(phrase)'; name a database with --db") }
    let configuration = try Server.Configuration(invocation.options)
    // The handlers are in place before the address is printed, so whoever has read it can end the server cleanly.
    try await interruptibly(by: [SIGINT, SIGTERM]) {
      let server = try Server(databaseAt: invocation.databaseURL, configuration: configuration)
      let announcement = Result { try announce(server, invocation, hasMap: configuration.leafletFolder != nil) }
      while case .success = announcement, (try? await Task.sleep(for: .seconds(86_400))) != nil {}
      await server.stop()
      try announcement.get()
    }
    return .done
  }

  private static func announce(_ server: Server, _ invocation: Invocation, hasMap: Bool) throws {
    // One write, since a script may close the pipe as soon as it has the first line.
    try Terminal.print([server.url, server.ownerURL].compactMap { $0?.appending("\n") }.joined())
    let audience =
      server.token == nil
      ? " to others, without your locations, routes and saved articles"
      : ". Only the second address shows your locations and saved articles, so keep it to yourself"
    Terminal.say("Serving \(invocation.databaseURL.path)\(audience). Ctrl-C ends it.")
    if !hasMap { Terminal.tell(Notice("There is no map, since Leaflet was not found.", remedy: .supplyLeaflet)) }
    if invocation.options[.opensBrowser] { Browser.open(server.ownerURL ?? server.url) }
  }
}

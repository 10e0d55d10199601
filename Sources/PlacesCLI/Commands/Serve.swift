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
        placesdb serve --fetch --tiles streets.mbtiles
      """,
    options: [
      Option("open", .none, "Open the map in your browser"),
      Option("port", .wholeNumber, "The port (default: 8080; 0 takes a free one)"),
      Option("host", .text(placeholder: "ADDRESS"), "The address to listen on (default: 127.0.0.1)"),
      Option("public", .none, "Take no token, change nothing and answer to any host name, as on any other address"),
      Option(
        "cors", .optionalText(placeholder: "ORIGINS", implied: "*"),
        "Let pages of these origins read answers, as https://example.org; with no list, those of any", mayRepeat: true),
      Option(
        "tiles", .path(placeholder: "FILE|URL"), "Streets: a raster MBTiles file, or an address with {z}, {x} and {y}"),
      Option("attribution", .text(placeholder: "TEXT"), "The credit to show for those tiles (default: the file's own)"),
      Option("cache", .text(placeholder: "MB"), "The most memory for articles (default: 250, which holds a million)"),
      Option("fetch", .none, "Give the map a button that fetches its view from Wikipedia"),
    ] + IngestArguments.wikiOptions + [.database]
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
    if invocation.options.has("open") { Browser.open(server.ownerURL ?? server.url) }
  }
}

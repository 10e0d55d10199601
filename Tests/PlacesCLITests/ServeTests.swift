import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct ServeTests {
  private static let box = "bbox=4.75,52.3,4.9,52.4"

  var shell: Shell

  init() throws { shell = try Shell() }

  private func tokenFile() throws -> URL? {
    let paths = try FileManager.default.subpathsOfDirectory(atPath: shell.homeFolder.folder.path)
    return paths.first { $0.hasSuffix("/placesdb/token") }.map { shell.homeFolder[$0] }
  }

  @Test func answersAreTheCommandsOwnBytes() throws {
    shell.wiki.change { $0.pages[0].title = "Tårn" }
    try shell.run("ingest --extracts --thumbnails")
    try shell.run("saved add Tårn")
    try shell.scratch.write(WorkflowTests.hike, to: "hike.gpx")
    let server = try RunningServer(in: shell)
    let reports = [
      "near Home --sights --limit 5": "near?place=Home&sights=1&limit=5", "near": "near?",
      "near 52.35 4.83 --sort distance --offset 3": "near?lat=52.35&lon=4.83&sort=distance&offset=3",
      "near Tårn --saved --radius 1mi": "near?place=T%C3%A5rn&saved=1&radius=1mi",
      "view 4.75,52.3,4.9,52.4 --pins --kind museum,worship": "view?\(Self.box)&pins=1&kind=museum&kind=worship",
      "search station --near Home": "search?q=station&near=Home", "show tarn": "show?title=tarn",
      "show Tårn": "show?wiki=en&page_id=1",
      "along --via Home --via 52.4,4.9 --every 2km": "along?via=Home&via=52.4,4.9&every=2km",
    ]
    for (command, target) in reports {
      #expect(try server.client.get("/v1/" + target).text == shell.run(command + " --format json").output, "\(command)")
    }
    for format in ["table", "json", "geojson", "gpx", "kml", "csv", "html"] {
      let posted = try server.client.send(
        "POST", "/v1/along?radius=2km&format=" + format, headers: ["Content-Type": "application/x-www-form-urlencoded"],
        body: WorkflowTests.hike)
      #expect(try posted.text == shell.run("along - --radius 2km --format " + format, input: WorkflowTests.hike).output)
    }
    for command in ["info", "locations", "saved"] {
      #expect(try server.client.get("/v1/" + command).text == shell.run(command + " --format json").output)
      #expect(try server.client.get("/v1/\(command)?format=table").text == shell.run(command).output)
    }
  }

  @Test(arguments: [SIGINT, SIGTERM]) func aSignalLetsRequestsFinishAndEndsItCleanly(signal: Int32) throws {
    try shell.run("ingest --sample")
    let server = try RunningServer(in: shell)
    let route = Array(WorkflowTests.hike.utf8)
    let idle = try server.client.connect()
    let upload = try server.client.begin(
      "POST", "/v1/along", headers: ["Content-Length": String(route.count), "Expect": "100-continue"])
    #expect(try HTTPClient.Reply(readFrom: upload).status == 100)

    server.process.send(signal)
    #expect(eventually { (try? server.client.connect()) == nil })
    try upload.write(route)
    #expect(try HTTPClient.Reply(readFrom: upload).status == 200 && idle.waitUntilClosed())
    let outcome = try server.waitForEnd()
    #expect(outcome.status == 0 && outcome.output == "\(server.url)\n\(server.ownerURL)\n")
    #expect(server.url.wholeMatch(of: /http:\/\/127\.0\.0\.1:\d+\//) != nil)
  }

  @Test func theTokenIsInAPrivateFileAndOutlivesARestartButIsNeverLogged() throws {
    try shell.run("locations add 52.35 4.83 --name Hideout")
    let first = try RunningServer(in: shell)
    let file = try #require(try tokenFile())
    let token = try String(contentsOf: file, encoding: .utf8).trimmingCharacters(in: .newlines)
    #expect(try FileManager.default.attributesOfItem(atPath: file.path)[.posixPermissions] as? Int == 0o600)
    #expect(try first.ownerURL == first.url + "#token=" + token && first.end(by: SIGTERM).status == 0)

    let second = try RunningServer(in: shell)
    #expect(try HTTPClient(url: second.url).get("/v1/locations").status == 403)
    #expect(try HTTPClient(url: second.url, token: token).get("/v1/locations").text.contains("Hideout"))
    try FileManager.default.removeItem(at: shell.scratch["places.db"])
    #expect(try second.client.get("/healthz").status == 503)
    let log = try second.end(by: SIGTERM).errors
    #expect(log.contains("503 GET /healthz missingDatabase") && !log.contains(token))
  }

  @Test mutating func withNowhereToKeepItTheTokenLastsOneRun() throws {
    try shell.run("ingest --sample")
    shell.environment["HOME"] = try shell.scratch.write("", to: "no-folder").path
    let server = try RunningServer(in: shell)
    #expect(try server.client.get("/v1/saved").status == 200)
    #expect(try server.end(by: SIGTERM).errors.contains("only for this run"))
  }

  @Test func aPublicServerHasNoToken() throws {
    try shell.run("ingest --sample")
    let process = try shell.start("serve --port 0 --public")
    let url = try process.firstLine()
    process.send(SIGTERM)
    #expect(try process.wait().output == url + "\n")
    #expect(try tokenFile() == nil)
  }

  /// Without `-S` the hard limit is lowered too, so the server cannot raise it.
  @Test(arguments: ["-n", "-Sn"]) func idleClientsCannotUseUpALowLimitOnOpenFiles(option: String) throws {
    try shell.run("ingest --sample")
    let script = "ulimit \(option) 128 && exec \"$0\" serve --port 0"
    let server = try RunningServer(
      ChildProcess(["bash", "-c", script, shell.executable], environment: shell.environment))
    let idle = try (0..<130).map { _ in try server.client.connect() }
    let newcomer = try server.client.begin("GET", "/healthz")
    // The idle clients would be dropped after 30 seconds in any case.
    newcomer.limitWaiting(toSeconds: 25)
    try withExtendedLifetime(idle) { try #expect(HTTPClient.Reply(readFrom: newcomer).status == 200) }
  }

  @Test func whatKeepsItFromStartingIsSaid() throws {
    #expect(try shell.run("serve --port 0", status: 1).errors.contains("placesdb ingest"))
    let taken = try Socket.listening()
    let busy = try shell.run("serve --fetch --port \(taken.port)", status: 1).errors
    #expect(busy.contains("port \(taken.port)") && busy.contains("in use") && busy.contains("--port"))
    let causes = [
      "--port 70000": "65535", "--fetch --public": "changes nothing", "--cors example.org": "origins such as",
      "--tiles @absent.mbtiles": "--tiles", "--attribution A": "goes with --tiles", "--rate 5": "goes with --fetch",
    ]
    for (options, cause) in causes {
      #expect(try shell.run("serve --port 0 " + options, status: 2).errors.contains(cause))
    }
    #expect(try FileManager.default.contentsOfDirectory(atPath: shell.scratch.folder.path) == [])
  }

  @Test mutating func openHandsTheAddressToTheBrowser() throws {
    try shell.run("ingest --sample")
    let opener = try shell.scratch.write("#!/bin/sh\nprintf %s \"$1\" > \"$0.opened\"", to: "browser")
    chmod(opener.path, 0o700)
    shell.environment["BROWSER"] = opener.path
    let server = try RunningServer("--open --cors", in: shell)
    #expect(
      eventually { (try? String(contentsOf: shell.scratch["browser.opened"], encoding: .utf8)) == server.ownerURL })
    #expect(try server.client.get("/v1/info").headers["access-control-allow-origin"] == "*")
  }

  @Test func itAnswersThroughAnIngestAndPicksUpAReplacedFile() throws {
    try shell.run("ingest --sample --db @other.db")
    try shell.run("locations add 52.35 4.83")
    let server = try RunningServer(in: shell)
    let revision = try server.json("/map/status").revision
    let ingest = try shell.start("ingest --extracts --thumbnails")
    while ingest.isRunning() { #expect(try server.client.get("/v1/view?" + Self.box).status == 200) }
    #expect(try ingest.wait().status == 0 && server.json("/v1/view?" + Self.box).coverage.string == "full")
    #expect(try eventually { try server.json("/map/status").revision != revision })

    try replaceFile(at: shell.scratch["places.db"], with: shell.scratch["other.db"])
    #expect(try eventually { try server.json("/v1/view?" + Self.box).articles[0].sample == .flag(true) })
    #expect(try server.client.send("PUT", "/map/saved?title=Rijksmuseum").status == 200)
    #expect(try shell.run("saved").output.contains("Rijksmuseum"))
  }

  @Test func aViewIsEstimatedAndThenFetchedIntoANewFile() throws {
    let server = try RunningServer("--fetch", in: shell)
    let truth = shell.wiki.truth.top(.max, in: try BoundingBox(west: 4.75, south: 52.3, east: 4.9, north: 52.4)).count
    let estimate = try server.client.send("POST", "/map/estimate?" + Self.box).json
    #expect((truth / 2...truth * 2).contains(estimate.articles.int ?? 0) && shell.wiki.calls.count == 1)
    #expect(try server.json("/v1/info").articles.int == 0)
    #expect(try server.client.send("POST", "/map/fetch?bbox=0,40,20,60").json.error.code.string == "limitExceeded")

    try server.client.send("POST", "/map/fetch?extras=3&" + Self.box)
    #expect(try eventually { try server.json("/map/status").fetch.stage.string == "done" })
    let screen = try server.json("/map/screen?limit=1000&" + Self.box)
    #expect(screen.coverage.string == "full" && screen.articles.elements.count == truth)
    #expect(screen.articles.elements.count { $0.has_picture == .flag(true) } == 3)
    #expect(
      try server.client.get("/v1/picture?page_id=\(screen.articles[0].page_id.int ?? 0)").body
        == Array(FakeWiki.picture))
  }

  @Test func aFetchCanBeCancelledAndAFailedOneSaysWhy() throws {
    let server = try RunningServer("--fetch", in: shell)
    shell.wiki.change { $0.fault = { _ in .init("", status: 429, headers: ["Retry-After": "200"]) } }
    try server.client.send("POST", "/map/fetch?" + Self.box)
    #expect(eventually { !shell.wiki.calls.isEmpty })
    #expect(try server.client.send("POST", "/map/fetch?" + Self.box).status == 409)
    #expect(try server.client.send("DELETE", "/map/fetch").json.stage.string == "cancelled")

    shell.wiki.change { $0.fault = { _ in .init("", status: 404) } }
    let other = try RunningServer("--fetch", in: shell)
    try other.client.send("POST", "/map/fetch?" + Self.box)
    #expect(try eventually { try other.json("/map/status").fetch.stage.string == "failed" })
    #expect(try other.json("/map/status").fetch.message.string?.contains("404") == true)
  }

  @Test func anotherPlacesdbIngestsFromItButNeverPastItsCoverage() throws {
    try shell.run("ingest")
    let server = try RunningServer(in: shell)
    let source = "--api \(server.url)w/api.php --db @copy.db"
    try shell.run("ingest 52.35 4.83 --radius 8km \(source)")
    let question = "near 52.35 4.83 --radius 8km"
    #expect(try shell.answer(question + " --db @copy.db") == shell.answer(question))
    #expect(try shell.run("ingest 52.35 4.83 --radius 30km \(source)", status: 3).errors.contains("has not fetched"))
    #expect(try shell.answer("near 52.35 4.83 --radius 30km --db @copy.db").coverage == "partial")
  }
}

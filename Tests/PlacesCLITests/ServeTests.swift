import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct ServeTests {
  private static let box = "bbox=4.75,52.3,4.9,52.4"

  var shell: Shell

  init() throws { shell = try Shell() }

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

  @Test(arguments: [SIGINT, SIGTERM]) func aSignalEndsItCleanlyWhateverItsClientsDo(signal: Int32) throws {
    try shell.run("ingest --sample")
    let server = try RunningServer(in: shell)
    let lock = try Connection(path: shell.scratch["places.db"].path, creating: false)
    try lock.execute("BEGIN EXCLUSIVE")
    let clients = [try server.client.connect(), try server.client.begin("GET", "/v1/info")]
    let outcome = try server.end(by: signal)
    #expect(outcome.status == 0 && outcome.output == server.url + "\n" && server.url.hasPrefix("http://127.0.0.1:"))
    #expect(clients.allSatisfy { $0.waitUntilClosed() })
    try lock.execute("ROLLBACK")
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
    #expect(eventually { (try? String(contentsOf: shell.scratch["browser.opened"], encoding: .utf8)) == server.url })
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
    #expect(try server.client.change("PUT", "/map/saved?title=Rijksmuseum").status == 200)
    #expect(try shell.run("saved").output.contains("Rijksmuseum"))
  }

  @Test func aViewIsEstimatedAndThenFetchedIntoANewFile() throws {
    let server = try RunningServer("--fetch", in: shell)
    let truth = shell.wiki.truth.top(.max, in: try BoundingBox(west: 4.75, south: 52.3, east: 4.9, north: 52.4)).count
    let estimate = try server.client.change("POST", "/map/estimate?" + Self.box).json
    #expect((truth / 2...truth * 2).contains(estimate.articles.int ?? 0) && shell.wiki.calls.count == 1)
    #expect(try server.json("/v1/info").articles.int == 0)
    #expect(try server.client.change("POST", "/map/fetch?bbox=0,40,20,60").json.error.code.string == "limitExceeded")

    try server.client.change("POST", "/map/fetch?extras=3&" + Self.box)
    #expect(try eventually { try server.json("/map/status").fetch.stage.string == "done" })
    let screen = try server.json("/map/screen?limit=1000&" + Self.box)
    #expect(screen.coverage.string == "full" && screen.articles.elements.count == truth)
    #expect(screen.articles.elements.count { $0.has_picture == .flag(true) } == 3)
    #expect(
      try server.client.get("/map/picture?page_id=\(screen.articles[0].page_id.int ?? 0)").body
        == Array(FakeWiki.picture))
  }

  @Test func aFetchCanBeCancelledAndAFailedOneSaysWhy() throws {
    let server = try RunningServer("--fetch", in: shell)
    shell.wiki.change { $0.fault = { _ in .init("", status: 429, headers: ["Retry-After": "200"]) } }
    try server.client.change("POST", "/map/fetch?" + Self.box)
    #expect(eventually { !shell.wiki.calls.isEmpty })
    #expect(try server.client.change("POST", "/map/fetch?" + Self.box).status == 409)
    #expect(try server.client.change("DELETE", "/map/fetch").json.stage.string == "cancelled")

    shell.wiki.change { $0.fault = { _ in .init("", status: 404) } }
    let other = try RunningServer("--fetch", in: shell)
    try other.client.change("POST", "/map/fetch?" + Self.box)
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

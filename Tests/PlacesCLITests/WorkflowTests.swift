import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct WorkflowTests {
  static let hike =
    "<gpx><rte><rtept lat='52.33' lon='4.75'/><rtept lat='52.35' lon='4.83'/><rtept lat='52.34' lon='4.9'/></rte></gpx>"

  @Test func ingestThenNear() throws {
    let shell = try Shell(articleCount: 1200)
    let ingest = try shell.run("ingest")
    #expect(
      ingest.output.isEmpty && ingest.errors.contains("Fetched 1,200 articles") && !ingest.errors.contains("\u{1b}"))
    let truth = shell.wiki.truth
    let answer = try shell.answer("near 52.35 4.83 --radius 10km")
    #expect(answer.ids == truth.top(50, within: 10_000, of: Shell.home).map(\.pageID) && answer.coverage == "full")
    #expect(try shell.answer("near").origin?.name == "Home")
    #expect(
      try shell.answer("near home --sort distance --limit 7").ids == truth.nearest(7, to: Shell.home).map(\.pageID))
    #expect(try Set(shell.answer("near home --sort title").ids) == Set(answer.ids))
    #expect(
      try shell.answers("near --feed -", input: "lat,lon\n52.35,4.83\n1,1\n").map(\.coverage) == ["full", "none"])
    let schools = truth.filtered { $0.type == "edu" && $0.dim ?? 0 <= 1000 }.records.map(\.pageID)
    #expect(try shell.answer("view 4,52,6,53 --type edu --max-dim 1km --match school --limit all").ids == schools)
    #expect(try shell.answer("view 4,52,6,53 --pins --zoom 5").articles.map(\.count) == [99])
    #expect(try shell.answer("search zwolle").ids == [7])
    #expect(try shell.run("info --check --format json").output.contains("\"articles\": 1200"))

    shell.wiki.change { $0.calls = [] }
    try shell.run("ingest")
    #expect(shell.wiki.calls.map(\.url.path) == ["/feed"])
  }

  @Test(arguments: ["near 52.35 4.83 --radius 15km", "view 5,52,5.1,52.1", "along @hike.gpx --radius 9km"])
  func printedCommandFillsTheGap(query: String) throws {
    let shell = try Shell()
    try shell.scratch.write(Self.hike, to: "hike.gpx")
    try shell.run("ingest 52.35 4.83 --radius 1km")
    let advice = try #require(shell.run(query).errors.split(separator: "\n").last)
    #expect(try shell.script(String(advice)).status == 0)
    #expect(try shell.answer(query).coverage == "full" && shell.run(query).errors.isEmpty)
  }

  @Test func unreachableFeedFallsBackAndFailingLocationExits3() throws {
    let shell = try Shell()
    shell.wiki.change {
      $0.fault = {
        $0.url.path == "/feed" || $0.parameters["gscoord"]?.hasPrefix("19") == true ? .init("", status: 404) : nil
      }
    }
    let errors = try shell.run("ingest", status: 3).errors
    #expect(errors.contains("four built-in locations") && errors.contains("Not done: Mumbai"))
    #expect(try shell.answers("near").map(\.coverage) == ["full", "none", "full", "full"])
  }

  @Test func controlCStopsAndTheSameCommandGoesOn() throws {
    let shell = try Shell(articleCount: 700)
    let asked = DispatchSemaphore(value: 0)
    shell.wiki.change { state in
      state.fault = { call in
        guard call.number == 3 else { return nil }
        asked.signal()
        return .init("", status: 429, headers: ["Retry-After": "500"])
      }
    }
    let ingest = try shell.start("ingest 52.35 4.83")
    asked.wait()
    ingest.send(SIGINT)
    #expect(try ingest.wait().status == 3)
    try shell.run("ingest 52.35 4.83")
    #expect(try shell.answer("near --limit all").ids == shell.wiki.truth.records.map(\.pageID))
  }

  @Test func planetInOneCommandThatSurvivesControlC() throws {
    var shell = try Shell()
    let mirror = try FakeMirror()
    shell.environment["PLACESDB_DUMPS"] = mirror.address
    try mirror.publish(Synthetic.articles(400), date: "20260101")
    let asked = DispatchSemaphore(value: 0)
    mirror.change { behaviour in
      behaviour.fault = { url in
        guard url.path.hasSuffix("-page.sql.gz") else { return nil }
        asked.signal()
        return .init("", status: 503, headers: ["Retry-After": "500"])
      }
    }
    let first = try shell.start("import --download --lang en")
    asked.wait()
    #expect(try shell.run("import --download", status: 1).errors.contains("another download"))
    first.send(SIGINT)
    #expect(try first.wait().status == 3 && !FileManager.default.fileExists(atPath: shell.scratch["places.db"].path))

    mirror.change { $0 = FakeMirror.Behaviour() }
    #expect(try shell.run("import --download").errors.contains("fetching the last"))
    #expect(try shell.answer("near 0 0 --radius 20100km --limit all").articles.count == 400)
    #expect(try shell.run("import --download --mirror \(mirror.address)/").errors.contains("is up to date"))
    #expect(try FileManager.default.contentsOfDirectory(atPath: shell.scratch.folder.path) == ["places.db"])
    for line in ["--download --mirror dumps", "--dump @ --links", "--download @table.csv"] {
      try shell.run("import " + line, status: 2)
    }
  }

  @Test func ownLists() throws {
    let shell = try Shell()
    let title = shell.wiki.truth.records[3].title
    try shell.run("locations add geo:52.35,4.83 --name Here")
    try shell.run("locations add 52.35 4.83", status: 1)
    try shell.run("ingest \(title) --extracts --top 5")
    #expect(try shell.run("show \(title)").output.contains("\(title) is invented."))
    try shell.run("saved add \(title)")
    #expect(try shell.answer("near here --saved").articles.map(\.title) == [title])
    try shell.run("locations remove \(title)")
    #expect(
      try shell.answers("near --feed -", input: shell.run("locations --format json").output).map(\.origin?.name) == [
        "Here"
      ])
    shell.wiki.change { $0.pages.removeAll { $0.title == title } }
    try shell.run("ingest --refresh")
    #expect(try shell.run("saved").output.contains("vanished"))
  }

  @Test func twoLanguagesAndAPack() throws {
    let shell = try Shell()
    let danish = try Shell(articleCount: 20)
    danish.wiki.change { $0.server = "//da.wikipedia.org" }
    try shell.run("ingest --lang en,da --api \(shell.server.api),\(danish.server.api)")
    let answer = try shell.answer("near home --limit all --lang da,en")
    #expect(answer.articles.count == 60 && answer.articles.count { $0.wiki == "da" } == 20 && answer.coverage == "full")
    #expect(try shell.run("ingest --refresh").errors.contains("Fetched 80 articles"))
    try shell.run("extract home --radius 11km --output @pack.db")
    #expect(try shell.answer("near 52.35 4.83 --limit all --lang da,en --db @pack.db").articles == answer.articles)
  }

  @Test func routesAndBoxesAreListedAndRemoved() throws {
    let shell = try Shell()
    try shell.scratch.write(Self.hike, to: "hike.gpx")
    #expect(try shell.run("ingest @hike.gpx", status: 2).errors.contains("--along"))
    for (option, name) in [("--along @hike.gpx", "hike.gpx"), ("--bbox 4.8,52.3,4.9,52.4", "4.8,52.3,4.9,52.4")] {
      try shell.run("ingest " + option)
      #expect(try shell.run("locations").output.contains(name))
      try shell.run("locations remove " + name)
    }
    #expect(try shell.run("ingest").errors.contains("1 of 1 area"))
  }
}

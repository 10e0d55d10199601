import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// The map, as a user drives it.
@Suite(.enabled(if: Browser.isAvailable), .serialized)
struct PageTests {
  private static let title = "<img src=x onerror=alert(1)> Zuiderkerk & \"Co\""
  private static let rows = "#list .row-title"

  let shell: Shell

  init() throws {
    shell = try Shell(articleCount: 300)
    shell.wiki.change {
      $0.pages[0].title = Self.title
      $0.pages[0].coordinate = Shell.home
      $0.pages[0].links = 1_000_000
    }
  }

  private func hash(in browser: Browser) throws -> String { try browser.evaluate("location.hash").string ?? "" }

  /// Whether the list comes to be what the command gives for the view that the page last asked about.
  private func listFollowsView(in browser: Browser, options: String = "") throws -> Bool {
    try eventually {
      let asked = try browser.evaluate(
        "new URL(performance.getEntriesByType('resource').findLast((one) => /screen/.test(one.name))?.name ?? location)"
          + ".searchParams.get('bbox')")
      guard let box = asked.string else { return false }
      let sights = try browser.texts("#sights[aria-pressed=true]").isEmpty ? "" : "--sights "
      let titles = try shell.answer("view \(box) \(sights + options)").articles.map(\.title)
      return try !titles.isEmpty && browser.texts(Self.rows) == titles
    }
  }

  @Test(arguments: [390, 1280]) func panSearchOpenSaveAndReload(width: Int) throws {
    try shell.run("ingest --extracts --thumbnails --top 20")
    let server = try RunningServer(in: shell)
    let browser = try Browser(width: width)
    try browser.open(server.ownerURL + "&map=13/52.35/4.83&sights=0")
    #expect(try listFollowsView(in: browser))
    #expect(try browser.comesTrue("all('.pin img').some((one) => one.naturalWidth > 0) && all('.label').length > 3"))
    let overlapCount = """
      all('.label, .pin.is-full').map((one) => one.getBoundingClientRect()).flatMap((a, index, boxes) => boxes.slice(0, index)
        .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length
      """
    #expect(try browser.evaluate(overlapCount).int == 0)
    #expect(try browser.evaluate("document.documentElement.scrollWidth").int == width)

    let first = try browser.texts(Self.rows)
    try browser.drag(from: SIMD2(width - 90, 420), to: SIMD2(width - 330, 300))
    #expect(try eventually { try browser.texts(Self.rows) != first } && listFollowsView(in: browser))
    #expect(try hash(in: browser) != "#map=13/52.35/4.83&sights=0")
    try browser.command("/back")
    #expect(try eventually { try browser.texts(Self.rows) == first })

    try browser.type("zuiderkrek", into: "#search-text")
    #expect(try eventually { try browser.texts("#matches .row-title") == [Self.title] })
    try browser.click("#matches li")
    #expect(try eventually { try browser.texts("#card-title") == [Self.title] })
    #expect(
      try browser.comesTrue(
        "all('#card figure img')[0]?.naturalWidth && all('#card .extract, #card figcaption').length > 1"))
    try browser.click("#save")
    #expect(
      try eventually { try browser.texts("#save") == ["Saved"] } && shell.run("saved").output.contains("Zuiderkerk"))

    let address = try hash(in: browser)
    try browser.command("/refresh")
    #expect(
      try eventually { try browser.texts("#card-title, #save") == [Self.title, "Saved"] }
        && hash(in: browser) == address)
    try browser.click("#saved")
    #expect(try eventually { try browser.texts(Self.rows) == [Self.title] })
    try browser.click(".pin.is-full")
    #expect(try eventually { try browser.texts("#card-title") == [Self.title] })
    #expect(try browser.faults(allowing: server.url) == [])
  }

  @Test func thePageKeepsTheTokenOutOfSightAndOverARestart() throws {
    try shell.run("ingest")
    let first = try RunningServer(in: shell)
    let browser = try Browser()
    let view = "#map=13/52.35/4.83"
    func load(_ address: String) throws {
      try browser.open("about:blank")
      try browser.open(address)
      #expect(try browser.comesTrue("all('#list .row').length"))
    }
    try load(first.url + view)
    #expect(try browser.texts("#saved") == [])

    // As when it is pasted into the same tab, which loads no page by itself.
    try browser.open(first.ownerURL + "&" + view.dropFirst())
    #expect(eventually { (try? browser.texts("#saved")) == ["Saved"] })
    let history = try browser.command("/goog/cdp/execute", ["cmd": "Page.getNavigationHistory", "params": [:]])
    let addresses = history.entries.strings("url")
    #expect(addresses.last == first.url + view && !addresses.contains { $0.contains("token") })

    _ = try first.end(by: SIGTERM)
    let second = try RunningServer(port: first.client.port, in: shell)
    for address in [second.url + view, second.url + "#token=wrong", second.url] {
      try load(address)
      #expect(try browser.texts("#saved") == ["Saved"], "\(address)")
    }
  }

  @Test func aPageOfAnAllowedOriginShowsAStoredPictureAndAnotherDoesNot() throws {
    try shell.run("ingest --thumbnails --top 1")
    let sites = try (0..<2).map { _ in
      try LoopbackServer { _, _, client in
        try client.reply(.init("<!DOCTYPE html><body>", headers: ["Content-Type": "text/html"]))
      }
    }
    let server = try RunningServer("--cors " + sites[0].address, in: shell)
    let browser = try Browser()
    let widths = try sites.map { site in
      try browser.open(site.address + "/")
      _ = try browser.evaluate("document.body.innerHTML = '<img src=\"\(server.url)v1/picture?page_id=1\">'")
      #expect(try browser.comesTrue("document.images[0].complete"))
      return try browser.evaluate("document.images[0].naturalWidth").int ?? 0
    }
    #expect(widths[0] > 0 && widths[1] == 0)
  }

  @Test func ownPlacesOfOneTitleHaveTheirOwnPinsCardsAndSavedEntries() throws {
    let table = "title,lat,lon,description\nCafé @ Home,52.35,4.82,West\nCafé @ Home,52.35,4.84,East\n"
    try shell.run("import -", input: table)
    let server = try RunningServer(in: shell)
    let browser = try Browser()
    try browser.open(server.ownerURL + "&map=14/52.35/4.83")
    #expect(try browser.comesTrue("all('.pin').length === 2"))
    try browser.click("#list [data-key$='4.84']")
    #expect(try browser.comesTrue("/East/.test(card.textContent)"))
    try browser.click("#save")
    #expect(try eventually { try browser.texts("#save") == ["Saved"] })
    #expect(try server.json("/v1/saved").articles.strings("description") == ["East"])
    // An address without a position means the first of them.
    try browser.open(server.url + "#map=14/52.35/4.83&article=" + "en/Café @ Home".percentEncoded())
    #expect(try browser.comesTrue("/West/.test(card.textContent)") && browser.texts("#save") == ["Save"])
  }

  @Test func theKeyboardAloneWillDoAndEveryControlHasAName() throws {
    try shell.run("ingest")
    let server = try RunningServer(in: shell)
    let browser = try Browser()
    try browser.open(server.url)
    #expect(try listFollowsView(in: browser))
    let tree = try browser.command("/goog/cdp/execute", ["cmd": "Accessibility.getFullAXTree", "params": [:]]).nodes
      .elements
    let controls = tree.filter { ["button", "combobox", "link", "checkbox"].contains($0.role.value.string) }
    #expect(controls.count > 50 && controls.allSatisfy { $0.name.value.string?.isEmpty == false })

    try browser.press(Browser.tab + "52.36, 4.8" + Browser.enter)
    #expect(try browser.comesTrue("location.hash.includes('spot=52.36,4.8') && all('.spot').length"))
    let address = try hash(in: browser)
    try browser.press(Browser.rightArrow)
    #expect(try eventually { try hash(in: browser) != address } && listFollowsView(in: browser))

    let row = try browser.evaluate("(all('#list button')[1].focus(), document.activeElement.dataset.key)")
    try browser.press(Browser.enter)
    #expect(
      try browser.comesTrue(
        "document.activeElement.id === 'card-title' && /from the marked spot/.test(card.textContent)"))
    try shell.run("ingest --extracts")
    #expect(try browser.comesTrue("all('#card .extract').length && document.activeElement.id === 'card-title'"))
    try browser.press(Browser.escape)
    #expect(try eventually { try browser.evaluate("document.activeElement.dataset.key") == row })
    try browser.click("#clear-spot")
    #expect(try browser.comesTrue("!location.hash.includes('spot') && !all('.spot').length"))
    #expect(try browser.faults(allowing: server.url) == [])
  }

  @Test func filtersLanguagesAndNearMe() throws {
    try shell.run("ingest")
    try shell.run("import - --lang da", input: "title,lat,lon\nTårnet,52.351,4.831\n")
    let server = try RunningServer(in: shell)
    let browser = try Browser()
    try browser.open(server.url)
    try browser.click("#sights")
    #expect(try listFollowsView(in: browser) && hash(in: browser).contains("sights=1"))
    try browser.click("#kinds summary")
    try browser.click("#kinds [value=transport]")
    #expect(try listFollowsView(in: browser, options: "--kind transport"))
    try browser.press(Browser.escape)
    try browser.click("#everything")
    try browser.click("#language [value=da]")
    #expect(
      try browser.comesTrue("all('#list .row-title').map((one) => one.lang + one.textContent).join() === 'daTårnet'"))

    try browser.stand(at: Coordinate(52.35, 4.831))
    try browser.click("#locate")
    #expect(
      try browser.comesTrue(
        "location.hash.includes('map=17/52.35') && all('#list .row')[0]?.textContent.includes('110 m N')"))
    #expect(try browser.faults(allowing: server.url) == [])
  }

  @Test(arguments: [390, 1280]) func listsAreEditedOnTheMap(width: Int) throws {
    try shell.run("import -", input: "title,lat,lon,links\nTower,52.35,4.83,9\nBridge,52.351,4.831,5\n")
    try shell.run("saved add Tower Bridge --list Trip")
    let server = try RunningServer(in: shell)
    let browser = try Browser(width: width)
    func lists(_ entries: String...) throws -> Bool {
      try eventually {
        try server.json("/v1/saved").articles.elements.map {
          [$0.list, $0.title, $0.note].compactMap(\.string).joined(separator: "|")
        } == entries
      }
    }
    try browser.open(server.ownerURL + "&map=14/52.35/4.83&saved=1&list=Trip")
    try browser.click("#edit-lists")
    try browser.type("<b>Early</b>", into: "#entries .note")
    try browser.click("[aria-label='Move Bridge up']")
    #expect(try lists("Trip|Bridge", "Trip|Tower|<b>Early</b>"))
    try browser.type("Hotel" + Browser.enter, into: "#place-name")
    try browser.type("Holiday", into: "#list-name")
    try browser.click("#rename-list")
    #expect(try eventually { try browser.texts("#entries .row-title") == ["Bridge", "Tower", "Hotel"] })
    try browser.click("[aria-label='Remove Bridge']")
    #expect(try lists("Holiday|Tower|<b>Early</b>", "Holiday|Hotel"))
    try browser.click("#close-editor")
    #expect(
      try eventually { try browser.texts(Self.rows) == ["Tower", "Hotel"] }
        && hash(in: browser).contains("list=Holiday"))

    try browser.click("#list [data-key^='en/Hotel']")
    try browser.click("#memberships [aria-label='On Saved']")
    #expect(try browser.comesTrue("all('#memberships .note').length === 2 && !/Wikipedia/.test(card.textContent)"))
    try browser.type("Room 4" + Browser.tab, into: "#memberships .note")
    #expect(try lists("Saved|Hotel|Room 4", "Holiday|Tower|<b>Early</b>", "Holiday|Hotel"))
    #expect(try browser.faults(allowing: server.url) == [])
  }

  @Test func aCountryFiltersAndWhatIsHereReorders() throws {
    let table = """
      title,lat,lon,links
      Aachen Cathedral,50.775,6.084,900
      Vaals Chapel,50.77,5.98,5
      Maastricht Museum,50.85,5.7,500
      """
    try shell.run("import -", input: table)
    let server = try RunningServer(in: shell)
    let browser = try Browser()
    func lists(_ titles: String...) throws -> Bool { try eventually { try browser.texts(Self.rows) == titles } }
    try browser.open(server.url + "#map=9/50.77/5.98")
    #expect(try lists("Aachen Cathedral", "Maastricht Museum", "Vaals Chapel"))
    try browser.click("#here")
    #expect(try lists("Vaals Chapel", "Aachen Cathedral", "Maastricht Museum"))
    try browser.click("#country [value=NL]")
    #expect(try lists("Vaals Chapel", "Maastricht Museum"))
    try browser.command("/refresh")
    try browser.click("#here[aria-pressed=true]")
    #expect(try lists("Maastricht Museum", "Vaals Chapel"))
    try browser.click("#list .row")
    #expect(try eventually { try browser.texts("#whereabouts") == ["Limburg, Netherlands"] })
  }

  @Test func aFilterByKindNamesWhatItLeftOut() throws {
    try shell.run("import -", input: "title,lat,lon\nAaby,52.351,4.831\nBee Museum,52.352,4.832\n")
    let server = try RunningServer(in: shell)
    let browser = try Browser()
    try browser.open(server.url)
    try browser.click("#sights")
    #expect(try browser.comesTrue("all('#passed-over:not([hidden]) button')[0]?.textContent === 'Aaby'"))
    try browser.click("#passed-over button")
    #expect(try browser.comesTrue("all('#card-title')[0]?.textContent === 'Aaby'"))
    #expect(try browser.faults(allowing: server.url) == [])
  }

  @Test func aDroppedRouteIsListedExportedAndKeptOverAReload() throws {
    try shell.run("ingest")
    let server = try RunningServer(in: shell)
    let browser = try Browser()
    try browser.open(server.ownerURL + "&sights=0")
    #expect(try listFollowsView(in: browser))
    let file = try shell.scratch.write(WorkflowTests.hike, to: "hike.gpx")
    for event in ["dragEnter", "dragOver", "drop"] {
      let data: [String: Any] = ["items": [], "files": [file.path], "dragOperationsMask": 1]
      try browser.devTools("Input.dispatchDragEvent", ["type": event, "x": 800, "y": 400, "data": data])
    }
    let stretch = Int((try Route(contentsOf: file).length.meters / 20).rounded(.up))
    let question = "along @hike.gpx --every \(stretch)m --limit 5"
    let titles = try shell.answer(question).articles.map(\.title)
    #expect(try titles.count > 10 && eventually { try browser.texts(Self.rows) == titles })
    try browser.command("/refresh")
    #expect(try eventually { try browser.texts(Self.rows) == titles } && browser.comesTrue("all('.route-line').length"))

    let other = try shell.scratch.write(
      #"{"type": "LineString", "coordinates": [[179, -17], [-179, -17]]}"#, to: "far.json")
    try browser.type(other.path, into: "#route-file")
    #expect(try browser.comesTrue("/far.json/.test(all('#route-name')[0]?.textContent) && all('#empty').length"))
    try browser.command("/back")
    #expect(try eventually { try browser.texts(Self.rows) == titles })

    let exported = try Data(contentsOf: browser.export(as: "hike.csv"))
    let expected = Data(try ("\u{feff}" + shell.run(question + " --format csv").output).utf8)
    #expect(exported == expected)
    #expect(try browser.faults(allowing: server.url) == [])
  }

  @Test func anEmptyMapIsShadedUntilItsViewIsFetched() throws {
    let server = try RunningServer("--fetch", in: shell)
    let browser = try Browser()
    try browser.open(server.ownerURL + "&map=13/52.35/4.83")
    let middleIsShaded = """
      all('canvas').some((tile) => { const box = tile.getBoundingClientRect();
        return tile.width > 1 && box.left <= 800 && 800 < box.right && box.top <= 400 && 400 < box.bottom
          && tile.getContext('2d').getImageData(0, 0, 256, 256).data.every((value, index) => index % 4 < 3 || value > 0); })
      """
    #expect(try browser.comesTrue(middleIsShaded + " && /may have some/.test(all('#empty')[0]?.textContent)"))
    try browser.click("#fetch")
    #expect(try browser.comesTrue("/About [\\d,]+ articles/.test(all('#estimate-text')[0]?.textContent)"))
    #expect(try server.json("/v1/info").articles.int == 0)
    try browser.click("#start-fetch")
    #expect(
      try browser.comesTrue("/Fetched/.test(toast.textContent) && all('.pin').length > 20 && !all('#coverage').length"))
    #expect(try browser.comesTrue("!" + middleIsShaded) && listFollowsView(in: browser))
    #expect(try browser.evaluate("document.activeElement.id").string == "map")
    #expect(try browser.faults(allowing: server.url) == [])
  }

  @Test func itWorksBehindAProxysPrefixAndAsksATileServerOnlyWhenTold() throws {
    try shell.run("ingest")
    let server = try RunningServer(
      "--tiles \(shell.server.address)/{z}/{x}/{y}.png --attribution <b>Surveyors", in: shell)
    let proxy = try LoopbackServer { [upstream = server.client] url, _, client in
      let parts = url.absoluteString.split(separator: "/travel/places", maxSplits: 1)
      let reply = try upstream.get(parts.count == 2 ? String(parts[1]) : "/outside-the-prefix")
      try client.reply(.init(status: reply.status, headers: reply.headers, body: Data(reply.body)))
    }
    let browser = try Browser()
    try browser.open(proxy.address + "/travel/places/#map=9/52.35/4.83&sights=0")
    try browser.click("#list button")
    #expect(try eventually { try browser.texts("#card-title") == [Self.title] })
    #expect(try browser.comesTrue("all('.streets img').some((one) => one.naturalWidth > 0)"))
    #expect(try browser.texts("#attribution").joined().hasPrefix("Base map: Natural Earth · <b>Surveyors"))
    #expect(try browser.faults(allowing: proxy.address + "/travel/places/", shell.server.address) == [])
  }
}

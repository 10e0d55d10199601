import Foundation
import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// A site on a phone, with its host and without.
@Suite(.enabled(if: Browser.isAvailable), .serialized)
struct SiteTests {
  private static let command = "site 52.35 4.83 --radius 9km --own --tiles @streets.mbtiles --output @site "
  private static let close = "#map=17/52.35/4.83"

  let shell: Shell
  let host: StaticHost
  let browser: Browser

  init() throws {
    shell = try Town.shell()
    host = try StaticHost(serving: shell.scratch["site"])
    browser = try Browser(width: 390)
  }

  private func load(_ fragment: String = "") throws {
    try browser.open("about:blank")
    try browser.open(host.url + fragment)
    #expect(try browser.comesTrue("all('#list .row, #card-title').length"))
  }

  private func comes(toSay text: String) throws -> Bool {
    try browser.comesTrue("all('#offline-text')[0]?.textContent.includes('\(text)')")
  }

  @Test func onceOpenedEverythingWorksWithoutTheHost() throws {
    try shell.run("saved add Salem --list Trip --note Far")
    try shell.run("saved add 52.349 4.831 --name Hotel --list Trip")
    try shell.run(Self.command + "--list Trip --title Town --route @walk.gpx")
    try load()
    #expect(try comes(toSay: "Ready to use offline"))
    let faults = try browser.faults(allowing: host.url)
    #expect(faults == [])
    let fitness = try browser.command("/goog/cdp/execute", ["cmd": "Page.getInstallabilityErrors", "params": [:]])
    #expect(fitness.installabilityErrors == .array([]))
    host.setDown(true)
    try browser.command("/refresh")

    // The route, with which it opens.
    #expect(try browser.comesTrue("all('.route-arrow').length > 1 && all('.route-line').length"))
    #expect(try browser.texts(".route-mark") == ["Start", "End", "Coffee & cake"])
    #expect(try browser.comesTrue("/on the way/.test(all('#results-title')[0].textContent)"))
    let gpx = try String(contentsOf: browser.export(as: "walk.gpx"), encoding: .utf8)
    #expect(["<ele>1.5</ele>", "<ele>3.5</ele><name>Coffee &#38; cake", "Tower in the town"].allSatisfy(gpx.contains))

    // Streets, pins, the list and its filters.
    try load(Self.close)
    #expect(try browser.streetsCome(toShow: "sea", at: Coordinate(52.3505, 4.8279)))
    #expect(
      try browser.streetNamesCome(toInclude: "Long Street") && browser.texts("#attribution a") == ["OpenStreetMap"])
    #expect(try browser.comesTrue("all('#sights[aria-pressed=true]').length && all('.pin img')[0]?.naturalWidth"))
    try browser.click("#everything")
    try load("#map=12/52.35/4.83")
    #expect(try browser.texts("#everything[aria-pressed=true]") == ["All"] && browser.texts(Browser.rows).count == 50)
    try browser.click("#kinds summary")
    try browser.click("#kinds [value=transport]")
    #expect(try eventually { try browser.texts(Browser.rows).allSatisfy { $0.contains("station") } })

    // Search, and a card with its text, picture, credits and other language.
    try load(Self.close)
    try browser.type("salem" + Browser.enter, into: "#search-text")
    #expect(try eventually { try browser.texts("#card-title") == ["Salem, Townside"] })
    try browser.type("towre" + Browser.enter, into: "#search-text")
    #expect(try eventually { try browser.texts("#card-title") == [Town.tower] })
    #expect(try browser.comesTrue("all('#card figure img')[0]?.naturalWidth && /CC BY-SA/.test(card.textContent)"))
    let top = ".getBoundingClientRect().top"
    #expect(try browser.comesTrue("all('.extract')[0]\(top) < all('#card figure')[0]\(top)"))

    // Saving with a note, and the whole list.
    try browser.click("#save")
    try browser.type("=Climb it" + Browser.tab, into: "#memberships .note")
    try browser.click("#languages button")
    #expect(try eventually { try browser.texts("#card-title, #save") == ["Tårnet", "Saved"] })
    try load(Self.close)
    try browser.click("#saved")
    #expect(
      try browser.rowsCome(toBe: [Town.tower, "Salem", "Hotel"]) && browser.texts(".row-note") == ["=Climb it", "Far"])
    for format in ["gpx", "csv", "geojson"] {
      try shell.run("saved add \(browser.export(as: "Saved." + format).path) --list \(format)")
      let entries = try shell.run("saved --list \(format) --format json").json.articles
      #expect(entries.strings("title") == [Town.tower, "Salem", "Hotel"] && entries.strings("note").last == "Far")
    }

    // The position.
    try browser.stand(at: Coordinate(52.349, 4.83))
    try browser.click("#here")
    #expect(try browser.comesTrue("/110 m N 2 min walk$/.test(all('#list .row')[0]?.textContent)"))
    #expect(try browser.faults(allowing: host.url).filter { !$0.contains("fetching the script") } == [])
  }

  @Test func anInterruptedUpdateLeavesTheOldSiteWholeAndNotesOutliveIt() throws {
    try shell.run("saved add Salem --list Trip --note Old")
    try shell.run("saved add 52.349 4.831 --name Hotel --list Trip")
    try shell.run(Self.command + "--list Trip --title First")
    try load(Self.close + "&article=en:1")
    #expect(try comes(toSay: "Ready"))
    try browser.click("#save")
    try browser.type("Mine" + Browser.tab, into: "#memberships .note")

    shell.wiki.change { $0.pages.removeFirst() }
    try shell.run("ingest --refresh")
    try shell.run("remove-wiki da")
    try shell.run("saved add Salem --list Trip --note New")
    try shell.run("saved remove Hotel")
    try shell.run(Self.command + "--list Trip --title Second")
    // As a host that has been sent only some of the files, and answers for the rest with its front page.
    let worker = try String(contentsOf: shell.scratch["site/offline.js"], encoding: .utf8)
    host.setFault { $0.hasSuffix(".json") && !worker.contains($0) ? HTTPResponse("<html>") : nil }
    try load(Self.close)
    #expect(try browser.comesTrue("offline.dataset.update === 'failed'"))
    host.setDown(true)
    try load(Self.close + "&article=en:1")
    #expect(try browser.comesTrue("document.title.endsWith('First') && all('.extract').length"))
    #expect(try browser.streetNamesCome(toInclude: "Long Street"))

    host.setDown(false)
    host.setFault { _ in nil }
    _ = host.takePaths()
    try load(Self.close + "&saved=1")
    #expect(try comes(toSay: "newer version"))
    #expect(!host.takePaths().contains { $0.hasSuffix(".bin") || $0.contains("scripts/") })
    host.setDown(true)
    try browser.click("#update")
    #expect(eventually { (try? browser.evaluate("document.title"))?.string == "Second" })
    #expect(try browser.rowsCome(toBe: [Town.tower, "Salem"]) && browser.texts(".row-note") == ["Mine", "New"])
    #expect(try browser.run("return (await caches.keys()).length").int == 1)
  }

  @Test func theTabOfAFirstVisitTakesAnUpdateWithTheListsNewOrder() throws {
    try shell.run("saved add Salem Tårnet --list Trip")
    try shell.run(Self.command + "--list Trip --title First")
    try load("#saved=1")
    #expect(try comes(toSay: "Ready") && browser.rowsCome(toBe: ["Salem", Town.tower]))
    try shell.run("saved add 52.349 4.831 --name Hotel --list Trip")
    for title in ["Tårnet", "Hotel"] { try shell.run("saved move \(title) --to 1") }
    try shell.run(Self.command + "--list Trip --title Second")
    _ = try browser.evaluate("dispatchEvent(new Event('online'))")
    try browser.click("#update")
    #expect(eventually { (try? browser.evaluate("document.title"))?.string == "Second" })
    #expect(try browser.rowsCome(toBe: ["Hotel", Town.tower, "Salem"]))
  }

  @Test func aFirstVisitThatFailsSaysSoAndGoesOnLater() throws {
    try shell.run(Self.command)
    host.setFault { $0.hasSuffix(".txt") ? HTTPResponse("Busy", status: 503) : nil }
    try load()
    #expect(try comes(toSay: "not stored yet"))
    host.setFault { _ in nil }
    _ = try browser.evaluate("dispatchEvent(new Event('online'))")
    #expect(try comes(toSay: "Ready"))
  }

  @Test func theMapExportsItsViewAsASite() throws {
    try shell.run("saved add Salem --list Secret --note Secret")
    try shell.run("import -", input: "title,lat,lon,links,description\nSecret,52.3502,4.83,9000000,Village\n")
    let server = try RunningServer("--tiles @streets.mbtiles", in: shell)
    try browser.open(server.ownerURL + "&" + Self.close.dropFirst())
    #expect(try browser.comesTrue("all('#list .row').length"))
    try browser.click("#export summary")
    try browser.click("[data-format=zip]")
    let download = "'\(browser.scratch.folder.path)'/*.zip"
    #expect(try eventually { try shell.script("python3 -m zipfile -e \(download) site").status == 0 })
    #expect(try shell.script("grep -rl Secret site").output == "")
    try load(Self.close)
    let middle = try browser.run("return (await module('settings.js')).settings.site")
    #expect(Coordinate(middle.lat.double ?? 0, middle.lon.double ?? 0).meters(to: Shell.home) > 50)
    #expect(try comes(toSay: "Ready") && browser.texts(Browser.rows).first == Town.tower)
    #expect(try browser.streetNamesCome(toInclude: "Long Street"))
  }

  @Test func bothSourcesAnswerAlike() throws {
    try shell.run("saved add Salem Tårnet --list Trip")
    try shell.run("saved add 52.349 4.831 --name Hotel --list Trip")
    try shell.run(Self.command.replacing("9km", with: "12km") + "--list Trip")
    let server = try RunningServer("--tiles @streets.mbtiles", in: shell)
    let questions = SourceQuestions(about: shell.wiki.truth.records, count: rounds(60, soak: 1000))
    let answers = try [server.ownerURL, host.url].map { address in
      try browser.open(address)
      #expect(try browser.comesTrue("all('#list .row').length"))
      return try browser.run(SourceQuestions.statements, input: questions.all).elements
    }
    #expect(
      answers[0].count == questions.all.count && answers[0].count { $0.count.int ?? 0 > 0 } > answers[0].count / 2)
    for (question, (served, stored)) in zip(questions.all, zip(answers[0], answers[1])) {
      #expect(served.text.string == stored.text.string, "\(question)")
      for (one, other) in zip(served.metersAlong.elements, stored.metersAlong.elements) {
        #expect(try abs(#require(one.double) - #require(other.double)) < 0.5, "\(question)")
      }
    }
  }
}

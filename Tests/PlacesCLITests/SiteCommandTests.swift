import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// What `placesdb site` writes, and what it leaves out.
struct SiteCommandTests {
  private static let command = "site 52.35 4.83 --radius 5km --output @site "

  private func holds(_ text: String, in shell: Shell) throws -> Bool {
    try shell.script("grep -rqF '\(text)' site").status == 0
  }

  @Test func aSiteHasOnlyWhatIsNamedOfTheUsers() throws {
    let shell = try Town.shell()
    try shell.run("locations add 52.351234 4.831234 --name Grandma")
    try shell.run("import -", input: "title,lat,lon\nMy dentist,52.352,4.83\n")
    try shell.run("saved add 52.349 4.831 --name Hotel --list Trip --note Doorcode")
    try shell.run("saved add Salem --list Birthday --note Surprise")
    try shell.run("ingest --along @walk.gpx")
    let always = ["Grandma", "52.351234", "dentist", "Birthday", "Surprise", shell.scratch.folder.path]
    let named = ["Hotel", "Doorcode", "Coffee"]
    let command = "site Grandma --radius 5km --output @site"
    #expect(try shell.run(command + " --list Trip --route @walk.gpx").errors.contains("your list Trip"))
    #expect(try (always + named).filter { try holds($0, in: shell) } == named)
    try shell.run(command)
    #expect(try (always + named).filter { try holds($0, in: shell) } == [] && holds("Townside", in: shell))
  }

  @Test func textThatOnlyASavedArticleHasGoesWithItsList() throws {
    let shell = try Shell()
    try shell.run("ingest")
    let title = shell.wiki.truth.records[0].title
    try shell.run("saved add \(title) --list Trip")
    try shell.run("ingest --saved")
    for (options, hasText) in [("", false), ("--list Trip", true)] {
      try shell.run("site --output @site " + options)
      #expect(try holds(#""extract": ""#, in: shell) == hasText && holds(#""has_picture": true"#, in: shell) == hasText)
    }
  }

  @Test func whatASiteLacksIsSaidWithTheCommandThatFetchesIt() throws {
    let shell = try Shell()
    try shell.run("ingest 52.35 4.83 --radius 4km")
    let errors = try shell.run(Self.command).errors
    #expect(errors.contains("\n  placesdb ingest 52.35 4.83 --radius 5km\n") && errors.contains("no streets"))
    #expect(try !shell.run(Self.command + "--radius 3km").errors.contains("To fetch it"))
    #expect(try shell.run("site 1 2 --output @sea", status: 1).errors.hasSuffix("placesdb ingest 1 2 --radius 12km\n"))
  }

  @Test func theCommandThatFetchesWhatASiteLacksIsForItsOwnWiki() throws {
    let shell = try Shell()
    shell.wiki.change { $0.server = "//da.wikipedia.org" }
    try shell.run("ingest 52.35 4.83 --radius 4km --lang da")
    #expect(try shell.run(Self.command).errors.contains("\n  placesdb ingest 52.35 4.83 --radius 5km --lang da\n"))
  }

  @Test func writingAgainKeepsOtherFilesAndNoOtherPageIsReplaced() throws {
    let shell = try Town.shell(articleCount: 30)
    try shell.run(Self.command + "--tiles @streets.mbtiles")
    try shell.output(ofScript: "echo example > site/CNAME; cp -r site first")
    try shell.run(Self.command + "--tiles @streets.mbtiles")
    #expect(try shell.script("diff -r site first").status == 0)
    try shell.run(Self.command)
    #expect(try shell.output(ofScript: "cat site/CNAME; find site -name '*.bin'") == "example\n")
    try shell.scratch.write("<h1>My blog</h1>", to: "site/index.html")
    #expect(try shell.run(Self.command, status: 1).errors.contains("not of a site") && holds("My blog", in: shell))
  }

  @Test(arguments: [
    ("--tiles https://tiles.invalid/{z}/{x}/{y}.png", "not the web address of a PMTiles"),
    ("--tiles @walk.gpx", "neither a PMTiles"), ("--list Nope", "Nope"), ("--kind castle", "no article"),
  ])
  func whatCannotBeWrittenIsRefusedBeforeAnythingIs(options: String, cause: String) throws {
    let shell = try Town.shell(articleCount: 30)
    #expect(try shell.run(Self.command + options, status: 1).errors.contains(cause))
    #expect(!FileManager.default.fileExists(atPath: shell.scratch["site"].path))
  }

  @Test func tooManyArticlesAreRefusedUnlessOnlyTheBestAreAskedFor() throws {
    let shell = try Shell()
    try shell.run("import -", input: Synthetic.articles(20_001, around: Shell.home, within: 4000).table)
    #expect(try shell.run(Self.command, status: 1).errors.contains("at most 20,000 articles"))
    #expect(try shell.run(Self.command + "--top 100").errors.contains("100 articles"))
  }
}

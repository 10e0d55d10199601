import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct UsageTests {
  var shell: Shell

  init() throws { shell = try Shell() }

  @Test func everyCommandHasHelpAndIsInTheManual() throws {
    let manual = try String(contentsOf: projectFolder.appending(path: "docs/commands.md"), encoding: .utf8)
    let names = try shell.run("--help").output.matches(of: /\n  ([a-z-]+)  +[A-Z]/).map(\.1)
    #expect(names.count == 22)
    for name in names {
      let help = try shell.run("\(name) --help").output
      #expect(help.contains("Usage: placesdb \(name)") && manual.contains("`\(name)"))
      for flag in help.matches(of: /\n  (--[a-z-]+)/).map(\.1) { #expect(manual.contains(flag), "\(name) \(flag)") }
    }
    #expect(try shell.run("--version").output.wholeMatch(of: /placesdb \d+\.\d+\.\d+\n/) != nil)
  }

  @Test(arguments: [
    ("near 1 2 -r 3km", "did you mean --radius?"), ("naer", "did you mean near?"),
    ("near 1 2 --raduis 5km", "did you mean --radius?"),
    ("near 1 2 --radius 10", "metres or kilometres"),
    ("near 1 2 --format jsno", "did you mean json?"), ("near 1 2 --limit", "needs a value"),
    ("near 1 2 --limit=0", "above zero"),
    ("near 151.2153 -33.8568", "swapped"), ("near nan 0", "finite"), ("near 52.35", "only one of two"),
    ("view 1,2,3", "W,S,E,N"),
    ("ingest 1 2 --bbox 1,2,3,4", "cannot be used together"), ("ingest --lang ../x", "not a wiki's name"),
    ("ingest --api file:///absent", "not an API's address"), ("ingest --rate nan", "rate"),
    ("near 1 2 --output @a.xyz", "--format"), ("view 1,2,3,4 --zoom 3", "--zoom: "),
    ("near 1 2 --offset -1", "--offset: "), ("near 1 2 -o a.kml", "did you mean --output?"),
    ("near Rome -n 5", "did you mean --limit?"), ("guide Rome", "did you mean site?"), ("along Rome Milan", "--via"),
    ("extract --output @a.gpx", "a pack is a database"), ("site --output @a.zip", "not a zip"),
    ("saved move Rome --to all", "above zero"),
  ])
  func wrongUsageSaysWhyAndMakesNothing(line: String, cause: String) throws {
    let outcome = try shell.run(line, status: 2)
    #expect(outcome.errors.contains(cause) && outcome.output.isEmpty)
    #expect(try FileManager.default.contentsOfDirectory(atPath: shell.scratch.folder.path) == [])
  }

  @Test(arguments: [
    ("near", "--feed before"), ("ingest", "--feed before"), ("extract --output @a.db", "--along before"),
  ])
  func aFileIsNotTakenForAPlace(command: String, advice: String) throws {
    try shell.scratch.write("Rome", to: "shops.csv")
    #expect(try shell.run(command + " @shops.csv", status: 2).errors.contains("is a file; put " + advice))
  }

  @Test func removingAssumesOnlyAStoredLocationsRadius() throws {
    try shell.run("ingest 52.35 4.83 --radius 3km")
    let title = try shell.answer("near 52.35 4.83 --radius 3km").articles[0].title
    #expect(try shell.run("remove \(title)", status: 2).errors.contains("`placesdb saved remove`"))
    try shell.run("ingest --bbox 4.6,52.2,5,52.5")
    try shell.run("remove 52.35 4.83")
    let nearest = try shell.run("near 52.35 4.83 --sort distance --format json").json.articles[0].distance_m.double
    #expect(try (3000...6000).contains(#require(nearest)))
  }

  @Test func missingDatabaseSaysHowToMakeOne() throws {
    try shell.run("import -", input: "title,lat,lon\nBad,1,\n", status: 1)
    #expect(try shell.run("near 1 2", status: 1).errors.contains("placesdb ingest"))
  }

  @Test mutating func databaseDefaultsToTheDataFolder() throws {
    shell.environment["PLACESDB"] = nil
    try shell.run("ingest --sample")
    #expect(try shell.run("info").output.contains(shell.homeFolder.folder.path + "/"))
    #expect(try shell.run("near 52.35 4.83 --radius 10km").output.contains("Model-written sample data"))
    #expect(shell.wiki.calls.isEmpty)
  }

  @Test mutating func negativeNumbersAndAGermanLocale() throws {
    shell.environment["LC_ALL"] = "de_DE.UTF-8"
    try shell.run("import -", input: "title;lat;lon\n-up;-33,8568;151,2153\n")
    for place in ["-33.8568 151.2153", "-33.8568,151.2153", "-33.8568, 151.2153", "-up"] {
      #expect(
        try shell.run("near \(place) --radius=1.5 km").output.contains(/Within 1\.5 km of .*-33\.8568, 151\.2153/))
    }
  }

  @Test func closedPipeEndsQuietly() throws {
    try shell.scratch.database(Synthetic.articles(3000))
    let outcome = try shell.script("set -o pipefail; placesdb view -180,-90,180,90 --limit all --format csv | head -1")
    #expect(outcome.status == 0 && outcome.errors.isEmpty && outcome.output.hasPrefix("rank,"))
  }

  @Test(
    arguments: [
      (
        "bash",
        "eval \"$(placesdb completions bash)\"; COMP_WORDS=(placesdb near --ra); COMP_CWORD=2; _placesdb; echo $COMPREPLY"
      ),
      (
        "zsh",
        "compdef() {}; _arguments() { print -l -- $@ }; eval \"$(placesdb completions zsh)\"; words=(placesdb near -); CURRENT=3; _placesdb"
      ),
      ("fish", "placesdb completions fish | source; complete -C 'placesdb near --ra'"),
    ].filter { isInstalled($0.0) })
  func shellCompletesOptions(interpreter: String, script: String) throws {
    #expect(try shell.script(script, in: interpreter).output.hasPrefix("--radius"))
  }
}

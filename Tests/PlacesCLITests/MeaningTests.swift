import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// Kinds, names and routes through places, as a user types them.
struct MeaningTests {
  let shell: Shell

  init() throws {
    shell = try Shell(articleCount: 0)
    let table = """
      title;lat;lon;links;description
      Aaby;52;5;900;City in Aaland
      Aaby Riots;52;5.001;800;1901 riots in Aaby
      Aaby Castle;52.001;5;700;
      Aaby Museum;52.002;5;600;
      Beeton, Aaland;52;5.5;500;Town in Aaland
      Beeton Park;52.001;5.5;400;
      Ceeford, Aaland;52;6;300;Village in Aaland
      Ceeford, Beeland;10;10;290;Village in Beeland
      """
    try shell.run("import -", input: table)
  }

  private func titles(_ line: String) throws -> [String] { try shell.answer(line).articles.map(\.title) }

  @Test func kindsFilterAndAreInEveryFormat() throws {
    #expect(try titles("near Aaby --sights") == ["Aaby Castle", "Aaby Museum"])
    #expect(
      try titles("near Aaby --kind museum,event --kind Settlements --exclude-kind event") == ["Aaby", "Aaby Museum"])
    #expect(try shell.run("near Aaby --kind church", status: 2).errors.contains("that belongs to worship"))
    for format in ["table", "json", "geojson", "csv", "gpx", "kml", "html"] {
      #expect(try shell.run("near Aaby --match riots --format \(format)").output.contains(/\bevent\b/), "\(format)")
    }
  }

  @Test func guessesAreToldAndCandidatesListed() throws {
    #expect(try shell.run("near Beeton").errors.hasPrefix("Taking 'Beeton' as Beeton, Aaland (52, 5.5)."))
    let lines = try shell.run("near Ceeford", status: 1).errors.split(separator: "\n")
    #expect(lines.count == 3 && lines[2] == "  Ceeford, Beeland  settlement  10, 10    Village in Beeland")
    #expect(try shell.run("search aaby musem").errors.contains("Did you mean:\n  Aaby Museum"))
    #expect(try titles("search ceeford --near 11,11") == ["Ceeford, Beeland", "Ceeford, Aaland"])
  }

  @Test func ingestAsksTheWikiBeforeItSettlesForAGuess() throws {
    #expect(try shell.run("ingest Beeton --radius 100m").errors.contains("Taking 'Beeton' as Beeton, Aaland"))
    let pages = [
      ArticleRecord(pageID: 1, title: "Ceeford", coordinate: Coordinate(30, 30)),
      ArticleRecord(pageID: 2, title: "Deeland", coordinate: Coordinate(30.2, 30)),
    ]
    shell.wiki.change { $0.pages = pages }
    #expect(
      try shell.run("ingest Ceeford, Deeland --radius 1m --db @new.db").errors.hasPrefix(
        "Taking 'Ceeford, Deeland' as Ceeford"))
    try shell.run("ingest Ceeford, Egypt --radius 1m --db @egypt.db")
    try shell.run("ingest Ceeford, Libya --radius 1m --db @libya.db", status: 1)
    #expect(try shell.run("ingest Ceeford --radius 100m").errors.hasPrefix("Place: Ceeford (30, 30)"))
  }

  @Test func routeThroughPlaces() throws {
    let via = "--via Aaby --via Beeton --via 52,6"
    #expect(try titles("along \(via) --every 20km --limit 1") == ["Aaby", "Beeton, Aaland", "Ceeford, Aaland"])
    #expect(try shell.run("along --via Aaby", status: 2).errors.contains("two places"))
    try shell.run("ingest \(via)")
    #expect(try shell.answer("along \(via)").coverage == "full")
    #expect(
      try shell.run("along \(via) --radius 2km").errors.contains(
        "ingest --via 52,5 --via 52,5.5 --via 52,6 --radius 2km"))
    #expect(try shell.run("extract \(via) --own --output @pack.db").errors.contains("Wrote 7 articles"))
  }

  @Test(arguments: [
    "Aaby\nCeeford\nNowhere\n\nCeeford, Beeland\n",
    "\u{feff}Name\r\nAaby,\r\nCeeford\r\nNowhere\r\n\"Ceeford, Beeland\"",
  ])
  func feedMayBeAListOfNames(list: String) throws {
    #expect(try shell.answers("near --feed -", input: list).map(\.origin?.name) == ["Aaby", "Ceeford, Beeland"])
    for outcome in [
      try shell.run("near --feed -", input: list),
      try shell.run("ingest --feed - --radius 100m", input: list, status: 3),
    ] {
      #expect(
        outcome.errors.contains(/line \d: skipped a name: .*'Ceeford'.*\n  Ceeford, Aaland/)
          && outcome.errors.contains("'Nowhere'"))
    }
    #expect(try shell.run("locations").output.contains("Ceeford, Beeland"))
  }

  @Test(arguments: ["Aaby,52,5\n", "52.1 5.1\n", "name,address\nAaby,High Street\n", "Aaby;52;5\n"])
  func tableWithoutPositionsIsNoListOfNames(text: String) throws {
    #expect(try shell.run("near --feed -", input: text, status: 1).errors.contains("no header names a latitude"))
  }

  @Test(
    arguments: [
      (
        "bash",
        "eval \"$(placesdb completions bash)\"; ask() { COMP_WORDS=(placesdb \"$@\"); COMP_CWORD=$#; _placesdb; echo \"${COMPREPLY[@]}\"; }; ask near My; ask near --kind park,mu"
      ),
      (
        "fish",
        "placesdb completions fish | source; complete -C 'placesdb near My'; complete -C 'placesdb near --kind park,mu'"
      ),
      (
        "zsh",
        "compdef() {}; compadd() { print -rl -- $names }; _arguments() { print -rl -- $@ }; eval \"$(placesdb completions zsh)\"; _placesdb_locations; words=(placesdb near -); CURRENT=3; _placesdb"
      ),
    ].filter { isInstalled($0.0) })
  func shellCompletesLocationsAndKinds(interpreter: String, script: String) throws {
    try PlacesDatabase(contentsOf: shell.scratch["places.db"], access: .readWrite)
      .addLocation(Location(name: "My $(touch run) home", coordinate: Shell.home))
    let output = try shell.script(script, in: interpreter).output.replacing("\\", with: "")
    #expect(
      output.hasPrefix("My $(touch run) home\n")
        && output.contains(interpreter == "zsh" ? "list museum" : "park,museum"))
    #expect(!FileManager.default.fileExists(atPath: shell.scratch["run"].path))
  }
}

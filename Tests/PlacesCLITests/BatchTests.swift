import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// `near --feed` with many places.
struct BatchTests {
  @Test(arguments: ["json", "csv", "table"]) func lineIsAnsweredBeforeTheNextIsSent(format: String) throws {
    let shell = try Shell()
    try shell.run("ingest --sample")
    let outcome = try shell.script(
      """
      mkfifo questions answers
      placesdb near --feed - --limit 1 --format \(format) <questions >answers &
      exec 3>questions 4<answers
      printf 'name,lat,lon\\r\\n' >&3
      for row in First,52.36,4.88 Second,55.67,12.57; do
        printf '%s\\r\\n' $row >&3
        until [[ $line == *${row%%,*}* ]]; do read -r -t 600 line <&4 || exit 1; done
        echo answered
      done
      exec 3>&- && wait $!
      """)
    #expect(outcome.output == "answered\nanswered\n" && outcome.status == 0)
  }

  @Test func lineOfJSONIsAnsweredBeforeTheNextIsSent() throws {
    let shell = try Shell()
    try shell.run("ingest --sample")
    let outcome = try shell.script(
      """
      mkfifo questions answers
      placesdb near --feed - --limit 1 --format json <questions >answers &
      exec 3>questions 4<answers
      for name in First Second; do
        echo '{"name": "'$name'", "at": {"lat": 52.36, "lon": 4.88}}' >&3
        read -r -t 600 line <&4 && [[ $line == *$name* ]] && echo answered
      done
      exec 3>&- && wait $!
      """)
    #expect(outcome.output == "answered\nanswered\n" && outcome.status == 0)
    #expect(outcome.errors.contains("standard input: read 'at.lat' as the latitude; 'at.lon' as the longitude."))
  }

  @Test func eachLineOfJSONHasTheNoticesOfItsOwnPlace() throws {
    let shell = try Shell()
    let table = "title,lat,lon,links\n\"Salem, Oregon\",45,-123,90000\n\"Salem, Ohio\",41,-81,1\nRome,42,12,1\n"
    try shell.run("import -", input: table)
    let output = try shell.run("near --feed - --format json", input: "Rome\nSalem\nRome\n").output
    let messages = output.split(separator: "\n").map { JSONValue(parsing: String($0)).notices.strings("message") }
    #expect(messages.map(\.count) == [0, 1, 0] && messages.joined().allSatisfy { $0.contains("Salem, Oregon") })
  }

  @Test func faultIsToldWithoutAFurtherLine() throws {
    let shell = try Shell()
    // Each of the two places fills a leaf, so no block has both.
    let rows = (1...42).map { "Sound \($0),1,1\nGone \($0),2,2\n" }
    try shell.run("import -", input: "title,lat,lon\n" + rows.joined())
    try Connection(path: shell.scratch["places.db"].path, creating: false)
      .run("DELETE FROM placesdb_block WHERE instr(data, CAST('Gone' AS BLOB))")
    let outcome = try shell.script(
      """
      mkfifo questions && exec 3<>questions
      printf 'lat,lon\\n1,1\\n2,2\\n' >&3
      timeout 60 placesdb near --feed questions --format csv
      """)
    #expect(outcome.status == 1 && outcome.output.contains("Sound") && outcome.errors.contains("damaged"))
  }

  @Test func warningsBecomeOneSummaryWhoseCommandFillsTheGaps() throws {
    let shell = try Shell()
    try shell.run("ingest 52.35 4.83 --radius 10km")
    let rows =
      ["52.35,4.83", "52.35,4.83", "52.43,4.83"] + (1...4).map { "\($0),0" } + Array(repeating: "x,0", count: 30)
    try shell.scratch.write("lat,lon\n" + rows.joined(separator: "\n"), to: "feed.csv")
    let command = "near --feed @feed.csv --radius 2km --limit 2 --output @out.csv"
    let errors = try shell.run(command).errors.split(separator: "\n")
    let rowCount = try String(contentsOf: shell.scratch["out.csv"], encoding: .utf8).count(where: \.isNewline) - 1
    #expect(errors.count == 14 && errors[10] == "In all, 30 entries were skipped.")
    #expect(errors[11].hasPrefix("Wrote \(rowCount) articles for 7 places"))
    #expect(errors[12].hasPrefix("Coverage is partial for 1 and none for 4 of 7 places"))
    #expect(try shell.script(String(errors[13])).status == 3)
    #expect(try !shell.run(command).errors.contains("Coverage"))
  }

  @Test func commandForStoredLocationsFetchesOnlyThose() throws {
    let shell = try Shell()
    for latitude in [1, 2] { try shell.run("locations add \(latitude) 0") }
    let advice = try #require(shell.run("near --radius 1km --db @places.db").errors.split(separator: "\n").last)
    #expect(try shell.script(String(advice)).status == 0)
    #expect(try shell.answers("near --radius 1km").map(\.coverage) == ["full", "full"])
  }

  @Test func skippedLineIsToldBeforeALaterFault() throws {
    let shell = try Shell()
    try shell.run("ingest --sample")
    let outcome = try shell.script(#"printf 'name,lat,lon\nBad,,1\nGood,1,1\nCaf\xe9,2,2\n' | placesdb near --feed -"#)
    #expect(outcome.status == 1 && outcome.output.contains("Good"))
    #expect(outcome.errors.contains("line 2: skipped 'Bad'") && outcome.errors.contains("line 4: it is not UTF-8"))
  }

  @Test func emptyAnswersFromATableAreOneLine() throws {
    let shell = try Shell()
    try shell.run("import -", input: "title,lat,lon\nAlone,1,1\n")
    let errors = try shell.run("near --feed -", input: "lat,lon\n1,1\n" + String(repeating: "9,9\n", count: 50)).errors
    #expect(errors.count(where: \.isNewline) == 1 && errors.hasPrefix("No articles for 50 of 51 places"))
  }

  @Test func interruptedOutputLeavesNothing() throws {
    let shell = try Shell()
    try shell.run("ingest --sample")
    let outcome = try shell.script(
      """
      mkfifo questions && exec 3<>questions
      placesdb near --feed questions --output out.json &
      printf 'lat,lon\\n1,1\\n' >&3
      until ls -A | grep -q partial; do kill -0 $! && sleep 0.05 || exit 1; done
      sleep 0.2; kill $!; wait $!; ls -A | xargs
      """)
    #expect(outcome.output == "places.db questions\n")
  }

  @Test func offsetGivesTheNextPage() throws {
    let shell = try Shell()
    try shell.run("ingest --sample")
    func rows(_ options: String) throws -> [Substring] {
      Array(
        try shell.run("near 52.35 4.83 --format csv " + options).output.split(whereSeparator: \.isNewline).dropFirst())
    }
    #expect(try rows("--limit 3") + rows("--limit 4 --offset 3") == rows("--limit 7"))
    for line in ["near Artis --type landmark", "search museum"] {
      #expect(try shell.run(line + " --offset 99").errors.isEmpty)
    }
  }
}

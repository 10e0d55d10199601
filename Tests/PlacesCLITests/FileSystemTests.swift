import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct FileSystemTests {
  /// Permissions do not bind root, who therefore runs a copy of the executable as nobody.
  @Test func readOnlyFolderIsQueriedAndNeverWritten() throws {
    let shell = try Shell()
    try shell.run("ingest --sample")
    let outcome = try shell.script(
      """
      cp "$(command -v placesdb)" . && chmod -R a+rX,a-w . && trap 'chmod -R u+w .' EXIT
      [ "$(id -u)" != 0 ] || user='setpriv --reuid=65534 --regid=65534 --clear-groups'
      $user ./placesdb near Rijksmuseum --match gogh && $user ./placesdb info --check && ls -A | xargs
      $user ./placesdb saved add Artis
      """)
    #expect(outcome.output.contains("Van Gogh Museum") && outcome.output.hasSuffix("\nplaces.db placesdb\n"))
    #expect(outcome.status == 1 && outcome.errors.contains("read-only"))
  }

  @Test(arguments: ["import table.tsv", "ingest 52.35 4.83"]) func fileThatCannotGrowLosesNothing(line: String) throws {
    let shell = try Shell(articleCount: 900)
    try shell.run("ingest 52.35 4.83 --radius 100m")
    try shell.scratch.write(Synthetic.articles(3000).table, to: "table.tsv")
    let before = try shell.answer("near --radius 100m")
    let outcome = try shell.script("ulimit -f $(($(wc -c < places.db) / 1024 + 40)); placesdb \(line)")
    #expect(outcome.status == 1 && outcome.errors.contains("cannot"))
    try shell.run("info --check")
    #expect(try shell.answer("near --radius 100m") == before)
  }

  @Test func otherProcessesReadDuringAnIngest() throws {
    let shell = try Shell(articleCount: 1000)
    try shell.run("locations add 52.35 4.83")
    let places = try PlacesDatabase(contentsOf: shell.scratch["places.db"])
    let ingest = try shell.start("ingest")
    let second = try shell.start("ingest")
    for _ in 0..<10 {
      let answer = try shell.answer("near --limit all --radius 5km")
      if answer.coverage == "full" {
        #expect(answer.ids == shell.wiki.truth.top(.max, within: 5000, of: Shell.home).map(\.pageID))
      }
      _ = try places.top(.max, in: .world)
    }
    #expect(try ingest.wait().status == 0 && second.wait().status == 0)
    #expect(try places.top(.max, in: .world).articles.map(\.pageID) == shell.wiki.truth.records.map(\.pageID))
    #expect(try places.check() == [])
  }

  @Test func outputNeverReplacesTheDatabase() throws {
    let shell = try Shell()
    try shell.run("ingest --sample")
    try shell.run("ingest --sample --db @other.db")
    for name in ["places.db", "other.db"] { try shell.run("near --format json --output @" + name, status: 2) }
    try shell.run("info --check")
  }

  @Test func outputKeepsPermissionsAndPipes() throws {
    let shell = try Shell()
    try shell.run("ingest --sample")
    let outcome = try shell.script(
      """
      touch a.csv && chmod 600 a.csv && mkfifo b.csv && exec 3<>b.csv
      for file in a.csv b.csv; do placesdb near Artis --limit 1 --output $file; done
      ls -l ?.csv | cut -c1-5
      """)
    #expect(outcome.output == "-rw--\nprw-r\n" && outcome.errors.contains("Wrote 1 article to b.csv"))
  }
}

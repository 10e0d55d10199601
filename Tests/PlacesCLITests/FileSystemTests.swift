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
    #expect(outcome.status == 1 && outcome.errors.contains("cannot write: a file would pass this process's size limit"))
    try shell.run("info --check")
    #expect(try shell.answer("near --radius 100m") == before)
  }

  @Test(arguments: ["a-w .", "a+w places.db; chmod a-w ."]) func journalThatCannotBeUndoneIsNamed(permissions: String)
    throws
  {
    let shell = try Shell()
    try shell.run("ingest --sample --db @live.db")
    // A copy in the middle of a write is what a kill leaves.
    let writer = try Connection(path: shell.scratch["live.db"].path, creating: false)
    try writer.execute("PRAGMA cache_size = 1; BEGIN; UPDATE article SET description = hex(zeroblob(4000))")
    let outcome = try shell.script(
      """
      cp live.db places.db && cp live.db-journal places.db-journal && cp "$(command -v placesdb)" .
      chmod -R a+rX,a-w . && chmod \(permissions) && trap 'chmod -R u+w .' EXIT
      [ "$(id -u)" != 0 ] || user='setpriv --reuid=65534 --regid=65534 --clear-groups'
      $user ./placesdb near Artis
      """)
    try writer.execute("ROLLBACK")
    #expect(outcome.status == 1 && outcome.errors.contains("an interrupted write left a journal"), "\(outcome.errors)")
    #expect(try shell.run("near Artis").output.contains("Rijksmuseum"))
  }

  @Test func controlCEndsTheWaitForALock() throws {
    let shell = try Shell()
    try shell.run("locations add 52.35 4.83")
    let other = try Connection(path: shell.scratch["places.db"].path, creating: false)
    try other.execute("BEGIN IMMEDIATE")
    let ingest = try shell.start("ingest")
    // Once it has the feed, its next step is to write.
    while shell.wiki.calls.isEmpty { Thread.sleep(forTimeInterval: 0.05) }
    Thread.sleep(forTimeInterval: 0.5)
    ingest.send(SIGINT)
    let outcome = try ingest.wait()
    #expect(outcome.status == 3 && outcome.errors.contains("Stopped"))
    try other.execute("ROLLBACK")
  }

  /// The wiki holds each fifth request, and each one for text, back until another process has asked what the file has so far.
  @Test func otherProcessesReadDuringAnIngest() throws {
    let shell = try Shell(articleCount: 1000)
    try shell.run("locations add 52.35 4.83")
    let places = try PlacesDatabase(contentsOf: shell.scratch["places.db"])
    let answers = Locked<[JSONAnswer]>([])
    shell.wiki.change { state in
      state.fault = { call in
        guard call.number % 5 == 0 || call.modules == ["extracts"] else { return nil }
        let answer = try shell.answer("near --limit all --radius 2km")
        answers.withLock { $0.append(answer) }
        _ = try places.top(.max, in: .world)
        return nil
      }
    }
    defer { shell.wiki.change { $0.fault = { _ in nil } } }
    let ingests = try (0..<2).map { _ in try shell.start("ingest 52.35 4.83 --extracts --top 200 --timeout 30min") }
    #expect(try ingests.map { try $0.wait().status } == [0, 0])

    let right = shell.wiki.truth.top(.max, within: 2000, of: Shell.home).map(\.pageID)
    let seen = answers.withLock { $0 }
    #expect(Set(seen.map(\.coverage)).isSuperset(of: ["none", "full"]))
    for answer in seen {
      #expect(answer.ids == (answer.coverage == "full" ? right : right.filter(answer.ids.contains)))
    }
    #expect(try places.top(.max, in: .world).articles.map(\.pageID) == shell.wiki.truth.records.map(\.pageID))
    #expect(try places.check() == [])
  }

  /// A short table is read before the file is locked, and a long one while it is.
  @Test(arguments: [1, 11_000]) func failedImportRemovesNothingOfAnotherProcess(rowCount: Int) throws {
    let shell = try Shell()
    let outcome = try shell.script(
      """
      mkfifo rows && exec 3<>rows
      placesdb import - <rows 3>&- &
      (echo title,lat,lon; seq -f '%g,1,1' \(rowCount)) >&3
      until [ -s places.db ]; do sleep 0.05; done
      sleep 1; placesdb locations add 1 2 --name Mine 3>&- &
      sleep 1; echo Bad,1, >&3; exec 3>&-; wait
      placesdb locations
      """)
    #expect(outcome.output.contains("Mine") && outcome.errors.contains("the longitude is missing"), "\(outcome.errors)")
  }

  @Test func interruptedPackLeavesNothing() throws {
    let shell = try Shell()
    try shell.scratch.database(Synthetic.articles(20_000))
    let extract = try shell.start("extract --output @pack.db")
    func names() throws -> [String] { try FileManager.default.contentsOfDirectory(atPath: shell.scratch.folder.path) }
    while try names().count == 1, extract.isRunning() { Thread.sleep(forTimeInterval: 0.001) }
    extract.send(SIGINT)
    // On a busy machine it may finish first.
    #expect(try Set(extract.wait().status == 0 ? ["places.db", "pack.db"] : ["places.db"]) == Set(names()))
  }

  @Test func outputNeverReplacesTheDatabase() throws {
    let shell = try Shell()
    try shell.run("ingest --sample")
    try shell.run("ingest --sample --db @other.db")
    try shell.run("ingest --sample --db @newer.db")
    try Connection(path: shell.scratch["newer.db"].path, creating: false).execute("PRAGMA user_version = 99")
    try Connection(path: shell.scratch["foreign.db"].path, creating: true).execute("CREATE TABLE notes (a)")
    let locker = try Connection(path: shell.scratch["other.db"].path, creating: false)
    try locker.execute("BEGIN EXCLUSIVE")
    for name in ["places.db", "other.db", "newer.db", "foreign.db"] {
      try shell.run("near --format json --output @" + name, status: 2)
      #expect(try Connection(path: shell.scratch[name].path, creating: false).holdsDatabase)
    }
    try locker.execute("COMMIT")
    try shell.run("info --check")
  }

  @Test func outputToAnOpenDescriptorAddsToItsFile() throws {
    let shell = try Shell()
    try shell.run("ingest --sample")
    let outcome = try shell.script(
      "echo Earlier > log; placesdb show Artis --format json --output /dev/stdout >> log; cat log")
    #expect(outcome.output.hasPrefix("Earlier\n{\"origin\""))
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

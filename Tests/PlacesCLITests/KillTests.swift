import Foundation
import PlacesDB
import PlacesIngest
import PlacesInput
import PlacesTestSupport
import Testing

/// Kills the real executable at seeded moments. The clock only chooses the moment; nothing is asserted about time.
@Suite(.serialized)
struct KillTests {
  enum Work: CaseIterable { case ingest, refresh, `import`, packing }

  @Test(arguments: Work.allCases) func nothingIsLost(work: Work) throws {
    let shell = try Shell(articleCount: work == .packing ? 300 : 700)
    let line = try prepare(work, in: shell)
    let file = shell.scratch["places.db"]
    func answer() throws -> [String] {
      try PlacesDatabase(contentsOf: file).top(.max, in: .world).articles.map {
        "\($0.pageID ?? 0) \($0.title) \($0.score)"
      }
    }
    let start = try Data(contentsOf: file)
    let before = try answer()
    var duration = try ContinuousClock().measure { try shell.run(line) } / .seconds(1)
    let undisturbed = try answer()

    var random = SeededRandom(seed: 17)
    var kills = 0
    while kills < rounds(3, soak: 50) {
      try start.write(to: file)
      let process = try shell.start(line)
      let delay = duration * random.number()
      Thread.sleep(forTimeInterval: delay)
      process.send(SIGKILL)
      guard try process.wait().status == -SIGKILL else {
        duration = delay
        continue
      }
      kills += 1

      try shell.run("near 52.35 4.83")
      try shell.run("info --check")
      if work == .import { #expect(try [before, undisturbed].contains(answer())) }
      let places = try PlacesDatabase(contentsOf: file)
      let stored = Set(try places.allArticles().map(\.pageID))
      for page in shell.wiki.truth.records where !stored.contains(page.pageID) {
        #expect(try places.coverage(of: .circle(around: page.coordinate, radius: .meters(0))) != .full)
      }
      try shell.run(line)
      #expect(
        try answer() == undisturbed
          && places.coverage(of: .circle(around: Shell.home, radius: .kilometers(12))) == .full)
    }
  }

  /// So many areas that the upgrade writes to the file well before it commits, and is killed there.
  @Test func upgradeIsAllOrNothing() throws {
    let shell = try Shell()
    let file = try shell.scratch.file(
      ofFormat: 1, named: "places.db",
      adding: """
        WITH RECURSIVE number (n) AS (SELECT 10 UNION ALL SELECT n + 1 FROM number WHERE n < 2000)
        INSERT INTO area (kind, radius, digest, route) SELECT 'corridor', 1, n, zeroblob(40000) FROM number
        """)
    let before = try shell.answer("near home")
    let start = try Data(contentsOf: file)
    var isKilledHalfway = false
    while !isKilledHalfway {
      try start.write(to: file)
      let process = try shell.start("saved add Dam")
      let journal = file.path + "-journal"
      while fileSize(journal) < 40_000_000, process.isRunning() { Thread.sleep(forTimeInterval: 0.001) }
      process.send(SIGKILL)
      let status = try process.wait().status
      try #require(status == 0 || status == -SIGKILL)
      isKilledHalfway = fileSize(journal) > 0
    }
    #expect(try shell.answer("near home") == before && Data(contentsOf: file) == start)
    try shell.run("saved add Dam")
    #expect(
      try shell.answer("near home") == before && PlacesDatabase(contentsOf: file).formatVersion() == Schema().version)
    try shell.run("info --check")
  }

  /// Brings the database to where the work starts, and returns its command.
  private func prepare(_ work: Work, in shell: Shell) throws -> String {
    let elsewhere = Synthetic.articles(2500, around: Coordinate(10, 10), within: 1e6, firstID: 10_000)
    switch work {
    case .ingest:
      try shell.run("locations add 52.35 4.83")
      return "ingest"
    case .refresh:
      try shell.run("ingest")
      shell.wiki.change { state in
        state.pages.removeLast(60)
        for index in stride(from: 0, to: state.pages.count, by: 3) { state.pages[index].title += " renamed" }
      }
      return "ingest --refresh"
    case .import:
      try shell.run("ingest")
      try shell.scratch.write(elsewhere.table, to: "table.tsv")
      return "import @table.tsv"
    case .packing:
      // All is fetched, so the only work that is left is to pack the recent changes.
      try shell.run("ingest")
      try shell.scratch.database().store(elsewhere)
      return "ingest"
    }
  }
}

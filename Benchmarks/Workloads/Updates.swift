import Foundation
import PlacesDB
import PlacesTestSupport

// What a small change to a large file costs, and how long it keeps a reader waiting.

extension Suite {
  private struct Change {
    let seconds: Double
    /// The longest that one query took meanwhile.
    let longestQuery: Double
  }

  func measureUpdates() throws {
    announce("small imports")
    try FileManager.default.copyItem(at: main.database.url, to: scratch["updated.db"])
    let database = try scratch.database(named: "updated.db")
    // The first commit also waits for the copy to reach the disk.
    try database.addLocation(Location(coordinate: Synthetic.london))
    var imports: [Change] = []
    var ingests: [Change] = []
    for (round, center) in main.centers(5, seed: 600).enumerated() {
      let firstID = 2_000_000_000 + round * 1000
      let rows = Synthetic.articles(5, around: center, within: 5000, firstID: firstID)
      imports.append(try change(database, by: ["import", scratch.write(rows.table, to: "few.tsv").path]))

      let pages = Synthetic.articles(50, around: center, within: 90, firstID: firstID + 100)
      let server = try LoopbackServer(FakeWiki(pages))
      ingests.append(
        try change(database, by: ["ingest", center.description, "--radius", "100m", "--refresh", "--api", server.api]))
      withExtendedLifetime(server) {}
      guard try (rows + pages).allSatisfy({ try database.article(pageID: $0.pageID ?? 0)?.title == $0.title }) else {
        throw PlacesError(.conflict, "an imported or ingested article is missing")
      }
    }
    let workload = "import of 5 rows, the worst of 5"
    let importWait = imports.map(\.longestQuery).max() ?? 0
    let ingestWait = ingests.map(\.longestQuery).max() ?? 0
    figures += [
      Figure(workload, "the command", imports.map(\.seconds).max() ?? 0, "s").aiming(.atMost(1)),
      Figure(workload, "a reader's longest query", importWait * 1000, "ms").ratio(
        importWait / ingestWait, to: "an ingest's", .atMost(1)),
      Figure(workload, "the same, in an ingest of 50", ingestWait * 1000, "ms"),
    ]
  }

  /// Runs the command while this process asks one query after another.
  private func change(_ database: PlacesDatabase, by arguments: [String]) throws -> Change {
    let start = ContinuousClock.now
    let process = try ChildProcess([ChildProcess.placesdb] + arguments + ["--db", database.url.path])
    var longest = 0.0
    while process.isRunning() {
      longest = max(
        longest,
        try seconds { _ = try database.top(Self.limit, within: Distance(kilometers: 10), of: Synthetic.london) })
    }
    let outcome = try process.wait()
    guard outcome.status == 0 else { throw PlacesError(.conflict, "\(arguments[0]) failed: \(outcome.errors)") }
    return Change(seconds: (ContinuousClock.now - start) / .seconds(1), longestQuery: longest)
  }
}

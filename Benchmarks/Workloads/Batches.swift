import Foundation
import PlacesDB
import PlacesExport
import PlacesTestSupport

// The memory of the command when it has very much to write.

extension Suite {
  private static let batchLimit = 3

  func measureBatches() throws {
    let placeCount = main.articles.count
    let feed = try feed(of: placeCount).path
    let everything = "\(main.articles.count.counting("article")) to"
    let formats = ReportFormat.all().filter { $0.sizeLimit == nil }.map(\.name)
    for format in formats {
      try measureCommand(
        "\(placeCount.counting("place")), \(Self.batchLimit) articles each", format,
        ["near", "--feed", feed, "--limit", String(Self.batchLimit), "--format", format],
        saying: "for \(placeCount.counting("place"))")
    }
    let world = ["view", BoundingBox.world.description, "--limit", "all"]
    for format in formats {
      try measureCommand("the whole world", format, world + ["--format", format], saying: everything)
    }
    for order in ["title", "distance"] {
      try measureCommand(
        "the whole world", "csv, by \(order)", world + ["--format", "csv", "--sort", order], saying: everything)
    }
  }

  private func measureCommand(_ workload: String, _ subject: String, _ arguments: [String], saying count: String) throws
  {
    announce("\(workload): \(subject)")
    let start = ContinuousClock.now
    let process = try ChildProcess(
      [ChildProcess.placesdb] + arguments + ["--output", "/dev/null", "--db", main.database.url.path])
    var peak = 0
    // The system keeps no peak of private memory.
    while process.isRunning() {
      peak = max(peak, (try? process.memoryInUse("RssAnon")) ?? 0)
      Thread.sleep(forTimeInterval: 0.002)
    }
    let outcome = try process.wait()
    guard outcome.status == 0, outcome.errors.contains(count), peak > 0 else {
      throw PlacesError(.conflict, "\(workload) as \(subject) went wrong: \(outcome.errors)")
    }
    figures.append(Figure(workload, "\(subject): private memory", Double(peak) / 1e6, "MB").aiming(.atMost(100)))
    figures.append(Figure(workload, "\(subject): time", (ContinuousClock.now - start) / .seconds(1), "s"))
  }
}

import PlacesDB
import PlacesTestSupport

// What it costs to start, to share one database among threads, and to keep running.

extension Suite {
  func measureProcess() throws {
    let url = main.database.url
    let truth = main.truth
    let centers = main.centers(settings.queryCount / 10 + 1, seed: 300)
    let first = Contender("placesdb", count: centers.count) {
      try PlacesDatabase(contentsOf: url).top(Self.limit, within: .kilometers(10), of: centers[$0])
    } isRight: {
      $1.articles.map(\.article.record) == truth.top(Self.limit, within: 10_000, of: centers[$0])
    }
    figures += try race("opening", [first]).map { Figure("open, first query and close", $0) }

    let near = Contender("placesdb near", count: centers.count) {
      try ChildProcess.output(of: [ChildProcess.placesdb, "near", centers[$0].description, "--db", url.path])
    } isRight: { query, output in
      truth.top(Self.limit, within: 10_000, of: centers[query]).allSatisfy { output.contains($0.title) }
    }
    let version = Contender("placesdb --version", count: centers.count) { _ in
      try ChildProcess.output(of: [ChildProcess.placesdb, "--version"])
    } isRight: {
      $1.hasPrefix("placesdb ")
    }
    let times = try race("the command", [near, version])
    figures += [Figure("the command", times[0], over: times[1], .atMost(1.25)), Figure("the command", times[1])]

    announce("threads and memory")
    for (statistics, bound) in [("off", 1.6), ("on", 1.3)] {
      let rates = try Probe.threads.run(url.path, String(settings.queryCount * 2), statistics)
      figures.append(
        Figure("two threads, 10 km", "memory statistics \(statistics)", rates[1], "/s")
          .ratio(rates[1] / rates[0], to: "one thread", .atLeast(bound)))
    }
    let count = max(settings.queryCount * 500, 10_000)
    for (queries, bytes) in zip([count / 10, count], try Probe.memory.run(url.path, String(count))) {
      figures.append(
        Figure("private memory", "after \(queries.grouped) queries", bytes / 1e6, "MB").aiming(.atMost(32)))
    }
  }
}

import Foundation
import PlacesDB
import PlacesInput
import PlacesParsing
import PlacesService
import PlacesTestSupport

// Whole commands, against the last release's and against pandas with SciPy.

extension Suite {
  private static let nearestAsCSV = ["--sort", "distance", "--limit", "1", "--format", "csv"]
  private static let runCount = 3

  func measureCommands() throws {
    if let release = try lastRelease() {
      let asJSON = ["--radius", "100km", "--format", "json"]
      let count = settings.queryCount
      try compareBatch("top 50 within 100 km as JSON", asJSON, places: count * 10, release)
      try compareBatch("the nearest as CSV", Self.nearestAsCSV, places: count * 150, release)
      try compareBatch("the same as JSON, matching 'station'", asJSON + ["--match", "station"], places: count, release)
      try compareImport(release)
    }
    if let python = settings.python {
      try compareNearestWithPandas(python)
      try compareCountsWithPandas(python)
    }
  }

  private func compareBatch(
    _ name: String, _ options: [String], places: Int, _ release: LastRelease
  ) throws {
    let workload = "\(name), \(places.counting("place"))"
    let own = [ChildProcess.placesdb, "near", "--db", main.database.url.path] + options
    let released = [release.command, "near", "--db", release.file.path] + options
    let sample = ["--feed", try feed(of: min(places, 500)).path]
    let ownOutput = try ChildProcess.output(of: own + sample)
    guard try Self.titles(in: ownOutput) == Self.titles(in: ChildProcess.output(of: released + sample)) else {
      throw PlacesError(.conflict, "\(workload): the articles differ from those of \(LastRelease.name)")
    }
    let batch = ["--feed", try feed(of: places).path, "--output", "/dev/null"]
    try compareRuns(workload, own: own + batch, with: LastRelease.name, released + batch, nil)
  }

  /// The articles of JSON or CSV, in order. Releases differ in what else they say of each.
  private static func titles(in output: String) -> [Substring] {
    output.matches(of: /wikipedia\.org\/wiki\/[^",]+/).map(\.output)
  }

  private func compareImport(_ release: LastRelease) throws {
    let files = [scratch["imported.db"], scratch["imported by the release.db"]]
    try compareRuns(
      "import", own: [ChildProcess.placesdb, "import", table.path, "--db", files[0].path], with: LastRelease.name,
      [release.command, "import", table.path, "--db", files[1].path], nil, making: files)
    guard try files.allSatisfy({ try PlacesDatabase(contentsOf: $0).allArticles().count == main.articles.count }) else {
      throw PlacesError(.conflict, "an import lost articles")
    }
    try compareSize(release)
  }

  private func compareSize(_ release: LastRelease) throws {
    let bytes = Double(fileSize(main.database.url.path))
    let ratio = bytes / Double(fileSize(release.file.path))
    figures.append(Figure("the file", "all of it", bytes / 1e6, "MB").ratio(ratio, to: "that of " + LastRelease.name))
  }

  private func compareNearestWithPandas(_ python: String) throws {
    let count = settings.queryCount * 500
    let points = try feed(of: count).path
    let files = [scratch["own.csv"], scratch["pandas.csv"]]
    let own = [ChildProcess.placesdb, "near", "--db", main.database.url.path, "--feed", points]
    let script = projectFolder.appending(path: "Benchmarks/Rivals/nearest.py").path
    try compareRuns(
      "the nearest as CSV, \(count.counting("place"))", own: own + Self.nearestAsCSV + ["--output", files[0].path],
      with: "pandas and SciPy", [python, script, table.path, points, files[1].path], .atLeast(1), making: files)
    // By distance, since two articles may be equally near.
    let agreement = """
      import pandas, sys
      own, rival = (pandas.read_csv(path, usecols=["distance_m"]).distance_m for path in sys.argv[1:])
      assert len(own) == len(rival) == \(count) and (own - rival).abs().max() < 0.11
      """
    try ChildProcess.output(of: [python, "-c", agreement] + files.map(\.path))
  }

  private func compareCountsWithPandas(_ python: String) throws {
    let count = settings.queryCount * 100
    let points = try feed(of: count).path
    let files = [scratch["own counts.csv"], scratch["pandas counts.csv"]]
    let database = ["--db", main.database.url.path]
    // Making the rival's table is not timed, as importing is not.
    let kinds = scratch["kinds.csv"].path
    let everything = ["view", BoundingBox.world.description, "--limit", "all", "--fields", "lat,lon,kind"]
    try ChildProcess.output(of: [ChildProcess.placesdb] + everything + ["--output", kinds] + database)
    let counting = ["near", "--feed", points, "--count", "--radius", "500m,5km", "--by", "kind"]
    let script = projectFolder.appending(path: "Benchmarks/Rivals/counts.py").path
    try compareRuns(
      "counts by kind at two radii as CSV, \(count.counting("place"))",
      own: [ChildProcess.placesdb] + counting + ["--output", files[0].path] + database, with: "pandas and SciPy",
      [python, "-B", script, kinds, points, files[1].path], .atLeast(1), making: files)
    let agreement = """
      import pandas, sys
      own, rival = map(pandas.read_csv, sys.argv[1:])
      assert len(own) == \(count) and own[rival.columns].equals(rival)
      """
    try ChildProcess.output(of: [python, "-c", agreement] + files.map(\.path))
  }

  /// The median of a few runs of each, in turns. The files are removed before each turn.
  private func compareRuns(
    _ workload: String, own: [String], with name: String, _ rival: [String], _ target: Figure.Target?,
    making files: [URL] = []
  ) throws {
    announce(workload)
    var ownTimes = Times(name: "placesdb", samples: [])
    var rivalTimes = Times(name: name, samples: [])
    for _ in 0..<Self.runCount {
      for file in files { try? FileManager.default.removeItem(at: file) }
      ownTimes.samples.append(try seconds { try ChildProcess.output(of: own) })
      rivalTimes.samples.append(try seconds { try ChildProcess.output(of: rival) })
    }
    let ownMedian = ownTimes.percentile(0.5)
    let rivalMedian = rivalTimes.percentile(0.5)
    figures.append(Figure(workload, ownTimes.name, ownMedian, "s"))
    figures.append(Figure(workload, name, rivalMedian, "s").ratio(rivalMedian / ownMedian, to: ownTimes.name, target))
  }

  /// Places within 2 km of articles, in no order.
  func feed(of count: Int) throws -> URL {
    var random = SeededRandom(seed: 500)
    let rows = main.centers(count, seed: 501).enumerated().map { number, center in
      let place = random.point(near: center, within: 2000)
      return "Place \(number),\(place.latitude.plainText(decimals: 6)),\(place.longitude.plainText(decimals: 6))\n"
    }
    return try scratch.write("name,lat,lon\n" + rows.joined(), to: "feed of \(count).csv")
  }
}

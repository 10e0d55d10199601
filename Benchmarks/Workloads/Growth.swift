import Foundation
import PlacesDB
import PlacesIngest
import PlacesTestSupport

// Whether time grows in step with a route, a feed, the stored routes or the languages.

extension Suite {
  /// Ten times the work, with room for a logarithm and for noise.
  private static let tenfold = Figure.Target.atMost(15)

  func measureGrowth() async throws {
    try await measureLongerRoute()
    try await measureMorePlaces()
    try measureStoredRoutes()
    try measureLanguages()
  }

  /// Every language has the same subjects, so all but one article of each are passed over.
  private func measureLanguages() throws {
    announce("many languages")
    let records = Synthetic.articles(2000).enumerated().map { index, original in
      var record = original
      record.wikidata = index + 1
      return record
    }
    let times = try [5, 50].map { count in
      let database = try scratch.database(named: "\(count) languages.db")
      try database.write { writer in
        let rewrite = ArticleRewrite(writer)
        for number in 0..<count {
          let wiki = try writer.register(.wikimedia(language: "l\(number)"))
          for record in records { try rewrite.add(record, to: wiki) }
        }
        try rewrite.finish { _, _ in .keep }
      }
      return try seconds { for _ in 0..<100 { _ = try database.top(Self.limit, in: .world) } }
    }
    addGrowth("the world's top 50, a hundred times", from: "5 languages", to: "50 languages", times)
  }

  private func measureLongerRoute() async throws {
    announce("ingests along routes")
    var times: [Double] = []
    for kilometers in [300, 3000] {
      let track = Synthetic.track(
        from: Coordinate(0, 0), meters: Double(kilometers) * 1000, pointCount: kilometers * 100)
      let area = Area.corridor(along: try Route(segments: [track]), radius: Distance(kilometers: 1))
      let database = try scratch.database(named: "route of \(kilometers).db")
      times.append(try await secondsToIngest(.area(area), from: FakeWiki([]), into: database))
    }
    addGrowth("ingest along a point every 10 m", from: "300 km", to: "3,000 km", times)
  }

  private func measureMorePlaces() async throws {
    announce("ingests of overlapping places")
    let wiki = FakeWiki(Synthetic.articles(1000, around: Synthetic.london, within: 25_000))
    var times: [String: [Double]] = [:]
    for count in [300, 3000] {
      let places = Synthetic.articles(count, around: Synthetic.london, within: 11_000, firstID: 7)
      let feed = IngestRequest.feed(places.map { Location(coordinate: $0.coordinate) })
      let database = try scratch.database(named: "feed of \(count).db")
      times["ingest", default: []].append(try await secondsToIngest(feed, from: wiki, into: database))
      for command in ["locations", "info", "near"] {
        let arguments = [ChildProcess.placesdb, command, "--db", database.url.path]
        times[command, default: []].append(try seconds { try ChildProcess.output(of: arguments) })
      }
    }
    for command in times.keys.sorted() {
      addGrowth("\(command), places within 11 km", from: "300", to: "3,000", times[command] ?? [])
    }
  }

  /// The routes wind about the queries' centres, so that each has to be asked whether it covers them.
  private func measureStoredRoutes() throws {
    let records = Synthetic.articles(settings.articleCount / 20, around: Synthetic.london, within: 150_000)
    var dump = try DumpWriter(folder: scratch["older dump"])
    dump.date = "20200101"
    try dump.write(records)
    var queries: [Contender] = []
    var imports: [Times] = []
    for count in [4, 5, 40] {
      let name = count.counting("route")
      let routes = try (0..<count).map { index in
        let start = Synthetic.london.moved(by: 100_000, towards: 250 + Double(index))
        let route = try Route(segments: [Synthetic.track(from: start, meters: 200_000, pointCount: 5000)])
        return Area.corridor(along: route, radius: Distance(kilometers: 1))
      }
      let database = try scratch.database(records, named: name + ".db")
      try database.cover(routes)
      let corpus = try Corpus(database)
      queries.append(try corpus.top(name, within: 10_000, of: corpus.centers(settings.queryCount, seed: 700)))
      try FileManager.default.copyItem(at: database.url, to: scratch[name + " and dump.db"])
      let copy = try scratch.database(named: name + " and dump.db")
      imports.append(Times(name: name, samples: [try seconds { try copy.importDump(from: dump.folder) }]))
    }
    let workload = "top 50 among routes of 5,000 points"
    let times = try race(workload, queries)
    figures += [
      Figure(workload, times[0]), Figure(workload, times[1], over: times[0], .atMost(2)),
      Figure(workload, times[2], over: times[0], Self.tenfold),
    ]
    figures += zip(imports, [nil, .atMost(2), Self.tenfold]).map { time, target in
      Figure("dump import among them", time.name, time.mean, "s").ratio(
        time.over(imports[0]), to: imports[0].name, target)
    }
  }

  private func secondsToIngest(_ request: IngestRequest, from wiki: FakeWiki, into database: PlacesDatabase)
    async throws -> Double
  {
    var configuration = Ingester.Configuration(transport: wiki)
    configuration.pacer = Pacer(clock: TestClock())
    let start = ContinuousClock.now
    let summary = try await Ingester(database: database, configuration: configuration).ingest(request)
    guard summary.completeAreaCount == summary.areaCount else { throw PlacesError(.conflict, "an ingest fell short") }
    return (ContinuousClock.now - start) / .seconds(1)
  }

  private func addGrowth(_ workload: String, from small: String, to large: String, _ times: [Double]) {
    figures += [
      Figure(workload, small, times[0], "s"),
      Figure(workload, large, times[1], "s").ratio(times[1] / times[0], to: small, Self.tenfold),
    ]
  }
}

import PlacesDB
import PlacesTestSupport

/// The contenders for the top 50 of one corpus.
private struct Field {
  let corpus: Corpus
  let resident: PlacesDatabase
  let limit: Limit
  let peers: [Peer]
  /// These two have the default cache, and alike processes of their own.
  var own: QuerierProcess?
  var release: QuerierProcess?
}

extension Suite {
  private struct TopTargets {
    let overLimit: Double
    let overBestRival: Double
  }

  private static let wholeWorld = 40_000_000.0
  private static let cityRadius = 25_000.0
  private static let topTargets = [
    TopTargets(overLimit: 2, overBestRival: 4),
    TopTargets(overLimit: 2, overBestRival: 6),
    TopTargets(overLimit: 2, overBestRival: 12),
    TopTargets(overLimit: 2, overBestRival: 10),
  ]

  static func topWorkload(within radius: Double) -> String { "top 50 within \(Distance(validMeters: radius))" }

  func measureTop() throws {
    var field = Field(corpus: main, resident: try main.resident(), limit: try Limit(main), peers: try peers())
    let queriers = try programs().map { try $0.startWarm(on: main) }
    field.own = queriers.first
    field.release = queriers.dropFirst().first
    figures.append(Figure("resident", "the cache", Double(field.resident.cachedByteCount) / 1e6, "MB"))
    // These take microseconds, so a turn needs many to outlast the cold caches that the turn before leaves.
    let count = settings.queryCount * 5
    for (index, radius) in Self.radii.enumerated() {
      let centers = main.centers(count, seed: 10 + index)
      try raceTop(Self.topWorkload(within: radius), field, within: radius, of: centers, Self.topTargets[index])
    }
    try raceTop("top 50 of the world", field, within: Self.wholeWorld, of: main.centers(count, seed: 20))

    var random = SeededRandom(seed: 21)
    let london = (0..<count / 4 + 1).map { _ in random.point(near: Synthetic.london, within: 5000) }
    try raceTop("dense London, 10 km", field, within: 10_000, of: london)
    let ocean = (0..<count).map { _ in random.point(near: Coordinate(-48, -140), within: 800_000) }
    try raceTop("empty ocean, 10 km", field, within: 10_000, of: ocean)
    try measureCity(count: count)

    for peer in field.peers {
      guard let trip = peer.emptyRoundTrip else { continue }
      let samples = try (0..<count).map { _ in try seconds(trip) }
      figures.append(Figure("empty round trip", Times(name: peer.product, samples: samples)))
    }
  }

  /// A file of London alone, which fits the default cache.
  private func measureCity(count: Int) throws {
    let city = try corpus(of: main.truth.top(.max, within: Self.cityRadius, of: Synthetic.london), named: "a city")
    let field = Field(
      corpus: city, resident: try city.resident(cacheBytes: PlacesDatabase.Configuration().cacheBytes),
      limit: try Limit(city), peers: try SQLitePeers(copying: city.database, to: scratch["city peers.db"]).plain())
    for (radius, targets) in zip(Self.radii, Self.topTargets) where radius < Self.cityRadius {
      let workload = "a city of \(city.articles.count.grouped), \(Distance(validMeters: radius))"
      try raceTop(workload, field, within: radius, of: city.centers(count, seed: 22), targets)
    }
  }

  private func raceTop(
    _ workload: String, _ field: Field, within radius: Double, of centers: [Coordinate], _ targets: TopTargets? = nil
  ) throws {
    let queries = TopQueries(within: radius, of: centers, truth: field.corpus.truth)
    let resident = [
      queries.contender("placesdb", asking: field.resident), queries.contender("the limit", field.limit.glance),
    ]
    let queriers = [
      field.own?.contender("placesdb, default cache", for: queries),
      field.release?.contender(LastRelease.name, for: queries),
    ]
    let rivals = try field.peers.compactMap { $0.top?(queries) }.map(limited)
    let times = try race(workload, resident + queriers.compactMap { $0 } + rivals)

    let rowCounts = try centers.map {
      try field.resident.top(Self.limit, within: .meters(radius), of: $0).articles.count
    }
    figures.append(Figure(workload, times[0], over: times[1], targets.map { .atMost($0.overLimit) }))
    figures.append(Figure(workload, times[1]))
    if field.own != nil { figures.append(Figure(workload, times[2], over: times[0])) }
    if field.release != nil {
      figures.append(Figure(workload, times[3], over: times[2], nil))
    }
    for (place, rival) in field.peers.bestPlans(among: times.suffix(rivals.count), beside: times[0]).enumerated() {
      figures.append(
        Figure(workload, rival, over: times[0], place == 0 ? targets.map { .atLeast($0.overBestRival) } : nil))
    }
    figures.append(Figure(workload, "an answer", Double(rowCounts.reduce(0, +)) / Double(centers.count), "rows"))
  }
}

import PlacesDB
import PlacesTestSupport

extension Suite {
  private static let wholeWorld = 40_000_000.0
  private static let speedUps = ["2-D R*Tree": [1.2, 3.5, 25, 500], "PostGIS": [3, 4, 20, 300]]
  private static let overFloor = [2, 1.5, 1.5, 1.75]

  static func topWorkload(within radius: Double) -> String { "top 50 within \(Distance(validMeters: radius))" }

  func measureTop() throws {
    var mean: [Double: Times] = [:]
    for (index, radius) in Self.radii.enumerated() {
      mean[radius] = try raceTop(
        Self.topWorkload(within: radius), within: radius, of: main.centers(settings.queryCount, seed: 10 + index),
        targetIndex: index)
    }
    if let far = mean[1_000_000], let near = mean[10_000] {
      figures.append(Figure("1000 km against 10 km", far).ratio(far.over(near), to: "10 km", .atMost(3)))
    }
    try raceTop("top 50 of the world", within: Self.wholeWorld, of: main.centers(settings.queryCount, seed: 20))

    var random = SeededRandom(seed: 21)
    let london = (0..<settings.queryCount / 4 + 1).map { _ in random.point(near: Synthetic.london, within: 5000) }
    try raceTop("dense London, 10 km", within: 10_000, of: london)
    let ocean = (0..<settings.queryCount).map { _ in random.point(near: Coordinate(-48, -140), within: 800_000) }
    try raceTop("empty ocean, 10 km", within: 10_000, of: ocean)

    for peer in try peers() {
      guard let trip = peer.emptyRoundTrip else { continue }
      let samples = try (0..<settings.queryCount).map { _ in try seconds(trip) }
      figures.append(Figure("empty round trip", Times(name: peer.name, samples: samples)))
    }
  }

  @discardableResult
  private func raceTop(_ workload: String, within radius: Double, of centers: [Coordinate], targetIndex: Int? = nil)
    throws -> Times
  {
    let right = centers.map { main.truth.top(Self.limit, within: radius, of: $0) }
    let rivals = try peers().compactMap { peer in
      peer.top.map { top in
        Contender(peer.name, count: centers.count) {
          try top(Circle(center: centers[$0], radius: radius))
        } isRight: {
          $1.map(\.article.record) == right[$0]
        }
      }
    }
    let floor = main.floor(reading: right, around: centers)
    let times = try race(workload, [main.top(within: radius, of: centers), floor] + rivals.map(limited))
    figures.append(Figure(workload, times[0], over: times[1], targetIndex.map { .atMost(Self.overFloor[$0]) }))
    figures.append(Figure(workload, times[1]))
    for rival in times.dropFirst(2) {
      let target = targetIndex.flatMap { Self.speedUps[rival.name]?[$0] }
      figures.append(Figure(workload, rival, over: times[0], target.map(Figure.Target.atLeast)))
    }
    return times[0]
  }
}

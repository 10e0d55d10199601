import PlacesDB
import PlacesTestSupport

extension Suite {
  /// Redis keeps positions to about half a metre, so a peer is right if its distances are, to within this.
  private static let tolerance = 1.0

  func measureNearest() throws {
    for (index, radius) in Self.radii.enumerated() {
      let workload = "nearest 50 within \(Distance(validMeters: radius))"
      let centers = main.centers(settings.queryCount, seed: 30 + index).filter {
        abs($0.latitude) + radius / Earth.metersPerDegree < Redis.greatestLatitude
      }
      let right = centers.map { main.truth.nearest(Self.limit, to: $0, within: radius) }
      let ours = Contender("placesdb", count: centers.count) { [database = main.database] in
        try database.nearest(Self.limit, to: centers[$0], within: .meters(radius))
      } isRight: {
        $1.articles.map(\.article.record) == right[$0]
      }
      let rivals = try peers().compactMap { peer in
        peer.nearest.map { nearest in
          Contender(peer.name, count: centers.count) {
            try nearest(Circle(center: centers[$0], radius: radius))
          } isRight: { query, hits in
            Self.agree(
              hits.map(\.distance.meters), right[query].map { BruteForce.meters(centers[query], $0.coordinate) },
              edge: radius)
          }
        }
      }
      let times = try race(workload, [ours, main.floor(reading: right, around: centers)] + rivals.map(limited))
      figures += [Figure(workload, times[0], over: times[1]), Figure(workload, times[1])]
      figures += times.dropFirst(2).map { Figure(workload, $0, over: times[0], .atLeast(1)) }
    }
  }

  private static func agree(_ found: [Double], _ right: [Double], edge: Double) -> Bool {
    let padding = Array(repeating: edge, count: limit)
    return zip(found + padding, right + padding).allSatisfy { abs($0 - $1) <= tolerance }
  }
}

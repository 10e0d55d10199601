import PlacesDB
import PlacesTestSupport

extension Suite {
  /// Redis keeps positions to about half a metre, so a peer is right if its distances are, to within this.
  private static let tolerance = 1.0

  func measureNearest() throws {
    let resident = try main.resident()
    for (index, radius) in Self.radii.enumerated() {
      let workload = "nearest 50 within \(Distance(validMeters: radius))"
      let centers = main.centers(settings.queryCount, seed: 30 + index).filter {
        abs($0.latitude) + radius / Earth.metersPerDegree < Redis.maximumLatitude
      }
      let right = centers.map { main.truth.nearest(Self.limit, to: $0, within: radius) }
      let glances = right.map { Glance(at: $0.map(ResultRow.init)) }
      let ours = ["placesdb": resident, "placesdb, default cache": main.database].sorted { $0.key < $1.key }.map {
        name, database in
        Contender(name, count: centers.count) {
          Glance(at: try database.nearest(Self.limit, to: centers[$0], within: .meters(radius)).articles)
        } isRight: {
          $1 == glances[$0]
        }
      }
      let rivals = try peers().compactMap { peer in
        peer.nearest.map { nearest in
          Contender(peer.name, count: centers.count) {
            try nearest(Circle(center: centers[$0], radius: radius))
          } isRight: { query, rows in
            Self.agree(
              rows.map { BruteForce.meters(centers[query], $0.position) },
              right[query].map { BruteForce.meters(centers[query], $0.coordinate) }, edge: radius)
          }
        }
      }
      let times = try race(workload, ours + rivals.map(limited))
      figures += [Figure(workload, times[0]), Figure(workload, times[1], over: times[0])]
      figures += try peers().bestPlans(among: times.suffix(rivals.count), beside: times[0]).map {
        Figure(workload, $0, over: times[0], .atLeast(1))
      }
    }
  }

  /// The order "here", beside the nearest 50 around the same points.
  func measureHere() throws {
    let centers = main.centers(settings.queryCount, seed: 35)
    let radius = Distance(kilometers: 10)
    func remoteness(of article: Article, from center: Coordinate) -> Double {
      let penalty: Double = article.kind.map { $0 == .landmark ? 1 : $0.isSight ? 0 : 6 } ?? 3
      return (center.meters(to: article.coordinate) + 300) * 2.0.raised(to: (13 - article.score + penalty) / 13)
    }
    for (cache, database) in [("resident", try main.resident()), ("default cache", main.database)] {
      let contenders = [PlacesQuery.Order.here, .distance].map { order in
        Contender(order.name, count: centers.count) {
          try database.answer(PlacesQuery(.circle(around: centers[$0], radius: radius), order: order)).articles
        } isRight: { query, hits in
          let center = centers[query]
          let all = (try? database.top(.max, within: radius, of: center).articles.map(\.article)) ?? []
          func measure(_ article: Article) -> Double {
            order == .here ? remoteness(of: article, from: center) : center.meters(to: article.coordinate)
          }
          return hits.map { measure($0.article) } == Array(all.map(measure).sorted().prefix(Self.limit))
        }
      }
      let workload = "50 by the order here within 10 km, \(cache)"
      let times = try race(workload, contenders)
      figures.append(Figure(workload, times[0], over: times[1], .atMost(3)))
    }
  }

  private static func agree(_ found: [Double], _ right: [Double], edge: Double) -> Bool {
    let padding = Array(repeating: edge, count: limit)
    return zip(found + padding, right + padding).allSatisfy { abs($0 - $1) <= tolerance }
  }
}

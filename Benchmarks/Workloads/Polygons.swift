import PlacesDB
import PlacesTestSupport

extension Suite {
  func measurePolygons() throws {
    let centers = main.centers(settings.queryCount / 50 + 2, seed: 300).filter { abs($0.latitude) < 80 }
    for degrees in [0.1, 5] { try measurePolygons(reaching: degrees, from: centers) }
  }

  private func measurePolygons(reaching degrees: Double, from centers: [Coordinate]) throws {
    let workload = "top 50 inside an outline \((2 * degrees).plainText)° across"
    var preparations: [Times] = []
    let contenders = try [100_000, 1000].map { pointCount in
      var preparation = Times(name: pointCount.counting("point"), samples: [])
      let outlines = centers.map { Synthetic.outline(around: $0, degrees: degrees, pointCount: pointCount) }
      let queries = try outlines.map { outline in
        let begun = ContinuousClock.now
        defer { preparation.samples.append((ContinuousClock.now - begun) / .seconds(1)) }
        return PlacesQuery(.inside(try Boundary(plane: [[outline]])), limit: Self.limit)
      }
      preparations.append(preparation)
      return Contender(preparation.name, count: queries.count) { [database = main.database] in
        try database.answer(queries[$0])
      } isRight: { [truth = main.truth] query, answer in
        // A plain ring around the outline spares brute force most of the articles.
        let around = Synthetic.outline(around: centers[query], degrees: 1.3 * degrees, pointCount: 100)
        let nearby = BruteForce(truth.top(.max, inside: [[around]]))
        return answer.articles.map(\.article.record) == nearby.top(Self.limit, inside: [[outlines[query]]])
      }
    }
    let times = try race(workload, contenders)
    figures += [Figure(workload, times[0], over: times[1], .atMost(3)), Figure(workload, times[1])]
    figures += preparations.map { Figure("making that Boundary", $0) }
  }
}

import PlacesDB
import PlacesTestSupport

extension Suite {
  func measureRoutes() throws {
    let radius = 2000.0
    let workload = "top 50 within 2 km of a 100 km track"
    let starts = main.centers(settings.queryCount / 50 + 2, seed: 200)
    var preparations: [Times] = []
    let contenders = try [100_000, 1000].map { pointCount in
      var preparation = Times(name: pointCount.counting("point"), samples: [])
      let routes = try starts.map { start in
        let points = Synthetic.track(from: start, meters: 100_000, pointCount: pointCount)
        let begun = ContinuousClock.now
        defer { preparation.samples.append((ContinuousClock.now - begun) / .seconds(1)) }
        return try Route(segments: [points])
      }
      preparations.append(preparation)
      return Contender(preparation.name, count: routes.count) { [database = main.database] in
        try database.top(Self.limit, within: .meters(radius), of: routes[$0])
      } isRight: { [truth = main.truth] query, answer in
        // Every point lies within 300 m of this sketch, which spares brute force most of the articles.
        let sketch = [Synthetic.track(from: starts[query], meters: 100_000, pointCount: 200)]
        let nearby = BruteForce(truth.top(2 * Self.limit + 200, within: radius + 300, ofLines: sketch))
        return answer.articles.map(\.article.record)
          == nearby.top(Self.limit, within: radius, ofLines: routes[query].segments)
      }
    }
    let times = try race(workload, contenders)
    figures += [Figure(workload, times[0], over: times[1], .atMost(5)), Figure(workload, times[1])]
    let firstQueries = zip(preparations, times).map {
      Times(name: $0.name, samples: zip($0.samples, $1.samples).map(+))
    }
    let first = "the same, with making the Route"
    figures += [Figure(first, firstQueries[0], over: firstQueries[1], .atMost(5)), Figure(first, firstQueries[1])]
  }
}

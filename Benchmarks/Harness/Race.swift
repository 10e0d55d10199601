import PlacesDB

/// One timed query, with the check of its answer for later: checking in between would empty the CPU's caches.
struct Trial {
  let seconds: Double
  let isRight: () -> Bool
}

/// One way to answer a workload's numbered queries.
struct Contender {
  let name: String
  /// Slow contenders answer only the first queries.
  private(set) var count: Int
  fileprivate let run: ([Int]) throws -> [Trial]

  /// For one that times itself.
  init(_ name: String, count: Int, run: @escaping ([Int]) throws -> [Trial]) {
    self.name = name
    self.count = count
    self.run = run
  }

  init<Result>(
    _ name: String, count: Int, call: @escaping (Int) throws -> Result, isRight: @escaping (Int, Result) -> Bool
  ) {
    self.init(name, count: count) { queries in
      try queries.map { query in
        let start = ContinuousClock.now
        let result = try call(query)
        return Trial(seconds: (ContinuousClock.now - start) / .seconds(1)) { isRight(query, result) }
      }
    }
  }

  /// With only as many queries as take about this long, but at least ten. The trial also warms it up.
  func limited(toSeconds budget: Double) throws -> Contender {
    var contender = self
    var spent = 0.0
    var tried = 0
    while spent < budget / 10, tried * 10 < count {
      tried += 1
      spent += try run([count - tried])[0].seconds
    }
    contender.count = min(count, tried * 10)
    return contender
  }
}

/// A contender's time for each of its queries, in seconds.
struct Times {
  let name: String
  var samples: [Double]

  var mean: Double { samples.reduce(0, +) / Double(samples.count) }

  func percentile(_ share: Double) -> Double {
    samples.sorted()[min(Int(Double(samples.count) * share), samples.count - 1)]
  }

  /// The ratio of the means, over the queries that both answered.
  func over(_ other: Times) -> Double {
    let count = min(samples.count, other.samples.count)
    return samples.prefix(count).reduce(0, +) / other.samples.prefix(count).reduce(0, +)
  }
}

/// Runs the contenders in turns, and throws if any answer is wrong.
///
/// In each round every contender takes a different part of the queries, so none finds rows warm from another's turn.
func race(_ workload: String, _ contenders: [Contender]) throws -> [Times] {
  announce(workload)
  let rounds = 10
  var times = contenders.map { Times(name: $0.name, samples: Array(repeating: 0, count: $0.count)) }
  for round in 0..<rounds {
    var trials = contenders.map { _ in [Trial]() }
    for turn in contenders.indices {
      let index = (turn + round) % contenders.count
      let queries = Array(stride(from: (round + 3 * index) % rounds, to: contenders[index].count, by: rounds))
      trials[index] = try contenders[index].run(queries)
      for (query, trial) in zip(queries, trials[index]) { times[index].samples[query] = trial.seconds }
    }
    if let wrong = trials.firstIndex(where: { !$0.allSatisfy { $0.isRight() } }) {
      throw PlacesError(.conflict, "\(workload): an answer of \(contenders[wrong].name) differs from brute force")
    }
  }
  return times
}

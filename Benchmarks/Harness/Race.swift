import PlacesDB

/// One timed query, with the check of its answer for later: checking in between would empty the CPU's caches.
private struct Trial {
  let contender: String
  let seconds: Double
  let isRight: () -> Bool
}

/// One way to answer a workload's numbered queries.
struct Contender {
  let name: String
  /// Slow contenders answer only the first queries.
  private(set) var count: Int
  fileprivate let run: (Int) throws -> Trial

  init<Result>(
    _ name: String, count: Int, call: @escaping (Int) throws -> Result, isRight: @escaping (Int, Result) -> Bool
  ) {
    self.name = name
    self.count = count
    run = { query in
      let start = ContinuousClock.now
      let result = try call(query)
      return Trial(contender: name, seconds: (ContinuousClock.now - start) / .seconds(1)) { isRight(query, result) }
    }
  }

  /// With only as many queries as take about this long, but at least ten. The trial also warms it up.
  func limited(toSeconds budget: Double) throws -> Contender {
    var contender = self
    var spent = 0.0
    var tried = 0
    while spent < budget / 10, tried * 10 < count {
      tried += 1
      spent += try run(count - tried).seconds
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
    var trials: [Trial] = []
    for turn in contenders.indices {
      let index = (turn + round) % contenders.count
      for query in stride(from: (round + 3 * index) % rounds, to: contenders[index].count, by: rounds) {
        let trial = try contenders[index].run(query)
        times[index].samples[query] = trial.seconds
        trials.append(trial)
      }
    }
    if let wrong = trials.first(where: { !$0.isRight() }) {
      throw PlacesError(.conflict, "\(workload): an answer of \(wrong.contender) differs from brute force")
    }
  }
  return times
}

import PlacesDB
import PlacesExport

/// One row of the results.
struct Figure {
  enum Target {
    case atLeast(Double)
    case atMost(Double)
  }

  struct Ratio {
    let value: Double
    /// What it is a multiple of.
    let base: String
  }

  fileprivate struct Verdict {
    let target: String
    let isMet: Bool
  }

  let workload: String
  let subject: String
  /// For a query, the mean.
  let value: Double
  let unit: String
  var times: Times?
  /// The target concerns this ratio or, without one, the value.
  var ratio: Ratio?
  var target: Target?

  init(_ workload: String, _ subject: String, _ value: Double, _ unit: String) {
    self.workload = workload
    self.subject = subject
    self.value = value
    self.unit = unit
  }

  init(_ workload: String, _ times: Times) {
    self.init(workload, times.name, times.mean * 1e6, "µs")
    self.times = times
  }

  init(_ workload: String, _ times: Times, over base: Times, _ target: Target? = nil) {
    self = Figure(workload, times).ratio(times.over(base), to: base.name, target)
  }

  func ratio(_ value: Double, to base: String, _ target: Target? = nil) -> Figure {
    var figure = self
    figure.ratio = Ratio(value: value, base: base)
    figure.target = target
    return figure
  }

  func aiming(_ target: Target) -> Figure {
    var figure = self
    figure.target = target
    return figure
  }

  fileprivate var verdict: Verdict? {
    switch target {
    case .atLeast(let bound): Verdict(target: "≥ \(bound.plainText)", isMet: ratio?.value ?? value >= bound)
    case .atMost(let bound): Verdict(target: "≤ \(bound.plainText)", isMet: ratio?.value ?? value <= bound)
    case nil: nil
    }
  }

  fileprivate func microseconds(at share: Double) -> Double? { times.map { $0.percentile(share) * 1e6 } }
}

extension [Figure] {
  var table: String {
    let grid = TextGrid(columns: [
      "Workload": .left, "Contender": .left, "Runs": .right, "Mean": .right, "p50": .right, "p99": .right,
      "Ratio": .right, "To": .left, "Target": .left,
    ])
    let rows = enumerated().map { index, figure -> [String?] in
      [
        index > 0 && self[index - 1].workload == figure.workload ? nil : figure.workload, figure.subject,
        figure.times?.samples.count.grouped, "\(figure.value.figureText) \(figure.unit)",
        figure.microseconds(at: 0.5)?.figureText, figure.microseconds(at: 0.99)?.figureText,
        figure.ratio?.value.figureText, figure.ratio?.base,
        figure.verdict.map { $0.target + ($0.isMet ? "" : " MISSED") },
      ]
    }
    return grid.render(rows, width: nil)
  }

  var json: String {
    let rows = map { figure in
      JSON([
        "workload": JSON(figure.workload), "contender": JSON(figure.subject), "unit": JSON(figure.unit),
        "runs": JSON(figure.times?.samples.count), "mean": JSON(figure.value),
        "p50": JSON(figure.microseconds(at: 0.5)), "p99": JSON(figure.microseconds(at: 0.99)),
        "ratio": JSON(figure.ratio?.value), "ratio_to": JSON(figure.ratio?.base),
        "target": JSON(figure.verdict?.target), "missed": JSON(figure.verdict?.isMet == false),
      ])
    }
    return "\(JSON(rows))\n"
  }
}

extension Double {
  /// About three digits.
  var figureText: String { abs(self) >= 100 ? Int(rounded()).grouped : plainText(decimals: abs(self) >= 10 ? 1 : 2) }
}

/// How many pages' details to ask for at once. It shrinks when the wiki cannot finish a request, and where smaller
/// requests are quicker.
struct BatchSize {
  private static let steps = [500, 200, 100]

  private var step = 0
  private var answeredStep = 0
  private var quickest = steps[0]
  /// By the size that was asked for.
  private var secondsPerPage: [Int: Double] = [:]

  /// `nil` once nothing is left but the 50 pages that can be asked for by id.
  var pageCount: Int? { Self.steps.dropFirst(step).first { $0 <= quickest } }

  mutating func shrink() { step = (Self.steps.firstIndex { $0 == pageCount } ?? step) + 1 }

  /// The wiki has answered at this size.
  mutating func confirm() { answeredStep = step }

  /// Small requests failed too, so size was not the cause.
  mutating func undoUnconfirmedShrinking() { step = answeredStep }

  /// A slow answer costs a rest. At a brisk pace, several small requests take less time than that.
  mutating func adapt(toAnswerOf count: Int, taking seconds: Double, at pace: Pace) {
    // The time of a short answer is mostly that of the network.
    guard pace.restsAfterSlowAnswer, let size = pageCount, count * 2 > size else { return }
    let latest = seconds / Double(count)
    secondsPerPage[size] = latest
    func cost(of size: Int) -> Double {
      pace.turn(forAnswerTaking: (secondsPerPage[size] ?? latest) * Double(size)) / Double(size)
    }
    // A larger size is kept unless a smaller one saves a tenth.
    quickest = Self.steps.dropFirst(step).reduce(Self.steps[step]) { cost(of: $1) < 0.9 * cost(of: $0) ? $1 : $0 }
  }
}

/// How many pages' details to ask for at once. It shrinks when the wiki cannot finish a request.
struct BatchSize {
  private static let steps = [500, 200, 100]

  private var step = 0
  private var answeredStep = 0

  /// `nil` once nothing is left but the 50 pages that can be asked for by id.
  var pageCount: Int? { Self.steps.dropFirst(step).first }

  mutating func shrink() { step += 1 }

  /// The wiki has answered at this size.
  mutating func confirm() { answeredStep = step }

  /// Small requests failed too, so size was not the cause.
  mutating func undoUnconfirmedShrinking() { step = answeredStep }
}

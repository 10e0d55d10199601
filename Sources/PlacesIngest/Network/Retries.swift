import PlacesDB

/// A failure that asking again may cure.
struct TransientFailure: Error {
  enum Kind {
    case fault
    /// The server asked for less traffic.
    case overload
    /// The wiki's database replicas are behind, which can last minutes.
    case lag
    /// The server gave up on the request, or we did.
    case tooSlow
  }

  let cause: String
  var kind = Kind.fault
}

/// The server could not finish a request that its sender can make smaller.
struct RequestTooLarge: Error {}

/// Counts the failures of one request, and says how long to wait after each.
struct Retries {
  private static let longestBackOff = 60.0

  private var attemptsLeft: Double
  private var backOff = 1.0
  private(set) var faultCount = 0

  init(attempts: Int) { attemptsLeft = Double(attempts) }

  var isExhausted: Bool { attemptsLeft <= 0 }

  /// `asked` is the server's own `Retry-After`, which is the least that is waited.
  mutating func wait(after failure: TransientFailure, asked: Double?, isWikimedia: Bool) -> Double {
    switch failure.kind {
    case .fault, .overload: attemptsLeft -= 1
    case .lag: attemptsLeft -= 0.5
    case .tooSlow: attemptsLeft -= 3
    }
    if asked == nil, failure.kind != .lag { faultCount += 1 }
    let wantsRest = failure.kind == .overload || failure.kind == .lag || isWikimedia
    let first = asked ?? (wantsRest ? 5 : 0.5)
    defer { backOff *= 2 }
    return max(first, min(first * backOff, Self.longestBackOff))
  }
}

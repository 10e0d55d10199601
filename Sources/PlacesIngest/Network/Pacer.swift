import PlacesDB

/// The time, and a way to let it pass.
package protocol IngestClock: Sendable {
  var now: Date { get }
  /// Seconds since some moment. Unlike the date, it is never set back.
  var uptime: Double { get }
  func sleep(seconds: Double) async throws
}

struct SystemClock: IngestClock {
  private let start = ContinuousClock.now

  var now: Date { Date() }
  var uptime: Double { start.duration(to: .now) / .seconds(1) }

  func sleep(seconds: Double) async throws { try await Task.sleep(for: .seconds(seconds)) }
}

/// How closely requests to one service may follow each other.
struct Pace: Sendable {
  /// Wikimedia's published limits, in requests a minute over all of its wikis.
  static let anonymousRate = 10.0
  static let identifiedRate = 200.0

  /// Requests that share an allowance share a name.
  let allowance: String
  var interval = 0.0
  var restsAfterSlowAnswer = false
  var bytesPerSecond = Double.infinity
  /// The least interval once the server has refused a request as too many.
  var leastSlowedInterval = 0.5

  /// At most half as fast.
  var slowed: Pace {
    var pace = self
    pace.interval = max(2 * interval, leastSlowedInterval)
    return pace
  }

  /// Wikimedia asks for five seconds' rest after a request that took over one.
  func rest(afterAnswerTaking seconds: Double) -> Double { restsAfterSlowAnswer && seconds > 1 ? 5 : 0 }

  /// The seconds from the start of a request to the start of the next.
  func turn(forAnswerTaking seconds: Double) -> Double { max(interval, seconds + rest(afterAnswerTaking: seconds)) }

  static func api(at url: URL, hasContact: Bool, requestedRate: Double?) -> Pace {
    guard url.isWikimedia else { return Pace(allowance: url.site, interval: 60 / (requestedRate ?? .infinity)) }
    let rate = min(hasContact ? identifiedRate : anonymousRate, requestedRate ?? .infinity)
    return Pace(
      allowance: "wikimedia", interval: 60 / rate, restsAfterSlowAnswer: true, leastSlowedInterval: 60 / anonymousRate)
  }

  static func dumps(at url: URL) -> Pace { Pace(allowance: "dumps of " + url.site, interval: url.isWikimedia ? 1 : 0) }

  /// Wikimedia allows 25 Mbit/s of media.
  static func pictures(at url: URL) -> Pace {
    Pace(
      allowance: "pictures of " + (url.isWikimedia ? "wikimedia" : url.site),
      bytesPerSecond: url.isWikimedia ? 25e6 / 8 : .infinity)
  }
}

/// Holds each request back until its allowance permits it, and until the one before it has been answered.
package final class Pacer: Sendable {
  private struct Allowance {
    var readyAt = -Double.infinity
    var isInUse = false
    var slowedUntil = -Double.infinity
  }

  /// A server counts all that a process asks of it, however many ingesters there are.
  static let shared = Pacer(clock: SystemClock())
  private static let pollSeconds = 0.02
  private static let slowedSeconds = 600.0

  let clock: any IngestClock
  private let allowances = Locked<[String: Allowance]>([:])

  package init(clock: any IngestClock) { self.clock = clock }

  func send(at pace: Pace, _ exchange: () async throws -> HTTPResponse) async throws -> HTTPResponse {
    while let wait = takeTurn(at: current(pace)) { try await clock.sleep(seconds: wait) }
    let start = clock.uptime
    defer {
      hold(pace, for: pace.rest(afterAnswerTaking: clock.uptime - start))
      allowances.withLock { $0[pace.allowance]?.isInUse = false }
    }
    let response = try await exchange()
    hold(pace, for: Double(response.body.count) / pace.bytesPerSecond - (clock.uptime - start))
    return response
  }

  func hold(_ pace: Pace, for seconds: Double) {
    allowances.withLock { allowances in
      let readyAt = allowances[pace.allowance]?.readyAt ?? -.infinity
      allowances[pace.allowance, default: Allowance()].readyAt = max(readyAt, clock.uptime + seconds)
    }
  }

  /// Slows the allowance for the next ten minutes.
  func slowDown(_ pace: Pace) {
    allowances.withLock { $0[pace.allowance, default: Allowance()].slowedUntil = clock.uptime + Self.slowedSeconds }
  }

  /// The pace, slowed if its allowance is.
  func current(_ pace: Pace) -> Pace {
    allowances.withLock { clock.uptime < $0[pace.allowance]?.slowedUntil ?? -.infinity } ? pace.slowed : pace
  }

  /// How long to wait before asking again, or `nil` if the turn is now the caller's.
  private func takeTurn(at pace: Pace) -> Double? {
    allowances.withLock { allowances in
      var allowance = allowances[pace.allowance] ?? Allowance()
      let wait = allowance.readyAt - clock.uptime
      guard !allowance.isInUse else { return max(wait, Self.pollSeconds) }
      guard wait < 1e-6 else { return wait }
      allowance.readyAt = clock.uptime + pace.interval
      allowance.isInUse = true
      allowances[pace.allowance] = allowance
      return nil
    }
  }
}

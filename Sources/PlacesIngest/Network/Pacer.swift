import PlacesDB

/// The time, and a way to let it pass.
package protocol IngestClock: Sendable {
  var now: Date { get }
  func sleep(seconds: Double) async throws
}

struct SystemClock: IngestClock {
  var now: Date { Date() }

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
  /// Wikimedia asks for five seconds' rest after a request that took over one.
  var restsAfterSlowAnswer = false
  var bytesPerSecond = Double.infinity

  static func api(at url: URL, hasContact: Bool, requestedRate: Double?) -> Pace {
    guard url.isWikimedia else { return Pace(allowance: "other", interval: 60 / (requestedRate ?? .infinity)) }
    let rate = min(hasContact ? identifiedRate : anonymousRate, requestedRate ?? .infinity)
    return Pace(allowance: "wikimedia", interval: 60 / rate, restsAfterSlowAnswer: true)
  }

  /// Wikimedia allows 25 Mbit/s of media.
  static func pictures(at url: URL) -> Pace {
    Pace(allowance: "pictures", bytesPerSecond: url.isWikimedia ? 25e6 / 8 : .infinity)
  }
}

/// Holds each request back until its allowance permits it.
final class Pacer: Sendable {
  private let clock: any IngestClock
  private let readyAt = Locked<[String: Date]>([:])

  init(clock: any IngestClock) { self.clock = clock }

  func send(at pace: Pace, _ exchange: () async throws -> HTTPResponse) async throws -> HTTPResponse {
    // The turn is booked before the wait, so that two tasks cannot take the same one.
    let turn = readyAt.withLock { readyAt in
      let turn = max(clock.now, readyAt[pace.allowance] ?? .distantPast)
      readyAt[pace.allowance] = turn + pace.interval
      return turn
    }
    if turn > clock.now { try await clock.sleep(seconds: turn.timeIntervalSince(clock.now)) }
    let start = clock.now
    defer { if pace.restsAfterSlowAnswer, clock.now > start + 1 { hold(pace, for: 5) } }
    let response = try await exchange()
    hold(pace, for: Double(response.body.count) / pace.bytesPerSecond - clock.now.timeIntervalSince(start))
    return response
  }

  func hold(_ pace: Pace, for seconds: Double) {
    readyAt.withLock { $0[pace.allowance] = max($0[pace.allowance] ?? .distantPast, clock.now + seconds) }
  }
}

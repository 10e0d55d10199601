import Foundation
import PlacesDB
import PlacesInput

/// Makes requests politely: paced, identified, and retried with a bounded back-off.
final class WebClient {
  struct Policy {
    var pace: Pace
    var byteLimit: Int
    var attempts = 6
    /// The statuses of the answers that the caller reads.
    var readStatuses: Set<Int> = [200]
    var sendsContact = true
    /// Whether being barred (401 or 403) counts as a passing fault, and not as the address's final answer.
    var retriesWhenBarred = false
    /// Whether to throw `RequestTooLarge` rather than go on trying, once the size may be the cause.
    var canShrink = false
    /// Which web addresses may be asked, at first and by a redirect.
    var allows: (URL) -> Bool = { _ in true }
  }

  /// An answer, and the address that gave it after any redirects.
  struct Reply {
    let url: URL
    let response: HTTPResponse

    var body: Data { response.body }
  }

  private static let maximumRedirectCount = 5
  private static let longestWait = 600.0

  private(set) var requestCount = 0
  /// How long the last exchange took, without the wait for its turn.
  private(set) var lastAnswerSeconds = 0.0
  private let configuration: Ingester.Configuration
  var pacer: Pacer { configuration.pacer }
  private let notice: (Notice) -> Void
  /// Allowances whose last request failed for good. They get fewer attempts, so that an outage is not sat out each time.
  private var failing: Set<String> = []
  /// Allowances that the user has been told were exceeded.
  private var exceeded: Set<String> = []

  init(_ configuration: Ingester.Configuration, notice: @escaping (Notice) -> Void = { _ in }) {
    self.configuration = configuration
    self.notice = notice
  }

  /// `read` gets each answer that the policy accepts, and may throw a `TransientFailure`.
  func get<Value>(_ url: URL, policy: Policy, read: (Reply) throws -> Value) async throws -> Value {
    try await get(url, policy: policy, sending: configuration.transport.send, read: read)
  }

  /// The body, or `nil` if the server has nothing at that address.
  func getIfPresent(_ url: URL, policy: Policy) async throws -> Data? {
    var policy = policy
    policy.readStatuses.insert(404)
    return try await get(url, policy: policy) { $0.response.status == 404 ? nil : $0.body }
  }

  /// As `get(_:policy:read:)`, for a caller that carries out each exchange itself.
  func get<Value>(
    _ url: URL, policy: Policy, sending send: (HTTPRequest) async throws -> HTTPResponse, read: (Reply) throws -> Value
  ) async throws -> Value {
    var retries = Retries(attempts: failing.contains(policy.pace.allowance) ? 2 : policy.attempts)
    while true {
      var response: HTTPResponse?
      let failure: TransientFailure
      do {
        let reply = try await follow(url, policy: policy, sending: send)
        response = reply.response
        try Self.checkStatus(reply.response, of: url, policy: policy)
        let value = try read(reply)
        failing.remove(policy.pace.allowance)
        return value
      } catch let error as PlacesError where error.code != .unavailable {
        if policy.canShrink, error.code == .limitExceeded { throw RequestTooLarge() }
        throw error.code == .storage ? error : error.concerning(url.host ?? "the server")
      } catch {
        try Task.checkCancellation()
        if error is CancellationError { throw error }
        failure = error as? TransientFailure ?? TransientFailure(cause: "\(error)")
      }
      if response?.status == 429 { slowDown(policy, for: url) }
      let asked = response?.headers["retry-after"].flatMap(seconds)
      let wait = retries.wait(after: failure, asked: asked, isWikimedia: url.isWikimedia)
      if !retries.isExhausted || asked != nil { pacer.hold(policy.pace, for: min(wait, Self.longestWait)) }
      if policy.canShrink, failure.kind == .tooSlow || retries.faultCount == 2 { throw RequestTooLarge() }
      guard !retries.isExhausted, wait <= Self.longestWait else {
        failing.insert(policy.pace.allowance)
        let advice = wait > Self.longestWait ? "; it asks for \(wait.plainText(decimals: 0)) s of rest" : ""
        throw PlacesError(.unavailable, "\(url.host ?? "the server") is unavailable: \(failure.cause)\(advice)")
      }
      if wait >= 5 {
        notice(
          Notice("\(url.host ?? "the server"): \(failure.cause); trying again in \(wait.plainText(decimals: 0)) s"))
      }
    }
  }

  /// After HTTP 429. Going on at the same pace would only earn another.
  private func slowDown(_ policy: Policy, for url: URL) {
    pacer.slowDown(policy.pace)
    guard exceeded.insert(policy.pace.allowance).inserted else { return }
    let lacksContact = url.isWikimedia && !configuration.hasContact
    let cause =
      if !url.isWikimedia {
        "Its limit is probably lower than the rate that was used."
      } else if lacksContact {
        "Without a contact, other programs at your network address probably share the allowance."
      } else {
        "Another program probably gives the same contact, and shares its allowance."
      }
    let rate = (60 / policy.pace.slowed.interval).plainText(decimals: 2)
    notice(
      Notice(
        "\(url.host ?? "The server") got too many requests, so the pace drops to \(rate) a minute. \(cause)",
        remedy: lacksContact ? .giveContact : nil))
  }

  private func follow(_ start: URL, policy: Policy, sending send: (HTTPRequest) async throws -> HTTPResponse)
    async throws -> Reply
  {
    var url = start
    for _ in 0...Self.maximumRedirectCount {
      guard url.isWeb, policy.allows(url) else {
        throw PlacesError(
          .refused, "it leads to \(url.absoluteString.prefix(while: { $0 != "?" }).prefix(120)), which is not followed")
      }
      try Task.checkCancellation()
      let headers = [
        "User-Agent": UserAgent(contact: policy.sendsContact ? configuration.contact : nil).text,
        "Accept-Encoding": "gzip",
      ]
      let request = HTTPRequest(url: url, headers: headers, byteLimit: policy.byteLimit, timeout: configuration.timeout)
      requestCount += 1
      let response = try await pacer.send(at: policy.pace) {
        let start = pacer.clock.uptime
        defer { lastAnswerSeconds = pacer.clock.uptime - start }
        return try await send(request)
      }
      guard [301, 302, 303, 307, 308].contains(response.status), let location = response.headers["location"],
        let next = URL(string: location, relativeTo: url)?.absoluteURL
      else { return Reply(url: url, response: response) }
      url = next
    }
    throw PlacesError(.refused, "it redirects more than \(Self.maximumRedirectCount) times")
  }

  private static func checkStatus(_ response: HTTPResponse, of url: URL, policy: Policy) throws {
    guard !policy.readStatuses.contains(response.status) else { return }
    switch response.status {
    case 429, 503: throw TransientFailure(cause: "HTTP \(response.status)", kind: .overload)
    case 504: throw TransientFailure(cause: "HTTP 504", kind: policy.canShrink ? .tooSlow : .fault)
    case 408, 500...599: throw TransientFailure(cause: "HTTP \(response.status)")
    default:
      let mayWantContact = response.status == 403 && url.isWikimedia
      let advice = mayWantContact ? "; Wikimedia may want a contact address" : ""
      let isBarred = policy.retriesWhenBarred && [401, 403].contains(response.status)
      throw PlacesError(isBarred ? .unavailable : .refused, "HTTP \(response.status) for \(url.path)\(advice)")
        .suggesting(mayWantContact ? .giveContact : nil)
    }
  }

  /// Retry-After is a number of seconds or a date.
  private func seconds(_ retryAfter: String) -> Double? {
    if let seconds = UInt64(retryAfter) { return Double(seconds) }
    let format = DateFormatter()
    format.locale = Locale(identifier: "en_US_POSIX")
    format.dateFormat = "EEE, dd MMM yyyy HH:mm:ss zzz"
    return format.date(from: retryAfter).map { max(0, $0.timeIntervalSince(pacer.clock.now)) }
  }
}

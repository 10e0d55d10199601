import Foundation
import PlacesCommon
import PlacesDB

/// One wiki's `api.php`: its fixed parameters, its errors and its continuation.
final class ActionAPI {
  /// The pages of an answer and of all its continuations, merged.
  struct Pages {
    var pages: [WirePage]
    var missingModules: Set<String>
  }

  private static let byteLimit = 16 << 20
  private static let maximumRoundCount = 60
  private static let fixed = [
    "action": "query", "format": "json", "formatversion": "2", "errorformat": "plaintext", "maxlag": "5",
  ]
  private static let passingErrors: [String: TransientFailure.Kind] = [
    "maxlag": .lag, "ratelimited": .overload, "readonly": .fault, "cirrussearch-too-busy-error": .fault,
    "cirrussearch-backend-error": .fault,
  ]
  private static let partialAnswerWarnings: Set = ["geodata-search-timeout", "cirrussearch-timed-out"]

  /// The API's address, which follows a Wikipedia that has moved to another language code.
  private(set) var endpoint: URL
  /// Whether an answer has come from another placesdb's imported table, which does not say what it lacks.
  var hasAnsweredFromTable = false
  let client: WebClient
  let pace: Pace

  init(endpoint: URL, client: WebClient, pace: Pace) {
    self.endpoint = endpoint
    self.client = client
    self.pace = pace
  }

  /// Slower than `pace` for a while after the wiki has refused a request as too many.
  var currentPace: Pace { client.pacer.current(pace) }
  var host: String { endpoint.host ?? "the wiki" }

  /// One answer. A final error that is `tolerated` is returned instead of thrown, and `check` may throw a
  /// `TransientFailure` to have the request sent again.
  func query(
    _ parameters: [String: String], canShrink: Bool = false, tolerating tolerated: (String) -> Bool = { _ in false },
    check: (WireAnswer) throws -> Void = { _ in }
  ) async throws -> WireAnswer {
    // Encoded by hand, because `URLComponents` leaves a plus as it is and the wiki would read a space.
    let pairs = Self.fixed.merging(parameters) { fixed, _ in fixed }.map {
      "\($0.percentEncoded())=\($1.percentEncoded())"
    }
    guard
      let url = URL(
        string: endpoint.absoluteString + (endpoint.query == nil ? "?" : "&") + pairs.sorted().joined(separator: "&"))
    else { throw PlacesError(.invalidInput, "\(endpoint) is not an API's address") }
    let policy = WebClient.Policy(pace: pace, byteLimit: Self.byteLimit, canShrink: canShrink) { [endpoint] next in
      let isSameSite = next.site == endpoint.site || endpoint.isWikimedia && next.domain == endpoint.domain
      return isSameSite && (next.scheme == endpoint.scheme || next.scheme == "https")
    }
    return try await client.get(url, policy: policy) { reply in
      let answer = try Self.answer(in: reply.body, tolerating: tolerated)
      try check(answer)
      if answer.warning(where: { $0 == Coverage.unknownWarningCode }) != nil { hasAnsweredFromTable = true }
      if reply.url.host != endpoint.host, let moved = URL(string: reply.url.path, relativeTo: reply.url) {
        endpoint = moved.absoluteURL
      }
      return answer
    }
  }

  func pages(_ parameters: [String: String]) async throws -> Pages {
    var pages = [WirePage]()
    var missingModules = Set<String>()
    var continuations: [[String: Scalar]] = [[:]]
    while let continuation = continuations.last, continuations.count <= Self.maximumRoundCount {
      let answer = try await query(parameters.merging(continuation.mapValues(\.text)) { own, _ in own })
      missingModules.formUnion(answer.missingModules)
      for page in answer.query?.pages?.prefix(500) ?? [] {
        if let index = pages.firstIndex(where: {
          $0.pageid == page.pageid && (page.pageid != nil || $0.title == page.title)
        }) {
          pages[index].merge(page)
        } else {
          pages.append(page)
        }
      }
      guard let next = answer.continue else { return Pages(pages: pages, missingModules: missingModules) }
      guard !continuations.contains(next) else { break }
      continuations.append(next)
    }
    throw PlacesError(.refused, "\(host) continues its answer without end")
  }

  /// API errors come with HTTP 200.
  static func answer(in body: Data, tolerating tolerated: (String) -> Bool = { _ in false }) throws -> WireAnswer {
    guard let answer = try? JSONDecoder().decode(WireAnswer.self, from: body) else {
      throw TransientFailure(
        cause: "the answer is not the JSON of a MediaWiki API (its address usually ends in /w/api.php)")
    }
    if let error = answer.errors?.first ?? answer.error {
      let cause = "\(error.code): \((error.text ?? error.info ?? "").prefix(300))"
      if let kind = passingErrors[error.code] { throw TransientFailure(cause: cause, kind: kind) }
      if error.code.hasPrefix("internal_api_error") {
        throw TransientFailure(cause: cause, kind: error.code.contains("Timeout") ? .tooSlow : .fault)
      }
      guard tolerated(error.code) else { throw PlacesError(.refused, "the API refused the request (\(cause))") }
    }
    if answer.warning(where: partialAnswerWarnings.contains) != nil {
      throw TransientFailure(cause: "the search timed out with only part of its rows")
    }
    if answer.warning(where: { $0 == Coverage.gapWarningCode }) != nil {
      throw PlacesError(.refused, "the server is a placesdb that has not fetched all of this area itself")
    }
    return answer
  }
}

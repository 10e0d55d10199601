import Foundation
import PlacesDB

/// One wiki's `api.php`: its fixed parameters, its errors and its continuation.
struct ActionAPI {
  /// The pages of an answer and of all its continuations, merged.
  struct Pages {
    var pages: [WirePage]
    var missingModules: Set<String>
  }

  private static let byteLimit = 16 << 20
  private static let greatestRoundCount = 60
  private static let fixed = [
    "action": "query", "format": "json", "formatversion": "2", "errorformat": "plaintext", "maxlag": "5",
  ]
  private static let passingErrors: Set = [
    "maxlag", "ratelimited", "readonly", "cirrussearch-too-busy-error", "cirrussearch-backend-error",
  ]

  let endpoint: URL
  let client: WebClient
  let pace: Pace

  /// One answer. An error with the code `tolerated` is returned instead of thrown.
  func query(_ parameters: [String: String], tolerating tolerated: String? = nil) async throws -> WireAnswer {
    // Encoded by hand, because `URLComponents` leaves a plus as it is and the wiki would read a space.
    let pairs = Self.fixed.merging(parameters) { fixed, _ in fixed }.map {
      "\($0.percentEncoded())=\($1.percentEncoded())"
    }
    guard
      let url = URL(
        string: endpoint.absoluteString + (endpoint.query == nil ? "?" : "&") + pairs.sorted().joined(separator: "&"))
    else { throw PlacesError(.invalidInput, "\(endpoint) is not an API's address") }
    let policy = WebClient.Policy(pace: pace, byteLimit: Self.byteLimit) { [endpoint] next in
      next.host == endpoint.host && next.port == endpoint.port
        && (next.scheme == endpoint.scheme || next.scheme == "https")
    }
    return try await client.get(url, policy: policy) { try Self.answer(in: $0.body, tolerating: tolerated) }
  }

  func pages(_ parameters: [String: String]) async throws -> Pages {
    var pages = [WirePage]()
    var missingModules = Set<String>()
    var continuations: [[String: Scalar]] = [[:]]
    while let continuation = continuations.last, continuations.count <= Self.greatestRoundCount {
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
    throw PlacesError(.refused, "\(endpoint.host ?? "the wiki") continues its answer without end")
  }

  /// API errors come with HTTP 200.
  static func answer(in body: Data, tolerating tolerated: String? = nil) throws -> WireAnswer {
    guard let answer = try? JSONDecoder().decode(WireAnswer.self, from: body) else {
      throw TransientFailure(
        cause: "the answer is not the JSON of a MediaWiki API (its address usually ends in /w/api.php)")
    }
    if let error = answer.errors?.first ?? answer.error, error.code != tolerated {
      let cause = "\(error.code): \((error.text ?? error.info ?? "").prefix(300))"
      if passingErrors.contains(error.code) {
        throw TransientFailure(cause: cause, isOverload: error.code == "maxlag" || error.code == "ratelimited")
      }
      if error.code.hasPrefix("internal_api_error") { throw TransientFailure(cause: cause) }
      throw PlacesError(.refused, "the API refused the request (\(cause))")
    }
    if answer.warnings?.value?.contains(where: { $0.code == "geodata-search-timeout" }) == true {
      throw TransientFailure(cause: "the search timed out with only part of its rows")
    }
    return answer
  }
}

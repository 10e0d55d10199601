import Foundation

/// Who may read what, and who may change anything.
///
/// Any web page can make a browser send requests to loopback, and can point a name of its own there. So being on this
/// machine is not enough.
struct AccessPolicy {
  static let tokenHeader = "X-Placesdb-Token"
  private static let anyOrigin = "*"

  /// Then nobody is the owner.
  let isPublic: Bool
  let otherOrigins: [String]
  /// Proves that a request comes from the page, since no other origin can read it.
  let token = UUID().uuidString

  func checkHost(of request: Request) throws {
    guard !isPublic, let host = request.headers["host"], !Self.isLoopback(authority: host) else { return }
    throw Failure(403, "forbidden", "this server answers only to localhost, not to '\(host.prefix(100))'")
  }

  /// Whether it comes from this machine, and from no web page but ours or one that was allowed by name.
  func isOwner(_ request: Request) -> Bool {
    guard !isPublic, !Self.isForwardedFromElsewhere(request) else { return false }
    return Self.isSameOrigin(request) || request.headers["origin"].map(otherOrigins.contains) == true
  }

  func mayHaveToken(_ request: Request) -> Bool { isOwner(request) && Self.isSameOrigin(request) }

  func check(_ request: Request, for access: Endpoint.Access) throws {
    switch access {
    case .anyone:
      return
    case .owner:
      guard isOwner(request) else { throw Failure.notOwner }
    case .ownPage:
      guard mayHaveToken(request), request.headers[Self.tokenHeader.lowercased()] == token else {
        throw Failure(403, "forbidden", "only the server's own page, on its own machine, can change anything")
      }
    }
  }

  /// What to tell a browser, if the request's origin may read the answer.
  func allowedOrigin(for request: Request) -> String? {
    if let origin = request.headers["origin"], otherOrigins.contains(origin) { return origin }
    return otherOrigins.contains(Self.anyOrigin) ? Self.anyOrigin : nil
  }

  static func isLoopback(address: String) -> Bool {
    let parts = address.utf8.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
    let isNumeric = parts.count == 4 && parts.allSatisfy { UInt8(Substring($0)) != nil }
    return address == "::1" || isNumeric && address.hasPrefix("127.")
  }

  /// The port may be any, as at the near end of a tunnel.
  private static func isLoopback(authority: String) -> Bool {
    let text = authority.lowercased().utf8
    let isBracketed = text.first == UInt8(ascii: "[")
    let host = String(
      Substring(text.dropFirst(isBracketed ? 1 : 0).prefix { $0 != UInt8(ascii: isBracketed ? "]" : ":") }))
    return host == "127.0.0.1" || host == "localhost" || host.hasSuffix(".localhost") || isLoopback(address: host)
  }

  /// A program that is no browser sends neither header.
  private static func isSameOrigin(_ request: Request) -> Bool {
    if let site = request.headers["sec-fetch-site"] { return site == "same-origin" || site == "none" }
    guard let origin = request.headers["origin"] else { return true }
    return origin == "http://" + (request.headers["host"] ?? "")
  }

  /// A proxy on this machine may pass on anybody's request.
  private static func isForwardedFromElsewhere(_ request: Request) -> Bool {
    let senders = ["x-forwarded-for", "x-real-ip"].compactMap { request.headers[$0] }.flatMap {
      $0.split(separator: ",")
    }
    return request.headers["forwarded"] != nil || senders.contains { !isLoopback(address: String($0).trimmed) }
  }
}

import Foundation

/// Who is the owner, and which web pages may read answers.
///
/// Neither an address nor a header proves anything: a proxy on this machine may pass on anybody's request, and any
/// program can claim any origin. So only the token makes a request the owner's.
struct AccessPolicy {
  /// The page sends the token in this header, since a proxy's own login may need `Authorization`.
  private static let pageTokenHeader = "x-placesdb-token"
  private static let bearerPrefix = "bearer "
  private static let anyOrigin = "*"

  /// `nil` on a public server, where nobody is the owner.
  let token: OwnerToken?
  let otherOrigins: [String]

  /// Any site can point a name of its own at loopback, and its pages would then count as this server's.
  func checkHost(of request: Request) throws {
    guard token != nil, let host = request.headers["host"], !Self.isLoopback(authority: host) else { return }
    throw Failure(403, "forbidden", "this server answers only to localhost, not to '\(host.prefix(100))'")
  }

  func isOwner(_ request: Request) -> Bool {
    guard let token, let offered = request.headers[Self.pageTokenHeader] ?? Self.bearerToken(of: request) else {
      return false
    }
    return token.matches(offered)
  }

  /// What to tell a browser, if the request's origin may read the answer.
  func allowedOrigin(for request: Request) -> String? {
    if let origin = request.headers["origin"], otherOrigins.contains(origin) { return origin }
    return otherOrigins.contains(Self.anyOrigin) ? Self.anyOrigin : nil
  }

  /// Whether a page of another origin may show the answer. A plain `<img>` sends no `Origin`, but a `Referer`.
  func allowsEmbedding(by request: Request) -> Bool {
    guard allowedOrigin(for: request) == nil else { return true }
    guard let referrer = request.headers["referer"] else { return false }
    return otherOrigins.contains { referrer.hasPrefix($0 + "/") }
  }

  private static func bearerToken(of request: Request) -> String? {
    guard let credentials = request.headers["authorization"],
      credentials.prefix(bearerPrefix.count).lowercased() == bearerPrefix
    else { return nil }
    return String(credentials.dropFirst(bearerPrefix.count)).trimmed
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
}

import PlacesDB
import PlacesMicroHTTPD

extension Request {
  private static let maximumPostedFieldCount = 200

  /// The parameters in the body, as PHP reads them for MediaWiki, or `nil` if the body is no form.
  ///
  /// libmicrohttpd's own reader refuses URL-encoded bodies that PHP takes: one that ends in a key without a value, or
  /// has an empty pair or a second equals sign.
  func postedFields() -> [Field]? {
    guard !body.isEmpty else { return [] }
    guard headers["content-type"]?.lowercased().hasPrefix("application/x-www-form-urlencoded") == true else {
      return form()
    }
    let pairs = body.split(separator: UInt8(ascii: "&"), maxSplits: Self.maximumPostedFieldCount)
    guard pairs.count <= Self.maximumPostedFieldCount else { return nil }
    return pairs.map { pair in
      let name = pair.prefix { $0 != UInt8(ascii: "=") }
      return Field(name: Self.unescaped(name), value: Self.unescaped(pair.dropFirst(name.count + 1)))
    }
  }

  private static func unescaped(_ text: ArraySlice<UInt8>) -> String {
    var characters = text.map { CChar(truncatingIfNeeded: $0 == UInt8(ascii: "+") ? UInt8(ascii: " ") : $0) } + [0]
    let count = MHD_http_unescape(&characters)
    return String(decoding: characters.prefix(count).map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self)
  }
}

import PlacesDB
import PlacesMicroHTTPD

extension Request {
  private static let maximumPostedFieldCount = 200
  /// Room for fifty of the longest titles, several times over.
  private static let maximumPostedKibibytes = 256

  /// The parameters in the body, as PHP reads them for MediaWiki.
  func postedFields() throws -> [Field] {
    guard !body.isEmpty else { return [] }
    let isURLEncoded = headers["content-type"]?.lowercased().hasPrefix("application/x-www-form-urlencoded") == true
    guard body.count <= Self.maximumPostedKibibytes << 10, let fields = isURLEncoded ? urlEncodedFields() : form()
    else {
      let limits = "\(Self.maximumPostedFieldCount) fields and \(Self.maximumPostedKibibytes) KiB"
      throw PlacesError(.invalidInput, "the body is not a form of at most \(limits)")
    }
    return fields
  }

  /// libmicrohttpd's own reader refuses bodies that PHP takes, such as one that ends in a key without a value.
  private func urlEncodedFields() -> [Field]? {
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

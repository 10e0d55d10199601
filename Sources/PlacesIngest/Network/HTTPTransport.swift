import PlacesDB

/// Sends one GET request. Supply your own to use an app's networking, or to test without any.
public protocol HTTPTransport: Sendable {
  /// Returns the answer whatever its status, without following redirects, and with its body decompressed.
  ///
  /// It must keep to the request's limits and stop when its task is cancelled. Anything that it throws is retried,
  /// except `CancellationError` and a `PlacesError` whose code is not `unavailable`.
  func send(_ request: HTTPRequest) async throws -> HTTPResponse
}

/// A GET request.
public struct HTTPRequest: Sendable, Hashable {
  /// An `http` or `https` address.
  public let url: URL
  /// The header fields to send.
  public let headers: [String: String]
  /// The largest body to accept, after decompression.
  public let byteLimit: Int
  /// How long the whole exchange may take.
  public let timeout: Duration

  /// Makes a request, to test a transport with.
  public init(url: URL, headers: [String: String] = [:], byteLimit: Int = 16 << 20, timeout: Duration = .seconds(60)) {
    self.url = url
    self.headers = headers
    self.byteLimit = byteLimit
    self.timeout = timeout
  }
}

/// The answer to a request.
public struct HTTPResponse: Sendable, Hashable {
  /// The status code.
  public let status: Int
  /// The header fields, with their names in small letters.
  public let headers: [String: String]
  /// The decompressed body.
  public let body: Data

  /// Makes an answer. The headers' names may be in any case.
  public init(status: Int, headers: [String: String] = [:], body: Data) {
    self.status = status
    self.body = body
    self.headers = Dictionary(headers.map { ($0.lowercased(), $1) }) { first, _ in first }
  }
}

extension HTTPRequest {
  /// The request for a file's own bytes, as `0-99` or `100-`, or with `nil` for all of them.
  func asking(for bytes: String?) -> HTTPRequest {
    var headers = headers
    headers["Accept-Encoding"] = "identity"
    headers["Range"] = bytes.map { "bytes=" + $0 }
    return HTTPRequest(url: url, headers: headers, byteLimit: byteLimit, timeout: timeout)
  }
}

extension URL {
  /// The host and the port.
  var site: String { "\(host ?? ""):\(port ?? 0)" }
  /// The host without its first label.
  var domain: Substring? { host?.drop { $0 != "." } }

  var isWikimedia: Bool {
    let projects = [
      "wikipedia", "wikimedia", "wikivoyage", "wikidata", "wiktionary", "wikibooks", "wikinews", "wikiquote",
      "wikisource",
      "wikiversity", "mediawiki",
    ]
    let labels = (host ?? "").lowercased().split(separator: ".")
    return labels.last == "org" && projects.contains(String(labels.dropLast().last ?? ""))
  }
}

import PlacesCommon
import PlacesDB
import PlacesExport

// gzip, for the clients that ask for it.

extension Request {
  /// Whether `Accept-Encoding` names gzip, or else `*`, with a weight above zero.
  var acceptsGzip: Bool {
    guard let header = headers["accept-encoding"] else { return false }
    let codings = header.lowercased().filter { !$0.isWhitespace }.split(separator: ",").map { $0.split(separator: ";") }
    guard let coding = codings.first(where: { $0.first == "gzip" }) ?? codings.first(where: { $0.first == "*" })
    else { return false }
    let weight = coding.first { $0.hasPrefix("q=") }.flatMap { Double($0.dropFirst("q=".count)) }
    return weight != 0
  }
}

extension Response {
  /// A smaller body fits in one packet as it is.
  private static let minimumCompressedBytes = 1000
  private static let compressedMediaTypes = Set(
    ImageType.mediaTypes + [ReportFormat.kmz.mediaType, "application/gzip", "application/zip"])

  /// Leaves the response as it is where gzip would gain nothing.
  mutating func compress() {
    guard body.count >= Self.minimumCompressedBytes, let mediaType = headers["Content-Type"],
      !Self.compressedMediaTypes.contains(mediaType), let compressed = try? TextBuffer(gzipping: body.bytes),
      compressed.count < body.count
    else { return }
    body = compressed
    headers["Content-Encoding"] = "gzip"
  }
}

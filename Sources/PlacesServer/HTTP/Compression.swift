import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesZlib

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
  private static let compressedMediaTypes = Set(ImageType.mediaTypes + [ReportFormat.kmz.mediaType])

  /// Leaves the response as it is where gzip would gain nothing.
  mutating func compress() {
    guard body.count >= Self.minimumCompressedBytes, let mediaType = headers["Content-Type"],
      !Self.compressedMediaTypes.contains(mediaType), let compressed = Self.gzip(body.bytes)
    else { return }
    body = compressed
    headers["Content-Encoding"] = "gzip"
  }

  /// `nil` if zlib fails, or the result would be no smaller.
  private static func gzip(_ bytes: UnsafeRawBufferPointer) -> TextBuffer? {
    var stream = z_stream()
    return withUnsafeMutablePointer(to: &stream) { stream in
      guard places_start_gzip_deflate(stream) == Z_OK else { return nil }
      defer { deflateEnd(stream) }
      let compressed = TextBuffer(capacity: bytes.count)
      compressed.append(upTo: bytes.count) { buffer in
        stream.pointee.next_in = UnsafeMutablePointer(mutating: bytes.bindMemory(to: UInt8.self).baseAddress)
        stream.pointee.avail_in = UInt32(bytes.count)
        stream.pointee.next_out = buffer.assumingMemoryBound(to: UInt8.self)
        stream.pointee.avail_out = UInt32(bytes.count)
        return deflate(stream, Z_FINISH) == Z_STREAM_END ? Int(stream.pointee.total_out) : 0
      }
      return compressed.count > 0 ? compressed : nil
    }
  }
}

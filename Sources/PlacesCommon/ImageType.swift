/// The kinds of picture that are stored and served. None of them can run a script.
package enum ImageType {
  package static let mediaTypes = ["image/jpeg", "image/png", "image/gif", "image/webp"]

  /// By the bytes, and not by anybody's word.
  package static func mediaType(of bytes: some Collection<UInt8>) -> String? {
    if bytes.starts(with: [0xff, 0xd8, 0xff]) { return "image/jpeg" }
    if bytes.starts(with: [0x89] + "PNG".utf8) { return "image/png" }
    if bytes.starts(with: "GIF8".utf8) { return "image/gif" }
    if bytes.dropFirst(8).starts(with: "WEBP".utf8) { return "image/webp" }
    return nil
  }
}

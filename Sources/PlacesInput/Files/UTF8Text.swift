import PlacesDB

extension String {
  /// The text of UTF-8 bytes. Any other encoding is refused, not guessed.
  init(utf8 bytes: some Sequence<UInt8>) throws {
    guard let text = String(validating: bytes, as: UTF8.self) else { throw PlacesError.notUTF8 }
    self = text
  }
}

extension Sequence<UInt8> {
  /// Whether the bytes are not valid UTF-8. Nothing is copied, so this suits a whole document.
  var isBrokenUTF8: Bool { transcode(makeIterator(), from: UTF8.self, to: UTF32.self, stoppingOnError: true) { _ in } }
}

extension PlacesError {
  static let notUTF8 = PlacesError(.invalidInput, "it is not UTF-8 text; save it again in that encoding (CSV UTF-8)")

  /// For a file with zero bytes near its start, other than those that pad the cells of a fixed-width export.
  static func notText(_ bytes: some Collection<UInt8>) -> PlacesError? {
    if let format = UnreadFormat(startOf: bytes) { return .unread(format) }
    let lines = bytes.prefix(1000).split(separator: UInt8(ascii: "\n"))
    guard lines.first?.contains(0) == true || lines.first?.isBrokenUTF8 == true && lines.joined().contains(0) else {
      return nil
    }
    return PlacesError(
      .invalidInput,
      "it is not text, or not UTF-8 text. The formats that are read are CSV, TSV, JSON, GeoJSON, GPX, TCX, KML and KMZ")
  }
}

extension [UInt8] {
  static let byteOrderMark: [UInt8] = [0xef, 0xbb, 0xbf]
}

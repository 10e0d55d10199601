import PlacesDB

extension String {
  /// The text of UTF-8 bytes. Any other encoding is refused, not guessed.
  init(utf8 bytes: some Sequence<UInt8>) throws {
    guard let text = String(validating: bytes, as: UTF8.self) else { throw PlacesError.notUTF8 }
    self = text
  }
}

extension UnsafeRawBufferPointer {
  /// The same test without the copy, for a whole document.
  func checkUTF8() throws {
    let isBroken = transcode(makeIterator(), from: UTF8.self, to: UTF32.self, stoppingOnError: true) { _ in }
    if isBroken { throw PlacesError.notUTF8 }
  }
}

extension PlacesError {
  static let notUTF8 = PlacesError(
    .invalidInput, "it is not UTF-8 text; save it again in that encoding (CSV UTF-8), or export it as GPX")
}

extension [UInt8] {
  static let byteOrderMark: [UInt8] = [0xef, 0xbb, 0xbf]
}

/// Escapes every byte of a part of an address but ASCII letters, digits, `-._~` and a few chosen ones.
package struct PercentEncoding: @unchecked Sendable {
  package static let strict = PercentEncoding()
  /// As MediaWiki writes a title in a path.
  package static let title = PercentEncoding(keeping: ";@$!*(),/:", space: "_")

  /// What each byte is written as, or zero if it is escaped. Threads would contend for an array's count of references.
  private let plainBytes = UnsafeMutablePointer<UInt8>.allocate(capacity: 256)

  /// Makes an encoding whose table is never freed, so only constants may be made with it.
  private init(keeping kept: String = "", space: Unicode.Scalar = "\0") {
    for byte in 0...UInt8.max {
      plainBytes[Int(byte)] = (byte | 0x20) &- UInt8(ascii: "a") < 26 || byte &- UInt8(ascii: "0") < 10 ? byte : 0
    }
    for byte in ("-._~" + kept).utf8 { plainBytes[Int(byte)] = byte }
    plainBytes[Int(UInt8(ascii: " "))] = UInt8(ascii: space)
  }

  /// Encodes the text into a buffer that is three times as long, and returns how many bytes it wrote.
  func encode(_ text: UnsafeRawBufferPointer, into buffer: UnsafeMutableRawBufferPointer) -> Int {
    func digit(_ value: UInt8) -> UInt8 { value &+ (value < 10 ? UInt8(ascii: "0") : UInt8(ascii: "A") - 10) }
    var count = 0
    for byte in text {
      let plain = plainBytes[Int(byte)]
      buffer[count] = plain
      count &+= 1
      guard plain == 0 else { continue }
      buffer[count &- 1] = UInt8(ascii: "%")
      buffer[count] = digit(byte >> 4)
      buffer[count &+ 1] = digit(byte & 15)
      count &+= 2
    }
    return count
  }
}

extension String {
  package func percentEncoded(as encoding: PercentEncoding = .strict) -> String {
    withBytes { bytes in
      String(unsafeUninitializedCapacity: bytes.count * 3) {
        encoding.encode(bytes, into: UnsafeMutableRawBufferPointer($0))
      }
    }
  }

  /// `nil` if an escape is malformed, or the bytes are not UTF-8.
  ///
  /// `removingPercentEncoding` is only in the whole of Foundation, which would put ICU into the C library.
  package var percentDecoded: String? {
    let pieces = utf8.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
    var bytes = Array(pieces[0])
    for piece in pieces.dropFirst() {
      let digits = piece.prefix(2).compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
      guard digits.count == 2 else { return nil }
      bytes.append(UInt8(digits[0] * 16 + digits[1]))
      bytes += piece.dropFirst(2)
    }
    return String(validating: bytes, as: UTF8.self)
  }
}

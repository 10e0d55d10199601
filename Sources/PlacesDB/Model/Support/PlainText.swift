// Numbers and addresses as text, the same under every locale.

extension Double {
  /// The shortest digits that read back as this number, with no `.0` and, for small numbers, no exponent.
  package var plainText: String {
    if self == rounded(), abs(self) < 1e15 { return String(Int(self)) }
    guard abs(self) < 0.001 else { return description }
    let text = TextBuffer()
    text.append(self)
    return text.string
  }

  package func plainText(decimals: Int) -> String { rounded(decimals: decimals).plainText }

  @inlinable package func rounded(decimals: Int) -> Double {
    let scale = (0..<decimals).reduce(1.0) { scale, _ in scale * 10 }
    return abs(self) < 1e15 ? (self * scale).rounded() / scale : self
  }
}

extension Int {
  /// With commas between thousands.
  package var grouped: String {
    self < 1000 ? String(self) : (self / 1000).grouped + "," + String(1000 + self % 1000).dropFirst()
  }

  /// The number and its noun, as `1 article` or `1,200 articles`.
  package func counting(_ noun: String) -> String { "\(grouped) \(noun)\(self == 1 ? "" : "s")" }
}

extension String {
  /// Without white space at either end.
  package var trimmed: String {
    // Finding a string's characters is slow, and most have printable ASCII at both ends.
    let printable: Range<UInt8> = 0x21..<0x7f
    if printable.contains(utf8.first ?? 0), printable.contains(utf8.last ?? 0) { return self }
    var rest = drop(while: \.isWhitespace)
    while rest.last?.isWhitespace == true { rest.removeLast() }
    return String(rest)
  }

  /// With one ASCII character in place of another, even where a combining mark follows it.
  package func replacing(ascii old: Unicode.Scalar, with new: Unicode.Scalar) -> String {
    var text = self
    return text.withUTF8 { bytes in
      String(decoding: bytes.map { $0 == UInt8(ascii: old) ? UInt8(ascii: new) : $0 }, as: UTF8.self)
    }
  }
}

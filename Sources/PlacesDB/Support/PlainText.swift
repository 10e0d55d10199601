// Numbers and addresses as text, the same under every locale.

extension Double {
  /// The shortest digits that read back as this number, with no `.0` and, for small numbers, no exponent.
  package var plainText: String {
    if self == rounded(), abs(self) < 1e15 { return String(Int(self)) }
    if abs(self) >= 0.001 { return description }
    let parts = abs(self).description.split { $0 == "e" }
    guard parts.count == 2, let exponent = Int(parts[1]), exponent < 0 else { return description }
    return (self < 0 ? "-0." : "0.") + String(repeating: "0", count: -exponent - 1) + parts[0].filter { $0 != "." }
  }

  package func plainText(decimals: Int) -> String { rounded(decimals: decimals).plainText }

  package func rounded(decimals: Int) -> Double {
    let scale = 10.0.raised(to: Double(decimals))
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
    var rest = drop(while: \.isWhitespace)
    while rest.last?.isWhitespace == true { rest.removeLast() }
    return String(rest)
  }

  /// Escapes every byte but ASCII letters, digits, `-._~` and those in `kept`.
  package func percentEncoded(keeping kept: String = "") -> String {
    func digit(_ value: UInt8) -> UInt8 { value < 10 ? UInt8(ascii: "0") + value : UInt8(ascii: "A") + value - 10 }
    let keptBits = ("-._~" + kept).utf8.reduce(UInt128.zero) { $0 | 1 << UInt128($1) }
    var text = self
    return text.withUTF8 { bytes in
      String(unsafeUninitializedCapacity: bytes.count * 3) { result in
        var count = 0
        for byte in bytes {
          let isLetterOrDigit = (byte | 0x20) &- UInt8(ascii: "a") < 26 || byte &- UInt8(ascii: "0") < 10
          if isLetterOrDigit || keptBits >> UInt128(byte) & 1 == 1 {
            result[count] = byte
            count += 1
          } else {
            result[count] = UInt8(ascii: "%")
            result[count + 1] = digit(byte >> 4)
            result[count + 2] = digit(byte & 15)
            count += 3
          }
        }
        return count
      }
    }
  }

  /// With one ASCII character in place of another, even where a combining mark follows it.
  package func replacing(ascii old: Unicode.Scalar, with new: Unicode.Scalar) -> String {
    var text = self
    return text.withUTF8 { bytes in
      String(decoding: bytes.map { $0 == UInt8(ascii: old) ? UInt8(ascii: new) : $0 }, as: UTF8.self)
    }
  }
}

// Numbers and addresses as text, the same under every locale.

extension Double {
  /// The shortest digits that read back as this number, with no `.0` and, for small numbers, no exponent.
  package var plainText: String {
    if self == rounded(), abs(self) < 1e15 { return String(Int(self)) }
    let parts = abs(self).description.split(separator: "e")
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

extension StringProtocol {
  /// Escapes every byte but ASCII letters, digits, `-._~` and those in `kept`.
  package func percentEncoded(keeping kept: String = "") -> String {
    var result = ""
    for byte in utf8 {
      let character = Character(Unicode.Scalar(byte))
      if byte < 128, character.isLetter || character.isNumber || "-._~".utf8.contains(byte) || kept.utf8.contains(byte)
      {
        result.append(character)
      } else {
        result += (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
      }
    }
    return result
  }
}

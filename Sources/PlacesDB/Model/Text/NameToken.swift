/// The token under which a whole name is filed: an other name, or the part of a title before its qualifier.
///
/// A token has the name's first letters, so that a name can be found by its start, and two characters of a hash of all
/// its letters.
enum NameToken {
  private static let keptLetterCount = 4
  private static let digits = Array("0123456789abcdefghijklmnopqrstuvwxyz".utf8)

  /// Names with the same folded letters have the same token.
  static func of(_ letters: [UInt32]) -> String {
    var utf8: [UInt8] = []
    append(of: letters, to: &utf8)
    return String(decoding: utf8, as: UTF8.self)
  }

  static func matching(_ letters: [UInt32]) -> TokenFormula.Token { TokenFormula.Token(text: of(letters)) }

  /// Stands for the token of every name with this start.
  static func starting(with letters: [UInt32]) -> TokenFormula.Token {
    TokenFormula.Token(text: of(Array(letters.prefix(keptLetterCount))), isPrefix: true)
  }

  static func append(of letters: some Collection<UInt32>, to utf8: inout [UInt8]) {
    utf8.append(UInt8(ascii: "_"))
    for scalar in letters.prefix(keptLetterCount) { utf8.append(scalar: scalar) }
    guard letters.count > keptLetterCount else { return }
    var digest = Digest()
    for scalar in letters { digest.add(word: UInt64(scalar)) }
    let number = digest.value & 0xffff_ffff
    utf8.append(digits[number % digits.count])
    utf8.append(digits[number / digits.count % digits.count])
  }
}

extension [UInt8] {
  /// In UTF-8.
  @inline(__always)
  mutating func append(scalar: UInt32) {
    if scalar < 0x80 {
      append(UInt8(truncatingIfNeeded: scalar))
    } else if let scalar = Unicode.Scalar(scalar) {
      append(contentsOf: scalar.utf8)
    }
  }
}

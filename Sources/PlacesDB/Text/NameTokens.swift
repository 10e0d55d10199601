/// The tokens under which `placesdb_word_index` files a title, and `placesdb_name_index` an other name.
enum NameTokens {
  private static let keptLetterCount = 4
  private static let digits = Array("0123456789abcdefghijklmnopqrstuvwxyz".utf8)

  /// Its words and, if it has a qualifier, the token of what stands before that.
  static func append(ofTitle title: String, to utf8: inout [UInt8], using text: inout FoldedText) {
    text.replace(with: title)
    for letter in text.letters {
      if letter.gap != .none { utf8.append(UInt8(ascii: " ")) }
      utf8.append(scalar: letter.scalar)
    }
    let name = QualifiedName(title)
    guard !name.qualifier.isEmpty else { return }
    text.replace(with: name.base)
    utf8.append(UInt8(ascii: " "))
    append(ofName: text.letters.lazy.map(\.scalar), to: &utf8)
  }

  /// The same for names with the same letters.
  static func token(ofName letters: [UInt32]) -> String {
    var utf8: [UInt8] = []
    append(ofName: letters, to: &utf8)
    return String(decoding: utf8, as: UTF8.self)
  }

  /// An expression that the token of every name with this start satisfies.
  static func expression(forNamesStartingWith letters: [UInt32]) -> String {
    "\"\(token(ofName: Array(letters.prefix(keptLetterCount))))\"*"
  }

  /// The first letters, so that a name can be found by its start, and two that stand for the rest.
  private static func append(ofName letters: some Collection<UInt32>, to utf8: inout [UInt8]) {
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

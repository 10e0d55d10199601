import PlacesCommon

/// A piece of written coordinates.
enum CoordinateToken: Equatable {
  case number(Double, isWhole: Bool, isSigned: Bool)
  /// 0 for degrees, 1 for minutes and 2 for seconds.
  case unit(Int)
  case compass(Hemisphere)
  case label(Axis)
  case letterO
  case separator

  private static let maximumLength = 200
  private static let byName = [String: CoordinateToken](naming: [
    (.unit(0), "° º ˚ ⁰ d deg degree degrees grad 度"), (.unit(1), "' ′ ’ ‘ ´ m min minute minutes 分"),
    (.unit(2), "\" ″ ” “ '' ′′ ’’ sec second seconds 秒"), (.separator, ", ; / |"), (.letterO, "o"),
    (.label(.latitude), "lat lat. latitude breite breitengrad latitud y"),
    (.label(.longitude), "lon lon. long long. lng longitude länge längengrad longitud x"),
  ]).merging(Hemisphere.byName.mapValues(compass)) { own, _ in own }
  private static let longestName = byName.keys.map(\.count).max() ?? 1

  var isNumber: Bool { if case .number = self { true } else { false } }

  /// `nil` if the text holds anything that coordinates do not.
  static func all(in text: String, decimalComma: Bool) -> [CoordinateToken]? {
    guard text.utf8.count <= maximumLength else { return nil }
    var rest = spelledOut(text)[...]
    // In "N52E4" the E is east.
    let allowsExponent = !rest.contains { $0 == "n" || $0 == "s" }
    var tokens: [CoordinateToken] = []
    while let character = rest.first {
      if let number = takeNumber(&rest, decimalComma: decimalComma, allowsExponent: allowsExponent) {
        tokens.append(number)
      } else if character.isWhitespace || "()[]{}:=".contains(character) {
        rest.removeFirst()
      } else if let token = takeName(&rest) {
        // A quotation mark is a unit only after a number.
        if case .unit = token, tokens.last?.isNumber != true, "\"'".contains(character) { continue }
        tokens.append(token)
      } else {
        return nil
      }
    }
    return tokens
  }

  /// In small letters, and without the marks that mean something else here than they usually do.
  private static func spelledOut(_ text: String) -> String {
    var spelled = ""
    let hasLetterForMinutes = zip(text, text.dropFirst()).contains { $0.isNumber && $1 == "m" }
    let endsInLetter = text.last?.isLetter == true
    for (character, next) in zip(text, text.dropFirst() + " ") {
      let followsDigit = spelled.last?.isNumber == true
      if character == "s", followsDigit, hasLetterForMinutes, next != "e" {
        // As in 52d21m36s.
        spelled += "\""
      } else {
        // As in 52-21.6N.
        spelled.append(character == "-" && followsDigit && endsInLetter ? " " : character)
      }
    }
    return spelled.lowercased().replacing(". ш", with: ".ш").replacing(". д", with: ".д")
  }

  private static func takeName(_ text: inout Substring) -> CoordinateToken? {
    for length in (1...longestName).reversed() {
      guard let token = byName[String(text.prefix(length))] else { continue }
      text = text.dropFirst(length)
      return token
    }
    return nil
  }

  private static func takeNumber(_ text: inout Substring, decimalComma: Bool, allowsExponent: Bool) -> CoordinateToken?
  {
    var rest = text
    func take(after leads: [String]) -> String {
      for lead in leads where rest.hasPrefix(lead) {
        let digits = rest.dropFirst(lead.count).prefix { $0.isASCII && $0.isNumber }
        guard !digits.isEmpty else { continue }
        rest = rest[digits.endIndex...]
        return lead + digits
      }
      return ""
    }
    let whole = take(after: ["", "-", "+"])
    let fraction = take(after: whole.isEmpty ? [] : decimalComma ? [".", ","] : ["."]).replacing(",", with: ".")
    let exponent = take(after: allowsExponent ? ["e", "e-", "e+"] : [])
    // "52.35.4" is a typo, not two numbers.
    guard !whole.isEmpty, rest.first != ".", let value = Double(whole + fraction + exponent) else { return nil }
    text = rest
    return .number(value, isWhole: fraction.isEmpty && exponent.isEmpty, isSigned: whole.first?.isNumber == false)
  }
}

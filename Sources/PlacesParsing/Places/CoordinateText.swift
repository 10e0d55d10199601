import PlacesDB

/// Reads degrees as people write them: decimal or with minutes and seconds, signed or with compass letters.
package enum CoordinateText {
  package struct Angle {
    package let degrees: Double
    /// Known if it has a compass letter or a label.
    package let axis: Axis?
    package let hasCompass: Bool
  }

  /// `nil` if the text is not meant as coordinates. It throws if it is, but they are wrong.
  package static func pair(_ text: String, first: Axis = .latitude) throws -> Coordinate? {
    try numbers(in: text, first: first)?.coordinate()
  }

  /// A pair whose range is still to be checked. `first` is the first number's axis, where the text does not tell.
  package static func numbers(in text: String, first: Axis) throws -> NumberPair? {
    let text = text.withPlainDigits
    let words = text.lowercased().split { $0.isWhitespace || $0 == "," }
    if words.count == 2, let left = Double(words[0]), let right = Double(words[1]), !text.contains("x") {
      let pair = NumberPair(latitude: left, longitude: right)
      return first == .latitude ? pair : pair.swapped
    }
    guard text.contains(where: \.isNumber) else { return nil }
    if let point = try WellKnownText.point(text) { return point }
    let plain = CoordinateToken.all(in: text, decimalComma: false) ?? []
    // A comma is a decimal mark only if the text makes no sense otherwise, and something else parts the two.
    let isParted = text.contains { $0.isWhitespace || $0 == ";" || $0 == "/" || $0.isLetter }
    for tokens in [plain, isParted ? CoordinateToken.all(in: text, decimalComma: true) ?? [] : []] {
      let found = readings(of: tokens[...], first: first)
      if found.count == 1 { return found[0] }
      let asEast = tokens.map { $0 == .letterO ? .compass(.east) : $0 }
      if asEast != tokens, !readings(of: asEast[...], first: first).isEmpty { throw PlacesError.unclearO(in: text) }
    }
    // E1, N7 and 49° North are names.
    let hasWord = text.split { !$0.isLetter }.contains { $0.count > 1 }
    let isMarked = !text.contains(where: \.isLetter) || text.contains(where: ".°".contains)
    guard !plain.isEmpty && !hasWord && isMarked || plain.count(where: \.isNumber) >= 4 || hasTwoMeasures(text) else {
      return nil
    }
    let cause =
      angle(plain[...]) == nil ? "cannot be read as a latitude and a longitude" : "is only one of two coordinates"
    throw PlacesError(.invalidInput, "'\(text.prefix(80))' \(cause); write both in degrees, as in 52.35 4.83")
  }

  /// One coordinate from a cell or an attribute. A missing value is an error, never zero.
  package static func single(_ text: String?, as axis: Axis) throws -> Double { try angle(text, as: axis).degrees }

  package static func angle(_ text: String?, as axis: Axis) throws -> Angle {
    guard let text = text?.withPlainDigits, !text.allSatisfy(\.isWhitespace) else {
      throw PlacesError(.invalidInput, "the \(axis) is missing")
    }
    if let value = Double(text), !text.utf8.contains(where: { $0 | 0x20 == UInt8(ascii: "x") }) {
      return Angle(degrees: value, axis: nil, hasCompass: false)
    }
    let tokens = CoordinateToken.all(in: text, decimalComma: true) ?? []
    if tokens.count(where: { $0 == .letterO }) == 1, axis == .longitude { throw PlacesError.unclearO(in: text) }
    // Around one number, brackets may be a spreadsheet's minus.
    guard !text.contains(where: "([{".contains), let angle = angle(tokens[...]), angle.axis ?? axis == axis else {
      throw PlacesError(.invalidInput, "'\(text.prefix(60))' is not a \(axis)")
    }
    return angle
  }

  /// Parts the degrees, minutes and seconds that a gazetteer writes together before a compass letter, as `402430N`.
  package static func unpackingDegrees(in text: String) throws -> String {
    guard text.utf8.count <= 40, let last = text.last, "NSEW".contains(last) else { return text }
    var rest = text[...]
    var unpacked = ""
    while let end = rest.firstIndex(where: "NSEW".contains) {
      let lead = rest.prefix { !$0.isNumber && !$0.isLetter }
      let digits = rest[lead.endIndex...].prefix { $0.isASCII && $0.isNumber }
      let fraction = rest[digits.endIndex..<end]
      guard (4...7).contains(digits.count), fraction.allSatisfy({ $0.isNumber || ". ".contains($0) }) else {
        return text
      }
      // Five digits are DDDMM or DMMSS. No latitude has three for its degrees, and no longitude starts with a 2.
      let isShort = "NS".contains(rest[end]) || digits.first ?? "0" > "1"
      guard digits.count != 5 || isShort || digits.first == "0" else {
        throw PlacesError(.invalidInput, "'\(text)' could end in minutes or in seconds; put spaces between its parts")
      }
      let partCount = digits.count > 5 || digits.count == 5 && isShort ? 4 : 2
      let parts = [digits.dropLast(partCount), digits.suffix(partCount).prefix(2), digits.suffix(partCount - 2)]
      unpacked += lead + parts.filter { !$0.isEmpty }.joined(separator: " ") + rest[digits.endIndex...end]
      rest = rest[end...].dropFirst()
    }
    return unpacked
  }

  package static func coordinate(latitude: String?, longitude: String?) throws -> Coordinate {
    try NumberPair(latitude: latitude, longitude: longitude).coordinate()
  }

  /// Whether it has two numbers as no name has them: with decimals, in degrees, or as long as a grid's metres.
  private static func hasTwoMeasures(_ text: String) -> Bool {
    let numbers = text.split { !$0.isNumber && $0 != "." }
    return numbers.count { $0.drop { $0 != "." }.count(where: \.isNumber) >= 2 || $0.count >= 6 } >= 2
      || text.count { $0 == "°" } >= 2
  }

  /// Every way to cut the tokens into two angles.
  private static func readings(of tokens: ArraySlice<CoordinateToken>, first: Axis) -> [NumberPair] {
    // As in "lon, lat: 4.83, 52.35".
    let lead = tokens.prefix { !$0.isNumber }.filter { $0 != .separator }
    if case .label(let axis) = lead.first, lead.dropFirst().first == .label(axis.other),
      let end = tokens.firstIndex(of: .label(axis.other))
    {
      return readings(of: tokens[(end + 1)...], first: axis)
    }
    let isMarked = tokens.contains { !$0.isNumber && $0 != .separator }
    return tokens.indices.compactMap { cut in
      let head = tokens[..<cut]
      let tail = tokens[cut...].dropFirst(tokens[cut] == .separator ? 1 : 0)
      guard isMarked || head.count + tail.count == 2, let left = angle(head), let right = angle(tail),
        left.axis?.other == right.axis
      else { return nil }
      return left.axis ?? first == .latitude
        ? NumberPair(latitude: left.degrees, longitude: right.degrees)
        : NumberPair(latitude: right.degrees, longitude: left.degrees)
    }
  }

  private static func angle(_ tokens: ArraySlice<CoordinateToken>) -> Angle? {
    var tokens = tokens
    var label: Axis?
    if case .label(let axis) = tokens.first {
      tokens.removeFirst()
      label = axis
    }
    var hemisphere: Hemisphere?
    if case .compass(let found) = tokens.first {
      tokens.removeFirst()
      hemisphere = found
    } else if case .compass(let found) = tokens.last {
      tokens.removeLast()
      hemisphere = found
    }
    guard label == nil || hemisphere == nil || label == hemisphere?.axis else { return nil }
    var sign = hemisphere?.sign ?? 1
    var degrees: Double?
    for (unit, parts) in [1.0, 60, 3600].enumerated() where !tokens.isEmpty {
      guard case .number(let value, let isWhole, let isSigned) = tokens.popFirst() else { return nil }
      if tokens.first == .unit(unit) { tokens.removeFirst() }
      guard isWhole || tokens.isEmpty, unit == 0 ? hemisphere == nil || !isSigned : value < 60 && !isSigned else {
        return nil
      }
      if value.sign == .minus { sign = -1 }
      degrees = (degrees ?? 0) + abs(value) / parts
    }
    guard tokens.isEmpty, let degrees else { return nil }
    return Angle(degrees: sign * degrees, axis: label ?? hemisphere?.axis, hasCompass: hemisphere != nil)
  }
}

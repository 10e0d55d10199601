import PlacesDB

enum Axis: String {
  case latitude, longitude

  var other: Axis { self == .latitude ? .longitude : .latitude }
}

/// One side of the equator or of Greenwich.
struct Hemisphere: Equatable {
  static let north = Hemisphere(axis: .latitude, sign: 1)
  static let south = Hemisphere(axis: .latitude, sign: -1)
  static let east = Hemisphere(axis: .longitude, sign: 1)
  static let west = Hemisphere(axis: .longitude, sign: -1)

  /// In small letters. `o` is missing on purpose: see ``PlacesError/unclearO``.
  static let byName = [String: Hemisphere](naming: [
    (.north, "n north northern nord norte noord nb с.ш. 北緯 北纬"),
    (.south, "s south southern süd sud sur sul zuid zb ю.ш. 南緯 南纬"),
    (.east, "e east eastern ost est este leste oost ol в.д. 東経 東經 东经"),
    (.west, "w west western ouest oeste ovest wl з.д. 西経 西經 西经"),
  ])

  let axis: Axis
  let sign: Double
}

/// A piece of written coordinates.
enum CoordinateToken: Equatable {
  case number(Double, isWhole: Bool, isSigned: Bool)
  /// 0 for degrees, 1 for minutes and 2 for seconds.
  case unit(Int)
  case compass(Hemisphere)
  case label(Axis)
  case letterO
  case separator

  private static let greatestLength = 200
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
    guard text.utf8.count <= greatestLength else { return nil }
    var rest = text.lowercased().replacing(". ш", with: ".ш").replacing(". д", with: ".д")[...]
    // In "N52E4" the E is east.
    let allowsExponent = !rest.contains { $0 == "n" || $0 == "s" }
    var tokens: [CoordinateToken] = []
    var hasLetterForMinutes = false
    while let character = rest.first {
      if let number = takeNumber(&rest, decimalComma: decimalComma, allowsExponent: allowsExponent) {
        tokens.append(number)
      } else if character.isWhitespace || "()[]{}:=".contains(character) {
        rest.removeFirst()
      } else if var token = takeName(&rest) {
        // In "52d21m36s" the s is not south.
        if hasLetterForMinutes, token == .compass(.south), tokens.last?.isNumber == true { token = .unit(2) }
        if !token.isNumber { hasLetterForMinutes = character == "m" }
        // A quotation mark is a unit only after a number.
        if case .unit = token, tokens.last?.isNumber != true, "\"'".contains(character) { continue }
        tokens.append(token)
      } else {
        return nil
      }
    }
    return tokens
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
    // "52.35.4" is a slip, not two numbers.
    guard !whole.isEmpty, rest.first != ".", let value = Double(whole + fraction + exponent) else { return nil }
    text = rest
    return .number(value, isWhole: fraction.isEmpty && exponent.isEmpty, isSigned: whole.first?.isNumber == false)
  }
}

extension Dictionary where Key == String {
  /// Each value under each of its names, which spaces part.
  init(naming values: [(value: Value, names: String)]) {
    self.init(uniqueKeysWithValues: values.flatMap { value, names in names.words.map { ($0, value) } })
  }
}

extension String {
  var words: [String] { split(whereSeparator: \.isWhitespace).map(String.init) }

  /// With ASCII for the digits and signs of other keyboards, and without the invisible marks that pasted text carries.
  var withPlainDigits: String {
    guard !utf8.allSatisfy({ $0 < 0x80 }) else { return self }
    let scalars = unicodeScalars.filter { $0.properties.generalCategory != .format }.map { scalar -> Unicode.Scalar in
      switch scalar {
      case "！"..."～": Unicode.Scalar(UInt8(scalar.value - 0xfee0))
      case "−", "‐"..."—": "-"
      case "٫": "."
      case "،", "、": ","
      case _ where scalar.properties.numericType == .decimal:
        Unicode.Scalar(UInt8(ascii: "0") + UInt8(scalar.properties.numericValue ?? 0))
      default: scalar
      }
    }
    return String(UnicodeScalarView(scalars))
  }
}

extension PlacesError {
  static func unclearO(in text: String) -> PlacesError {
    PlacesError(
      .invalidInput, "in '\(text.prefix(80))' the O is east in German and west in French or Spanish; write E or W")
  }
}

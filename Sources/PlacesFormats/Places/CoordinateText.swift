import Foundation
import PlacesDB

/// Reads degrees as people write them: decimal or with minutes and seconds, signed or with compass letters.
enum CoordinateText {
  enum Axis: String { case latitude, longitude }

  private enum Token: Equatable {
    case number(Double, isWhole: Bool, isSigned: Bool)
    /// 0 for degrees, 1 for minutes and 2 for seconds.
    case unit(Int)
    case compass(Axis, sign: Double)
    case separator
  }

  private struct Angle {
    let degrees: Double
    /// Known if it has a compass letter.
    let axis: Axis?
  }

  private struct Reading {
    let latitude: Double
    let longitude: Double
  }

  private static let greatestLength = 200
  private static let symbols: [Character: Token] = {
    let groups: [String: Token] = [
      "°º˚": .unit(0), "'′’‘´": .unit(1), "\"″”“": .unit(2), ",;/|": .separator,
      "Nn": .compass(.latitude, sign: 1), "Ss": .compass(.latitude, sign: -1),
      "Ee": .compass(.longitude, sign: 1), "Ww": .compass(.longitude, sign: -1),
    ]
    return groups.reduce(into: [:]) { symbols, group in
      for character in group.key { symbols[character] = group.value }
    }
  }()

  /// `nil` if the text is not meant as coordinates. It throws if it is, but they are wrong.
  static func pair(_ text: String) throws -> Coordinate? {
    let words = text.lowercased().split { $0.isWhitespace || $0 == "," }
    if words.count == 2, let latitude = Double(words[0]), let longitude = Double(words[1]), !text.contains("x") {
      return try Coordinate(latitude: latitude, longitude: longitude)
    }
    guard text.contains(where: \.isNumber), let plain = tokens(text, decimalComma: false) else { return nil }
    // A comma is a decimal mark only if the text makes no sense otherwise, and something else parts the two.
    let isParted = text.contains { $0.isWhitespace || $0 == ";" || $0 == "/" || $0.isLetter }
    for candidate in [plain, isParted ? tokens(text, decimalComma: true) ?? [] : []] {
      let readings = readings(of: candidate[...])
      if readings.count == 1 { return try Coordinate(latitude: readings[0].latitude, longitude: readings[0].longitude) }
    }
    // E1 and N7 are names.
    guard !text.contains(where: \.isLetter) || text.contains(where: ".°".contains) else { return nil }
    let cause =
      angle(plain[...]) == nil ? "cannot be read as a latitude and a longitude" : "is only one of two coordinates"
    throw PlacesError(.invalidInput, "'\(text)' \(cause); write both, as in 52.35 4.83")
  }

  /// One coordinate from a cell or an attribute. A missing value is an error, never zero.
  static func single(_ text: String?, as axis: Axis) throws -> Double {
    guard let text, !text.allSatisfy(\.isWhitespace) else { throw PlacesError(.invalidInput, "the \(axis) is missing") }
    if let value = Double(text), !text.utf8.contains(where: { $0 | 0x20 == UInt8(ascii: "x") }) { return value }
    // Around one number, brackets may be a spreadsheet's minus.
    guard !text.contains("("), let angle = tokens(text, decimalComma: true).flatMap({ angle($0[...]) }),
      angle.axis ?? axis == axis
    else {
      throw PlacesError(.invalidInput, "'\(text.prefix(60))' is not a \(axis)")
    }
    return angle.degrees
  }

  static func coordinate(latitude: String?, longitude: String?) throws -> Coordinate {
    try Coordinate(latitude: single(latitude, as: .latitude), longitude: single(longitude, as: .longitude))
  }

  /// Every way to cut the tokens into two angles.
  private static func readings(of tokens: ArraySlice<Token>) -> [Reading] {
    let isMarked = tokens.contains { if case .number = $0 { false } else { $0 != .separator } }
    return tokens.indices.compactMap { cut in
      let head = tokens[..<cut]
      let tail = tokens[cut...].dropFirst(tokens[cut] == .separator ? 1 : 0)
      guard isMarked || head.count + tail.count == 2, let first = angle(head), let second = angle(tail) else {
        return nil
      }
      return switch (first.axis, second.axis) {
      case (nil, nil), (.latitude, .longitude): Reading(latitude: first.degrees, longitude: second.degrees)
      case (.longitude, .latitude): Reading(latitude: second.degrees, longitude: first.degrees)
      default: nil
      }
    }
  }

  private static func angle(_ tokens: ArraySlice<Token>) -> Angle? {
    var tokens = tokens
    var axis = Axis?.none
    var sign = 1.0
    if case .compass(let found, let direction) = tokens.first {
      tokens = tokens.dropFirst()
      axis = found
      sign = direction
    } else if case .compass(let found, let direction) = tokens.last {
      tokens = tokens.dropLast()
      axis = found
      sign = direction
    }
    var degrees: Double?
    for (unit, parts) in [1.0, 60, 3600].enumerated() where !tokens.isEmpty {
      guard case .number(let value, let isWhole, let isSigned) = tokens.popFirst() else { return nil }
      if tokens.first == .unit(unit) { tokens.removeFirst() }
      guard isWhole || tokens.isEmpty, unit == 0 ? axis == nil || !isSigned : value < 60 && !isSigned else {
        return nil
      }
      if value.sign == .minus { sign = -1 }
      degrees = (degrees ?? 0) + abs(value) / parts
    }
    return tokens.isEmpty ? degrees.map { Angle(degrees: sign * $0, axis: axis) } : nil
  }

  /// `nil` if the text holds anything that coordinates do not.
  private static func tokens(_ text: String, decimalComma: Bool) -> [Token]? {
    guard text.utf8.count <= greatestLength else { return nil }
    var rest = text.replacing("''", with: "\"").replacing("′′", with: "\"").replacing("−", with: "-").replacing(
      "–", with: "-")[...]
    // In "N52E4" the E is east.
    let allowsExponent = !rest.contains { "NSns".contains($0) }
    var tokens: [Token] = []
    while let character = rest.first {
      if let number = takeNumber(&rest, decimalComma: decimalComma, allowsExponent: allowsExponent) {
        tokens.append(number)
        continue
      }
      rest.removeFirst()
      if character.isWhitespace || "():".contains(character) { continue }
      guard let symbol = symbols[character] else { return nil }
      tokens.append(symbol)
    }
    return tokens
  }

  private static func takeNumber(_ text: inout Substring, decimalComma: Bool, allowsExponent: Bool) -> Token? {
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
    let exponent = take(after: allowsExponent ? ["e", "e-", "e+", "E", "E-", "E+"] : [])
    // "52.35.4" is a slip, not two numbers.
    guard !whole.isEmpty, rest.first != ".", let value = Double(whole + fraction + exponent) else { return nil }
    text = rest
    return .number(value, isWhole: fraction.isEmpty && exponent.isEmpty, isSigned: whole.first?.isNumber == false)
  }
}

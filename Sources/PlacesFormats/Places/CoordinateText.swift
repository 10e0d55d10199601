import Foundation
import PlacesDB

/// Reads degrees as people write them: decimal or with minutes and seconds, signed or with compass letters.
enum CoordinateText {
  struct Angle {
    let degrees: Double
    /// Known if it has a compass letter or a label.
    let axis: Axis?
    let hasCompass: Bool
  }

  private struct Reading {
    let latitude: Double
    let longitude: Double
  }

  /// `nil` if the text is not meant as coordinates. It throws if it is, but they are wrong.
  ///
  /// `first` is the axis of the first number, where the text itself does not tell.
  static func pair(_ text: String, first: Axis = .latitude) throws -> Coordinate? {
    let text = text.withPlainDigits
    let words = text.lowercased().split { $0.isWhitespace || $0 == "," }
    if words.count == 2, let left = Double(words[0]), let right = Double(words[1]), !text.contains("x") {
      return try first == .latitude
        ? Coordinate(latitude: left, longitude: right) : Coordinate(latitude: right, longitude: left)
    }
    guard text.contains(where: \.isNumber) else { return nil }
    if let point = try WellKnownText.point(text) { return point }
    let plain = CoordinateToken.all(in: text, decimalComma: false) ?? []
    // A comma is a decimal mark only if the text makes no sense otherwise, and something else parts the two.
    let isParted = text.contains { $0.isWhitespace || $0 == ";" || $0 == "/" || $0.isLetter }
    for tokens in [plain, isParted ? CoordinateToken.all(in: text, decimalComma: true) ?? [] : []] {
      let found = readings(of: tokens[...], first: first)
      if found.count == 1 { return try Coordinate(latitude: found[0].latitude, longitude: found[0].longitude) }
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
  static func single(_ text: String?, as axis: Axis) throws -> Double { try angle(text, as: axis).degrees }

  static func angle(_ text: String?, as axis: Axis) throws -> Angle {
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

  static func coordinate(latitude: String?, longitude: String?) throws -> Coordinate {
    try Coordinate(latitude: single(latitude, as: .latitude), longitude: single(longitude, as: .longitude))
  }

  /// Whether it has two numbers as no name has them: with decimals, in degrees, or as long as a grid's metres.
  private static func hasTwoMeasures(_ text: String) -> Bool {
    let numbers = text.split { !$0.isNumber && $0 != "." }
    return numbers.count { $0.drop { $0 != "." }.count(where: \.isNumber) >= 2 || $0.count >= 6 } >= 2
      || text.count { $0 == "°" } >= 2
  }

  /// Every way to cut the tokens into two angles.
  private static func readings(of tokens: ArraySlice<CoordinateToken>, first: Axis) -> [Reading] {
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
        ? Reading(latitude: left.degrees, longitude: right.degrees)
        : Reading(latitude: right.degrees, longitude: left.degrees)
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

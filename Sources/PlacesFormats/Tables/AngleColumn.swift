import PlacesDB

/// The column of a latitude or a longitude, with all that its heading and other columns say about its meaning.
struct AngleColumn {
  /// What a column adds to another's degrees.
  enum Part { case minutes, seconds, hemisphere }

  private static let hemisphereWords = Set("hemisphere hemi hem ref dir direction sign ns ew".words)
  private static let scales = [String: Double](naming: [
    (180 / .pi, "rad radian radians"), (180 / 2.0.raised(to: 31), "semicircle semicircles"),
  ])
  private static let divisors = [String: Double](naming: [(1e5, "e5"), (1e6, "e6 microdegrees"), (1e7, "e7")])
  /// Their numbers look like degrees in WGS 84, and are not.
  private static let foreignNotations = Set(
    "nad27 ed50 osgb36 agd66 agd84 sad69 dhdn ntf pulkovo gcj gcj02 bd09 ddmm dddmm ddmmss dddmmss nmea gon".words)

  let axis: Axis
  let index: Int
  private let heading: Heading
  private let scale: Double?
  private let divisor: Double?
  /// Whether the heading says that its numbers count west or south.
  private let countsBackwards: Bool
  var parts: [Part: Int] = [:]

  init(_ axis: Axis, at index: Int, in headings: [Heading]) throws {
    heading = headings[index]
    self.axis = axis
    self.index = index
    let terms = heading.terms
    try Self.refuseForeignNotation(in: heading)
    scale = terms.lazy.compactMap { Self.scales[$0] }.first
    divisor = terms.lazy.compactMap { Self.divisors[$0] }.first
    countsBackwards = Self.countsBackwards(heading, on: axis)
  }

  /// Whether a cell is simply degrees.
  var isPlain: Bool { scale == nil && divisor == nil && !countsBackwards && parts.isEmpty && !isSexagesimal }

  private var isSexagesimal: Bool { heading.words.contains("dms") }

  /// `hemisphere` is the cell that gives the sign, if there is one.
  func degrees(hemisphere: String?, cell: (Int) throws -> String?) throws -> Double {
    let pieces = try [index, parts[.minutes], parts[.seconds]].compactMap { $0 }.map(cell)
    let text = pieces[0] == nil ? nil : pieces.map { $0 ?? "0" }.joined(separator: " ")
    if isSexagesimal, let text, Double(text) != nil {
      throw PlacesError(
        .invalidInput, "'\(text)' under '\(heading.text)' does not part its degrees, minutes and seconds")
    }
    let angle = try CoordinateText.angle(text, as: axis)
    let degrees = angle.degrees * (scale ?? 1) / (divisor ?? 1)
    if let sign = try hemisphere.flatMap(sign) {
      guard degrees >= 0 && !angle.hasCompass || degrees * sign >= 0 else {
        throw PlacesError(.invalidInput, "the \(axis) '\(text ?? "")' is not in the hemisphere '\(hemisphere ?? "")'")
      }
      return sign * abs(degrees)
    }
    guard !angle.hasCompass, degrees != 0 else { return degrees }
    if parts[.hemisphere] != nil, hemisphere == nil, degrees > 0 {
      throw PlacesError(.invalidInput, "the \(axis)'s hemisphere is missing")
    }
    guard !countsBackwards || degrees > 0 || heading.hasSigns else {
      throw PlacesError(
        .invalidInput,
        "a negative number under '\(heading.text)' could mean either side; take the side out of the header")
    }
    return countsBackwards ? -degrees : degrees
  }

  /// `nil` for the other axis's letter, and for a number that is no sign.
  private func sign(of cell: String) throws -> Double? {
    if let sign = ["+": 1.0, "1": 1, "-": -1, "-1": -1][cell] { return sign }
    guard Double(cell) == nil else { return nil }
    let name = cell.withPlainDigits.lowercased().filter { $0 != "°" && !$0.isWhitespace }
    // One cell may serve both axes, as "SW".
    let names = Hemisphere.byName[name] == nil && name.count == 2 ? name.map(String.init) : [name]
    let sides = names.compactMap { Hemisphere.byName[$0] }
    guard sides.count == names.count else {
      throw names.contains("o")
        ? PlacesError.unclearO(in: cell) : PlacesError(.invalidInput, "'\(cell.prefix(30))' is not a hemisphere")
    }
    return sides.first { $0.axis == axis }?.sign
  }

  static func refuseForeignNotation(in heading: Heading) throws {
    guard let notation = heading.terms.first(where: foreignNotations.contains) else { return }
    throw PlacesError(
      .invalidInput, "the column '\(heading.text)' is in \(notation.uppercased()); convert it to degrees in WGS 84")
  }

  /// As `Longitude (°W)` and `lon (+W/-E)` do, and `lon (E/W)` and `lon (west is negative)` do not.
  static func countsBackwards(_ heading: Heading, on axis: Axis) -> Bool {
    // The E of "E7" is no side.
    let words = heading.terms.contains { divisors[$0] != nil } ? heading.words.filter { $0 != "e" } : heading.words
    let signs = words.compactMap { Hemisphere.byName[$0] }.filter { $0.axis == axis }.map(\.sign)
    guard let first = signs.first else { return false }
    guard heading.hasSigns else { return !signs.contains(1) }
    let markedWords = heading.text.lowercased().replacing("+", with: " pos ").replacing("-", with: " neg ").split {
      !$0.isLetter
    }
    let firstMark = markedWords.first { $0.hasPrefix("pos") || $0.hasPrefix("neg") }
    return (first < 0) == (firstMark?.hasPrefix("pos") == true)
  }

  /// What the column at an index adds to another, judging by its heading and the one before.
  static func part(at index: Int, in headings: [Heading]) -> Part? {
    let heading = headings[index]
    if heading.hemisphereAxis != nil || heading.has(anyOf: heading.mention == nil ? ["hemisphere"] : hemisphereWords) {
      return .hemisphere
    }
    guard heading.mention != nil || heading.words.count(where: { Int($0) == nil }) == 1 else { return nil }
    if heading.has(anyOf: ["m", "min", "mins", "minute", "minutes"]) { return .minutes }
    let followsMinutes = index > 0 && part(at: index - 1, in: headings) == .minutes
    return heading.has(anyOf: ["sec", "secs", "second", "seconds"]) || followsMinutes && heading.has(anyOf: ["s"])
      ? .seconds : nil
  }
}

extension Heading {
  /// Its words, and each joined to the next, as `nad27`.
  fileprivate var terms: [String] { words + zip(words, words.dropFirst()).map(+) }

  /// Whether it says which side is positive.
  fileprivate var hasSigns: Bool {
    has(anyOf: ["positive", "negative", "pos", "neg"]) || text.contains("+")
      || text.drop { $0 != "(" && $0 != "[" }.contains("-")
  }

  /// For one such as `N/S` or `east_west`.
  var hemisphereAxis: Axis? {
    let letters = words.filter { !["or", "indicator", "hemisphere"].contains($0) }
    guard mention == nil, letters.allSatisfy({ $0.count <= 2 || Hemisphere.byName[$0] != nil }) else { return nil }
    let initials = letters.count == 1 ? letters[0] : String(letters.compactMap(\.first))
    return ["ns", "sn", "nz"].contains(initials)
      ? .latitude : ["ew", "we", "eo", "ow"].contains(initials) ? .longitude : nil
  }
}

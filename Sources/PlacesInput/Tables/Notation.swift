import PlacesCommon
import PlacesDB
import PlacesParsing

/// What a heading says about how the numbers under it are written.
struct Notation: Equatable {
  /// Which way its numbers count.
  enum Direction {
    case usual
    /// As under `°W`, where a negative number could mean either side.
    case backwards
    /// As under `+W/-E`.
    case backwardsWithSigns
    /// As under `°O`.
    case unclear
  }

  private static let unitsPerDegree = [String: Double](naming: [
    (.pi / 180, "rad radian radians"), (2.0.raised(to: 31) / 180, "semicircle semicircles"), (1e5, "e5"),
    (1e6, "e6 microdegrees"), (1e7, "e7"),
  ])
  /// Datums and grids whose numbers may look like degrees in WGS 84.
  private static let otherSystems = Set(
    """
    nad27 ed50 osgb36 osgb agd66 agd84 sad69 dhdn ntf pulkovo bessel tokyodatum 日本測地系 wgs72 utm lambert l93 lv03 lv95
    """.words)
  /// Packings, shifts and units that are not read, and numbers that only go with a position.
  private static let otherMeanings = Set(
    "gcj gcj02 bd09 ddmm dddmm ddmmss dddmmss nmea gon max err error accuracy uncertainty delta".words)
  /// Russian abbreviates the sides to these.
  private static let sides = Hemisphere.byName.merging(["ю": .south, "з": .west]) { own, _ in own }

  static let plain = Notation(of: Heading(""), on: .latitude)

  let unitsPerDegree: Double
  let isSexagesimal: Bool
  let direction: Direction

  init(of heading: Heading, on axis: Axis) {
    let terms = heading.terms
    unitsPerDegree = terms.lazy.compactMap { Self.unitsPerDegree[$0] }.first ?? 1
    isSexagesimal = terms.contains("dms") || [Heading.degreeWords, Heading.minuteWords].allSatisfy(heading.has)
    direction = Self.direction(of: heading, on: axis)
  }

  /// What the heading says that its numbers are, if that is not degrees in WGS 84.
  static func foreignMeaning(of heading: Heading) -> String? {
    if let term = heading.terms.first(where: { otherSystems.contains($0) || otherMeanings.contains($0) }) {
      return term.uppercased()
    }
    guard isOtherSystem(heading) else { return nil }
    return heading.has(anyOf: ["epsg"]) ? "another system" : "a length or a projected system"
  }

  /// An `m` is minutes beside degrees, and metres otherwise.
  static func isOtherSystem(_ heading: Heading) -> Bool {
    heading.terms.contains(where: otherSystems.contains) || heading.has(anyOf: ["epsg"]) && !heading.namesWGS84
      || heading.has(anyOf: Heading.lengthWords) && !heading.has(anyOf: Heading.degreeWords.union(["dd"]))
  }

  private static func direction(of heading: Heading, on axis: Axis) -> Direction {
    let words = heading.words
    func sign(_ word: Heading.Word) -> Double? { sides[word.text].flatMap { $0.axis == axis ? $0.sign : nil } }
    if let isPositive = firstMarkIsPositive(in: heading), let first = words.lazy.compactMap(sign).first {
      return (first < 0) == isPositive ? .backwardsWithSigns : .usual
    }
    let stated = words.indices.filter { words[$0].text.count > 1 || isSide(letterAt: $0, in: words) }.map { words[$0] }
    let signs = stated.compactMap(sign)
    if signs.isEmpty, axis == .longitude, stated.contains(where: { $0.text == "o" }) { return .unclear }
    return signs.contains(-1) && !signs.contains(1) ? .backwards : .usual
  }

  /// As in `Long W`, `(W)` and `°W`, and not in `U.S.`, `store's`, `w/o`, `E/W` or `D M S`.
  private static func isSide(letterAt index: Int, in words: [Heading.Word]) -> Bool {
    let word = words[index]
    guard !".'’/".contains(word.before), word.after != "/", !word.after.isNumber else { return false }
    let neighbours = [index - 1, index + 1].filter(words.indices.contains).map { words[$0].text }
    return "°º".contains(word.before) || "([".contains(word.before) && ")]".contains(word.after)
      || neighbours.contains { Heading.namesAxis($0) || Heading.degreeWords.contains($0) }
  }

  /// For a heading that says which side has which sign. A hyphen, a dash or the sign of a number says no such thing.
  private static func firstMarkIsPositive(in heading: Heading) -> Bool? {
    if let word = heading.words.first(where: { ["pos", "positive", "neg", "negative"].contains($0.text) }) {
      return word.text.hasPrefix("pos")
    }
    let characters = [" "] + Array(heading.text.prefix(100)) + [" "]
    let mark = characters.indices.first { index in
      guard "+-−".contains(characters[index]), !characters[index + 1].isNumber else { return false }
      let around = [characters[index - 1], characters[index + 1]]
      return characters[index] == "+" || !around.allSatisfy { $0.isLetter || $0.isNumber } && around != [" ", " "]
    }
    return mark.map { characters[$0] == "+" }
  }
}

import PlacesDB
import PlacesParsing

/// The column of a latitude or a longitude, with those of its minutes and seconds.
struct AngleColumn {
  let axis: Axis
  let index: Int
  private let heading: Heading
  private let notation: Notation
  /// Those that may hold its minutes and seconds, in that order.
  private(set) var partIndices: [Int] = []

  private init(_ axis: Axis, at index: Int, in headings: [Heading]) {
    self.axis = axis
    self.index = index
    heading = headings[index]
    notation = Notation(of: heading, on: axis)
  }

  /// The latitude's and the longitude's.
  static func pair(latitude: Int, longitude: Int, in sample: Sample) -> [AngleColumn] {
    let headings = sample.headings
    var columns = [Self(.latitude, at: latitude, in: headings), Self(.longitude, at: longitude, in: headings)]
    // Minutes beside only one of the two are those of a walk, and those beside a maximum are a minimum.
    guard !headings.contains(where: { $0.mention != nil && $0.has(anyOf: ["max"]) }) else { return columns }
    let parts = columns.map { $0.parts(in: sample) }
    let count = min(parts[0].count, parts[1].count)
    for side in columns.indices { columns[side].partIndices = Array(parts[side].prefix(count)) }
    return columns
  }

  /// Whether a cell is simply degrees.
  var isPlain: Bool { notation == .plain && partIndices.isEmpty }

  func roles(in headings: [Heading]) -> [String] {
    let direction = notation.direction == .usual ? "" : axis == .latitude ? ", counting south" : ", counting west"
    return ["\(heading.quoted) as the \(axis)\(direction)"]
      + zip(partIndices, ["minutes", "seconds"]).map { "\(headings[$0].quoted) as its \($1)" }
  }

  /// `side` is what another column says of the hemisphere. With `needsSide`, a number without a sign is incomplete.
  func degrees(side: Hemisphere?, needsSide: Bool, cell: (Int) throws -> String?) throws -> Double {
    let text = try wholeText(cell: cell).map(CoordinateText.unpackingDegrees)
    if notation.isSexagesimal, let text, Double(text) != nil {
      throw PlacesError(
        .invalidInput, "'\(text)' under '\(heading.text)' does not part its degrees, minutes and seconds")
    }
    let angle = try CoordinateText.angle(text, as: axis)
    let degrees = angle.degrees / notation.unitsPerDegree
    if let side { return try side.applied(to: degrees, hasSide: angle.hasCompass) }
    guard !angle.hasCompass, degrees != 0 else { return degrees }
    if needsSide, degrees > 0 { throw PlacesError(.invalidInput, "the \(axis)'s hemisphere is missing") }
    switch notation.direction {
    case .usual: return degrees
    case .backwardsWithSigns: return -degrees
    case .unclear: throw PlacesError.unclearO(in: heading.text)
    case .backwards:
      guard degrees < 0 else { return -degrees }
      throw PlacesError(
        .invalidInput,
        "a negative number under '\(heading.text)' could mean either side; take the side out of the header")
    }
  }

  private func wholeText(cell: (Int) throws -> String?) throws -> String? {
    guard let degrees = try cell(index) else { return nil }
    guard !partIndices.isEmpty else { return degrees }
    var parts = try partIndices.map { try cell($0).flatMap { $0.meansNoValue ? nil : $0 } }
    while parts.last == .some(nil) { parts.removeLast() }
    return ([degrees] + parts).map { Self.withoutZeroFraction($0 ?? "0") }.joined(separator: " ")
  }

  private static func withoutZeroFraction(_ text: String) -> String {
    text.hasSuffix(".0") ? String(text.dropLast(2)) : text
  }

  /// Those that are named so, or else those that follow under the same merged heading.
  private func parts(in sample: Sample) -> [Int] {
    let headings = sample.headings
    var found: [Int] = []
    for unit in [Heading.Unit.minutes, .seconds] {
      let own = headings.indices.first { other in
        let mention = headings[other].mention
        return mention?.axis == axis && mention?.subject == heading.mention?.subject ?? ""
          && headings[other].unit == unit
      }
      let next = (found.last ?? index) + 1
      let follows = sample.hasNeighbours && next < headings.count && headings[next].mayFollow(as: unit)
      guard let part = own ?? (follows ? next : nil), part != index, holdsParts(part, in: sample) else { break }
      found.append(part)
    }
    return found
  }

  /// Degrees with decimals have no minutes, whatever stands beside them.
  private func holdsParts(_ part: Int, in sample: Sample) -> Bool {
    let filled = sample.rows.filter { $0[index] != nil && $0[part]?.meansNoValue == false }
    let fitting = filled.count { row in
      row[part]?.first?.isNumber == true && !Self.withoutZeroFraction(row[index] ?? "").contains(where: ".,".contains)
    }
    return filled.isEmpty ? !sample.headings[part].isBlank : fitting * 2 > filled.count
  }
}

extension Heading {
  enum Unit { case minutes, seconds }

  /// For a heading of nothing but minutes or seconds. An `m` in brackets is metres.
  var unit: Unit? {
    guard mention?.kind != .letter, !has(anyOf: Self.degreeWords) else { return nil }
    let hasMinutes = words.contains {
      Self.minuteWords.contains($0.text) && ($0.text != "m" || !"([".contains($0.before))
    }
    return hasMinutes == has(anyOf: Self.secondWords) ? nil : hasMinutes ? .minutes : .seconds
  }

  /// Only after minutes is an `s` seconds, and not south.
  fileprivate func mayFollow(as unit: Unit) -> Bool {
    let rest = words.filter { Int($0.text) == nil && !Self.namesAxis($0.text) }.map(\.text)
    let isSeconds = rest == ["s"] || rest.isEmpty && plain.hasSuffix("s")
    return isBlank || rest.count == 1 && self.unit == unit || unit == .seconds && isSeconds
  }
}

import PlacesDB

/// The column of a latitude or a longitude, with those of its minutes and seconds.
struct AngleColumn {
  let axis: Axis
  let index: Int
  private let heading: Heading
  private let notation: Notation
  /// Those that may hold its minutes and seconds, in that order.
  private(set) var partIndices: [Int] = []

  private init(_ axis: Axis, at index: Int, in headings: [Heading]) throws {
    try Notation.refuseForeignName(in: headings[index])
    self.axis = axis
    self.index = index
    heading = headings[index]
    notation = Notation(of: heading, on: axis)
  }

  /// The latitude's and the longitude's. `areInOrder` is false for keys, which have no neighbours.
  static func pair(latitude: Int, longitude: Int, in headings: [Heading], areInOrder: Bool) throws -> [AngleColumn] {
    guard latitude != longitude else {
      throw PlacesError(.invalidInput, "the latitude and the longitude cannot share a column")
    }
    var columns = try [Self(.latitude, at: latitude, in: headings), Self(.longitude, at: longitude, in: headings)]
    // Minutes beside only one of the two are those of a walk, and those beside a maximum are a minimum.
    guard !headings.contains(where: { $0.mention != nil && $0.has(anyOf: ["max"]) }) else { return columns }
    let parts = columns.map { $0.parts(in: headings, areInOrder: areInOrder) }
    let count = min(parts[0].count, parts[1].count)
    for side in columns.indices { columns[side].partIndices = Array(parts[side].prefix(count)) }
    return columns
  }

  /// Whether a cell is simply degrees.
  var isPlain: Bool { notation == .plain && partIndices.isEmpty }

  /// `side` is what another column says of the hemisphere.
  func degrees(side: Hemisphere?, cell: (Int) throws -> String?) throws -> Double {
    let text = try wholeText(cell: cell)
    if notation.isSexagesimal, let text, Double(text) != nil {
      throw PlacesError(
        .invalidInput, "'\(text)' under '\(heading.text)' does not part its degrees, minutes and seconds")
    }
    let angle = try CoordinateText.angle(text, as: axis)
    let degrees = angle.degrees / notation.unitsPerDegree
    if let side { return try side.applied(to: degrees, hasSide: angle.hasCompass) }
    guard !angle.hasCompass, degrees != 0 else { return degrees }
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

  /// Degrees with decimals have no minutes, whatever stands beside them.
  private func wholeText(cell: (Int) throws -> String?) throws -> String? {
    guard let degrees = try cell(index) else { return nil }
    let whole = degrees.hasSuffix(".0") ? String(degrees.dropLast(2)) : degrees
    guard !partIndices.isEmpty, !whole.contains(where: ".,".contains) else { return degrees }
    var parts = try partIndices.map(cell).prefix { $0?.first?.isNumber != false }
    while parts.last == .some(nil) { parts.removeLast() }
    let numbers = parts.map { $0.map { $0.hasSuffix(".0") ? String($0.dropLast(2)) : $0 } ?? "0" }
    return ([whole] + numbers).joined(separator: " ")
  }

  /// Those that are named so, or else those that follow under the same merged heading.
  private func parts(in headings: [Heading], areInOrder: Bool) -> [Int] {
    var found: [Int] = []
    for unit in [Heading.Unit.minutes, .seconds] {
      let own = headings.indices.first { other in
        let mention = headings[other].mention
        return mention?.axis == axis && mention?.subject == heading.mention?.subject ?? ""
          && headings[other].unit == unit
      }
      let next = (found.last ?? index) + 1
      let follows = areInOrder && next < headings.count && headings[next].mayFollow(as: unit)
      guard let part = own ?? (follows ? next : nil), part != index else { break }
      found.append(part)
    }
    return found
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

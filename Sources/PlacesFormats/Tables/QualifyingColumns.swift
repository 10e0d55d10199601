import PlacesDB

/// The columns that say which hemisphere a row's position is in, and which datum.
struct QualifyingColumns {
  private static let datumWords = Set("datum crs srs".words)

  /// Those whose headings say that they hold a hemisphere.
  private let named: [Int]
  /// Those that count only if they hold one for the latitude and one for the longitude.
  let possible: [Int]
  private let datums: [Int]
  private let headings: [Heading]

  /// `angles` is empty for a position in one cell.
  init(for angles: [AngleColumn], in headings: [Heading], areInOrder: Bool) {
    let others = headings.indices.filter { index in !angles.contains { $0.index == index } }
    let subject = angles.first.flatMap { headings[$0.index].mention?.subject } ?? ""
    named = others.filter { index in
      let heading = headings[index]
      let isOfAnother = heading.mention.map { !$0.subject.isEmpty && $0.subject != subject } == true
      return !isOfAnother && (heading.namesHemisphere || heading.namesBothSides && heading.text.contains("/"))
    }
    let ends = angles.map { $0.partIndices.last ?? $0.index }
    let beside = angles.map { $0.index - 1 } + ends.map { $0 + 1 } + (ends.max().map { [$0, $0 + 2] } ?? [])
    let neighbours = Set(areInOrder ? beside + angles.flatMap(\.partIndices) : [])
    possible = others.filter { [named] index in
      !named.contains(index)
        && (neighbours.contains(index) || headings[index].namesBothSides || headings[index].mention != nil)
    }
    datums = others.filter { headings[$0].has(anyOf: Self.datumWords) }
    self.headings = headings
  }

  /// Whether only the possible ones can change a position.
  var areAllDoubtful: Bool { named.isEmpty && datums.isEmpty }

  /// It throws for a row in another datum.
  func sides(cell: (Int) throws -> String?) throws -> [Axis: Hemisphere] {
    for index in datums { try cell(index).map { try Notation.refuseForeignName(in: Heading($0)) } }
    let sure = try named.flatMap { index in
      try cell(index).map { try hemispheres(in: $0, under: headings[index]) } ?? []
    }
    let texts = possible.compactMap { try? cell($0) }
    let doubtful = texts.compactMap { Hemisphere.byName[$0.lowercased()] }
    let hasLatitude = (sure + doubtful).contains { $0.axis == .latitude }
    if hasLatitude, texts.contains("O") { throw PlacesError.unclearO(in: "O") }
    let found = Set((sure + doubtful).map(\.axis)).count == 2 ? sure + doubtful : sure
    let sides = Dictionary(found.map { ($0.axis, $0) }) { first, _ in first }
    if sides.count == 1, named.count == 2, let absent = sides.keys.first?.other {
      throw PlacesError(.invalidInput, "the \(absent)'s hemisphere is missing")
    }
    return sides
  }

  /// One cell may serve both axes, as `SW`.
  private func hemispheres(in cell: String, under heading: Heading) throws -> [Hemisphere] {
    if heading.has(anyOf: ["sign"]), let axis = heading.mention?.axis, let sign = Double(cell) ?? Double(cell + "1") {
      return [Hemisphere(axis: axis, sign: sign < 0 ? -1 : 1)]
    }
    let word = cell.withPlainDigits.lowercased().filter { $0 != "°" }.words.first ?? ""
    let names = Hemisphere.byName[word] == nil && word.count == 2 ? word.map(String.init) : [word]
    let sides = names.compactMap { Hemisphere.byName[$0] }
    guard sides.count < names.count else { return sides }
    if names.contains("o") { throw PlacesError.unclearO(in: cell) }
    guard heading.words.contains(where: { $0.text.hasPrefix("hem") }), cell.contains(where: \.isLetter) else {
      return []
    }
    throw PlacesError(.invalidInput, "'\(cell.prefix(30))' is not a hemisphere")
  }
}

extension Heading {
  /// As `Hemisphere` and `lat_dir` do. `direction` alone may be a bus's.
  var namesHemisphere: Bool {
    words.contains { $0.text.hasPrefix("hemis") } || mention != nil && has(anyOf: Self.sideWords)
  }

  /// As `N/S` and `east_west` do.
  var namesBothSides: Bool {
    let names = words.map(\.text).filter { $0 != "or" && $0 != "indicator" }
    guard mention == nil, names.allSatisfy({ $0.count <= 2 || Hemisphere.byName[$0] != nil }) else { return false }
    let initials = names.count == 1 ? names[0] : String(names.compactMap(\.first))
    return ["ns", "sn", "nz", "ew", "we", "eo", "ow"].contains(initials)
  }
}

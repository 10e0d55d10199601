import PlacesCommon
import PlacesDB
import PlacesParsing

/// The columns that say which hemisphere a row's position is in, and which datum. The sample settles which they are.
struct QualifyingColumns {
  private static let systemWords = Set("crs srs srid epsg".words)
  private static let otherDatumWords = Set("vertical vert alt altitude elev elevation height depth verbatim".words)
  private static let months = "jan feb mar mär mrt maa apr mai mei maj may jun jul aug sep okt oct nov dez dec".words

  private let headings: [Heading]
  private let sideIndices: [Int]
  private let datumIndex: Int?
  /// Whether each axis has a column of its own, so that a row without its letter is incomplete.
  let hasBothSides: Bool

  /// `angles` is empty for a position in one cell.
  init(for indices: PositionColumns.Indices, angles: [AngleColumn], in sample: Sample) {
    let own = sample.headings[indices.all[0]]
    let others = sample.headings.indices.filter { index in
      let subject = sample.headings[index].mention?.subject ?? ""
      return !indices.all.contains(index)
        && (!sample.headings[index].namesHemisphere || subject.isEmpty || subject == own.mention?.subject)
    }
    func axes(of index: Int) -> Set<Axis> {
      let sides = sample.values(in: index).map { Self.sides(in: $0, under: sample.headings[index]) }
      return sides.count { $0 == nil } * 2 > sides.count ? [] : Set(sides.flatMap { $0 ?? [] }.map(\.axis))
    }
    let named = others.filter { index in
      (sample.headings[index].namesHemisphere || sample.headings[index].namesBothSides)
        && (sample.values(in: index).isEmpty ? sample.headings[index].text.count > 2 : !axes(of: index).isEmpty)
    }
    // Letters beside the numbers count if there is a column for each axis. One alone may be a size or a bus's direction.
    let ends = angles.map { $0.partIndices.last ?? $0.index }
    let beside = angles.map { $0.index - 1 } + ends.map { $0 + 1 } + (ends.max().map { [$0 + 2] } ?? [])
    let unnamed = others.filter { index in
      !named.contains(index)
        && (sample.hasNeighbours && beside.contains(index) || sample.headings[index].mention != nil)
        && axes(of: index).count == 1
    }
    headings = sample.headings
    let coveredAxes = (named + unnamed).map(axes).filter { !$0.isEmpty }
    let hasEmptyPartner = coveredAxes.count == 1 && named.count == 2
    hasBothSides = hasEmptyPartner || coveredAxes.count >= 2 && Set(coveredAxes.joined()).count == 2
    sideIndices = hasBothSides ? named + unnamed : named
    // Of several datums, the position's own is the one whose heading is most like its own.
    let ownWords = Set(own.words.map(\.text))
    datumIndex = others.filter { !own.namesWGS84 && Self.holdsDatums($0, in: sample) }.max { left, right in
      let counts = [left, right].map { sample.headings[$0].words.count { ownWords.contains($0.text) } }
      return counts[0] < counts[1]
    }
  }

  var isEmpty: Bool { sideIndices.isEmpty && datumIndex == nil }

  var roles: [String] {
    sideIndices.map { "\(headings[$0].quoted) as a hemisphere" }
      + (datumIndex.map { ["\(headings[$0].quoted) as the datum"] } ?? [])
  }

  func checkDatum(cell: (Int) throws -> String?) throws {
    guard let name = try datumIndex.flatMap(cell), !name.meansNoValue, !Datum.isWGS84(name) else { return }
    throw PlacesError(.invalidInput, "its datum is '\(name.prefix(60))'; convert it to WGS 84")
  }

  func sides(cell: (Int) throws -> String?) throws -> [Axis: Hemisphere] {
    var found: [Axis: Hemisphere] = [:]
    for index in sideIndices {
      guard let text = try cell(index), !text.meansNoValue else { continue }
      guard let sides = Self.sides(in: text, under: headings[index]) else {
        throw PlacesError(.invalidInput, "'\(text.prefix(30))' is not a hemisphere")
      }
      if sides.contains(.unclear) { throw PlacesError.unclearO(in: text) }
      found.merge(sides.map { ($0.axis, $0) }) { first, _ in first }
    }
    return found
  }

  /// `nil` if the cell is no hemisphere. One cell may serve both axes, as `SW`.
  private static func sides(in cell: String, under heading: Heading) -> [Hemisphere]? {
    if heading.has(anyOf: ["sign"]), let axis = heading.mention?.axis, let sign = Double(cell) ?? Double(cell + "1") {
      return [Hemisphere(axis: axis, sign: sign < 0 ? -1 : 1)]
    }
    let words = String(cell.prefix(30)).withPlainDigits.lowercased().filter { $0 != "°" }.words
    guard let word = words.first, words.dropFirst().allSatisfy({ $0.hasPrefix("hem") }) else { return nil }
    let isPair = heading.namesHemisphere && word.count == 2 && Hemisphere.byName[word] == nil
    let sides = (isPair ? word.map(String.init) : [word]).map { $0 == "o" ? .unclear : Hemisphere.byName[$0] }
    return sides.contains(nil) ? nil : sides.compactMap { $0 }
  }

  /// In German and Dutch a datum is a date, and in Britain a CRS is a railway station's code.
  private static func holdsDatums(_ index: Int, in sample: Sample) -> Bool {
    let heading = sample.headings[index]
    guard heading.has(anyOf: systemWords.union(["datum"])), heading.mention == nil, !heading.has(anyOf: otherDatumWords)
    else { return false }
    let values = sample.values(in: index)
    guard heading.has(anyOf: ["datum"]) else {
      return values.contains { $0.contains(where: \.isNumber) } && !values.contains(where: PositionCell.isBarePair)
    }
    let isSure = heading.has(anyOf: PositionCell.words.union(["geodetic", "horizontal", "map"]))
    return isSure || values.count(where: isDate) * 2 < values.count
  }

  private static func isDate(_ cell: String) -> Bool {
    if let number = Int(cell) { return !(4000..<8000).contains(number) }
    return cell.first?.isNumber == true || months.contains(where: cell.lowercased().hasPrefix)
      || cell.split { !$0.isNumber }.count >= 3 && !Datum.isWGS84(cell)
  }
}

extension Hemisphere {
  /// The letter O, which marks a column of hemispheres though no row can be read by it.
  fileprivate static let unclear = Hemisphere(axis: .longitude, sign: 0)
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

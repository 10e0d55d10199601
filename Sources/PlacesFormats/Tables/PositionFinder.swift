import PlacesDB

/// Tells from headings which columns hold the position.
struct PositionFinder {
  private let headings: [Heading]
  /// Those that may be degrees, and not their minutes, seconds or hemisphere.
  private let angles: [Int]

  init(_ headings: [Heading]) {
    self.headings = headings
    angles = headings.indices.filter { index in
      let heading = headings[index]
      let isSeconds = index > 0 && headings[index - 1].unit == .minutes && heading.plain.hasSuffix("s")
      return heading.mention != nil && heading.unit == nil && !heading.namesHemisphere && !isSeconds
    }
  }

  /// Whole names come before words. `nil` if there is no position, and it throws if there are two equally sure ones.
  func find() throws -> PositionColumns.Indices? {
    if let latitude = try spelt(.latitude, or: "y"), let longitude = try spelt(.longitude, or: "x") {
      return .two(latitude: latitude, longitude: longitude)
    }
    let combined = try Column.position.match(in: headings)
    // A position may be a rank or a job.
    if let combined, headings[combined].plain != "position" { return .one(combined) }
    if let named = try pair(of: .name) { return named }
    let both = headings.indices.filter { headings[$0].mentions.count == 2 && headings[$0].mention == nil }
    return try (combined ?? Column.single(both, in: headings)).map { .one($0) } ?? pair(of: .letter) ?? pair(of: .size)
  }

  private func spelt(_ column: Column, or letter: String) throws -> Int? {
    let whole = column.matches(in: headings).filter(angles.contains)
    return try plainest(whole.isEmpty ? angles.filter { headings[$0].plain == letter } : whole)
  }

  /// A latitude and a longitude of the same thing, as `stop_lat` and `stop_lon` are.
  private func pair(of kind: Heading.Mention.Kind) throws -> PositionColumns.Indices? {
    func indices(of axis: Axis) -> [Int] {
      angles.filter { headings[$0].mention?.axis == axis && headings[$0].mention?.kind == kind }
    }
    let longitudes = Dictionary(grouping: indices(of: .longitude)) { headings[$0].mention?.subject }
    guard
      let latitude = try plainest(indices(of: .latitude).filter { longitudes[headings[$0].mention?.subject] != nil }),
      let longitude = try plainest(longitudes[headings[latitude].mention?.subject] ?? [])
    else { return nil }
    return .two(latitude: latitude, longitude: longitude)
  }

  /// Decimal degrees are preferred to the same position in another notation.
  private func plainest(_ indices: [Int]) throws -> Int? {
    let plain = indices.filter { index in
      Notation(of: headings[index], on: headings[index].mention?.axis ?? .latitude) == .plain
        && headings.dropFirst(index + 1).first?.unit != .minutes
    }
    return try Column.single(plain.isEmpty ? indices : plain, in: headings)
  }
}

import PlacesDB

/// Where a row has its position, and how to read it.
enum PositionColumns {
  case two(latitude: AngleColumn, longitude: AngleColumn)
  /// `first` is the axis that comes first in a cell, if the heading says.
  case one(Int, first: Axis?)

  /// `nil` if the headings name no position. It throws if they name several, or one that cannot be read.
  init?(_ headings: [Heading]) throws {
    let angles = headings.indices.filter { AngleColumn.part(at: $0, in: headings) == nil }
    func best(_ column: Column, orLetter letter: String? = nil) throws -> Int? {
      let spelt = column.matches(in: headings).filter(angles.contains)
      let matches = spelt.isEmpty ? angles.filter { headings[$0].plain == letter } : spelt
      return try Column.single(Self.plainest(matches, in: headings), in: headings)
    }
    let isSpelt = [Column.latitude, .longitude].allSatisfy { !$0.matches(in: headings).isEmpty }
    if !isSpelt, let worded = try Self.pair(among: angles, in: headings, ofLetters: false) {
      self = worded
    } else if let latitude = try best(.latitude, orLetter: "y"), let longitude = try best(.longitude, orLetter: "x") {
      try self.init(latitude: latitude, longitude: longitude, in: headings)
    } else if let index = try Self.combined(in: headings) {
      try self.init(combined: index, in: headings)
    } else if let lettered = try Self.pair(among: angles, in: headings, ofLetters: true) {
      self = lettered
    } else {
      return nil
    }
  }

  init(latitude: Int, longitude: Int, in headings: [Heading]) throws {
    var columns = try [
      AngleColumn(.latitude, at: latitude, in: headings), AngleColumn(.longitude, at: longitude, in: headings),
    ]
    for part in [AngleColumn.Part.minutes, .seconds, .hemisphere] {
      let indices = columns.map { Self.index(of: part, for: $0, in: headings) }
      // Minutes beside only one of the two are those of a walk, or the least of a range.
      let isRange = headings.contains { $0.mention != nil && $0.has(anyOf: ["max"]) }
      let isShared = indices[0] == indices[1]
      guard part == .hemisphere || !indices.contains(nil) && !isShared && !isRange else { continue }
      for side in columns.indices { columns[side].parts[part] = indices[side] }
    }
    self = .two(latitude: columns[0], longitude: columns[1])
  }

  init(combined index: Int, in headings: [Heading]) throws {
    let heading = headings[index]
    try AngleColumn.refuseForeignNotation(in: heading)
    guard ![Axis.latitude, .longitude].contains(where: { AngleColumn.countsBackwards(heading, on: $0) }) else {
      throw PlacesError(.invalidInput, "the column '\(heading.text)' counts south or west; give those a column each")
    }
    self = .one(index, first: heading.mention == nil ? heading.mentions.first?.axis : nil)
  }

  /// The latitude's column, or the only one.
  var leadingIndex: Int {
    switch self {
    case .two(let latitude, _): latitude.index
    case .one(let index, _): index
    }
  }

  func coordinate(cell: (Int) throws -> String?) throws -> Coordinate {
    switch self {
    case .two(let latitude, let longitude):
      let sides = try Self.hemispheres(of: [latitude, longitude], cell: cell)
      return try Coordinate(
        latitude: latitude.degrees(hemisphere: sides[0], cell: cell),
        longitude: longitude.degrees(hemisphere: sides[1], cell: cell))
    case .one(let index, let first):
      return try Self.coordinate(in: cell(index), first: first)
    }
  }

  static func coordinate(in cell: String?, first: Axis? = nil) throws -> Coordinate {
    guard let cell else { throw PlacesError(.invalidInput, "the position is missing") }
    if let link = Link(cell) {
      guard case .position(let location) = try link.place() else {
        throw PlacesError(.invalidInput, "the link is to an article, and holds no coordinates")
      }
      return location.coordinate
    }
    guard first != nil || !cell.hasPrefix("[") else {
      throw PlacesError(.invalidInput, "\(cell.prefix(60)) could be in either order; name its column lonlat or latlon")
    }
    return try CoordinateText.pair(cell, first: first ?? .latitude) ?? Coordinate(parsing: cell)
  }

  /// From their own columns. Whatever the headings, N or S beside the latitude and E or W beside the longitude count.
  private static func hemispheres(of columns: [AngleColumn], cell: (Int) throws -> String?) throws -> [String?] {
    guard columns.allSatisfy({ $0.parts[.hemisphere] == nil }) else {
      return try columns.map { try $0.parts[.hemisphere].flatMap(cell) }
    }
    for isAfter in [true, false] {
      let indices = columns.map { isAfter ? ($0.parts.values.max() ?? $0.index) + 1 : $0.index - 1 }
      let cells = indices.map { $0 < 0 ? nil : try? cell($0) }
      let axes = cells.map { $0?.lowercased() }.map { $0 == "o" ? .longitude : Hemisphere.byName[$0 ?? ""]?.axis }
      if axes == [.latitude, .longitude] { return cells }
    }
    return [nil, nil]
  }

  /// A latitude and a longitude of the same thing, as `stop_lat` and `stop_lon` are.
  private static func pair(among angles: [Int], in headings: [Heading], ofLetters: Bool) throws -> PositionColumns? {
    func indices(of axis: Axis) -> [Int] {
      angles.filter { headings[$0].mention?.axis == axis && headings[$0].mention?.isLetter == ofLetters }
    }
    func partners(of latitude: Int) -> [Int] {
      indices(of: .longitude).filter { headings[$0].mention?.subject == headings[latitude].mention?.subject }
    }
    let latitudes = plainest(indices(of: .latitude).filter { !partners(of: $0).isEmpty }, in: headings)
    guard let latitude = try Column.single(latitudes, in: headings),
      let longitude = try Column.single(plainest(partners(of: latitude), in: headings), in: headings)
    else { return nil }
    return try PositionColumns(latitude: latitude, longitude: longitude, in: headings)
  }

  /// Decimal degrees are preferred to the same position in another notation.
  private static func plainest(_ indices: [Int], in headings: [Heading]) -> [Int] {
    let plain = indices.filter { index in
      (try? AngleColumn(headings[index].mention?.axis ?? .latitude, at: index, in: headings))?.isPlain == true
    }
    return plain.isEmpty ? indices : plain
  }

  private static func combined(in headings: [Heading]) throws -> Int? {
    try Column.position.match(in: headings)
      ?? Column.single(
        headings.indices.filter { headings[$0].mentions.count == 2 && headings[$0].mention == nil }, in: headings)
  }

  /// One that names the axis, or else one that follows the degrees, or else a hemisphere for both.
  private static func index(of part: AngleColumn.Part, for column: AngleColumn, in headings: [Heading]) -> Int? {
    let candidates = headings.indices.filter { AngleColumn.part(at: $0, in: headings) == part && $0 != column.index }
    let subject = headings[column.index].mention?.subject ?? ""
    let own = candidates.filter { headings[$0].mention?.axis ?? headings[$0].hemisphereAxis == column.axis }
    let unnamed = candidates.filter { headings[$0].mention == nil && headings[$0].hemisphereAxis == nil }
    let next = (column.parts.values.max() ?? column.index) + 1
    return own.first { headings[$0].mention?.subject.contains(subject) != false || subject.isEmpty }
      ?? unnamed.first { $0 == next } ?? (part == .hemisphere && unnamed.count == 1 ? unnamed.first : nil)
  }
}

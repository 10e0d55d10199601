import PlacesDB

/// Where a row has its position, and how to read it.
struct PositionColumns {
  /// Which columns they are.
  enum Indices: Equatable {
    case two(latitude: Int, longitude: Int)
    case one(Int)

    /// The latitude's comes first.
    var all: [Int] {
      switch self {
      case .two(let latitude, let longitude): [latitude, longitude]
      case .one(let index): [index]
      }
    }
  }

  let indices: Indices
  /// Empty for a position in one cell.
  private var angles: [AngleColumn] = []
  /// The axis that comes first in such a cell, if the heading says.
  private var firstAxis: Axis?
  private let qualifiers: QualifyingColumns

  /// `areInOrder` is false for keys, which have no neighbours.
  init(at indices: Indices, in headings: [Heading], areInOrder: Bool = true) throws {
    self.indices = indices
    switch indices {
    case .two(let latitude, let longitude):
      angles = try AngleColumn.pair(latitude: latitude, longitude: longitude, in: headings, areInOrder: areInOrder)
    case .one(let index):
      firstAxis = try Self.firstAxis(under: headings[index])
    }
    qualifiers = QualifyingColumns(for: angles, in: headings, areInOrder: areInOrder)
  }

  /// The latitude's column, or the only one.
  var leadingIndex: Int { indices.all[0] }

  /// If two plain numbers are the position unless a compass letter stands elsewhere: the columns where one may.
  var columnsAgainstPlainReading: [Int]? {
    !angles.isEmpty && angles.allSatisfy(\.isPlain) && qualifiers.areAllDoubtful ? qualifiers.possible : nil
  }

  func coordinate(cell: (Int) throws -> String?) throws -> Coordinate {
    let sides = try qualifiers.sides(cell: cell)
    guard angles.isEmpty else {
      let degrees = try angles.map { try $0.degrees(side: sides[$0.axis], cell: cell) }
      return try Coordinate(latitude: degrees[0], longitude: degrees[1])
    }
    let point = try Self.coordinate(in: cell(leadingIndex), first: firstAxis)
    return try Coordinate(
      latitude: sides[.latitude]?.applied(to: point.latitude) ?? point.latitude,
      longitude: sides[.longitude]?.applied(to: point.longitude) ?? point.longitude)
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
    return try PlusCode.center(of: cell) ?? CoordinateText.pair(cell, first: first ?? .latitude)
      ?? Coordinate(parsing: cell)
  }

  /// As `lon, lat`, `(x, y)`, `E/N` and `longitude first` tell it.
  private static func firstAxis(under heading: Heading) throws -> Axis? {
    try Notation.refuseForeignName(in: heading)
    guard [Axis.latitude, .longitude].allSatisfy({ Notation(of: heading, on: $0).direction == .usual }) else {
      throw PlacesError(.invalidInput, "the column '\(heading.text)' counts south or west; give those a column each")
    }
    if let only = heading.mention { return heading.has(anyOf: ["last", "second"]) ? only.axis.other : only.axis }
    let sides = heading.words.compactMap { Hemisphere.byName[$0.text.replacing("ing", with: "")]?.axis }
    return heading.mentions.first?.axis ?? (Set(sides).count == 2 ? sides.first : nil)
  }
}

import PlacesDB
import PlacesParsing

/// Where a row has its position, and how to read it.
struct PositionColumns {
  /// Which columns they are.
  enum Indices: Equatable {
    case two(latitude: Int, longitude: Int)
    case one(Int, PositionCell.Order)
  }

  let indices: Indices
  private let headings: [Heading]
  /// Empty for a position in one cell.
  private var angles: [AngleColumn] = []
  private let qualifiers: QualifyingColumns
  /// Whether the cells say themselves which number is which, as well-known text does.
  private var describesItself = false

  /// Throws if the header says that the numbers are not degrees in WGS 84.
  init(at indices: Indices, in sample: Sample) throws(PlacesError) {
    self.indices = indices
    headings = sample.headings
    for heading in indices.all.map({ sample.headings[$0] }) {
      guard let meaning = Notation.foreignMeaning(of: heading) else { continue }
      throw PlacesError(.invalidInput, "'\(heading.text.prefix(60))' means \(meaning), not degrees in WGS 84")
        .suggesting(Notation.isOtherSystem(heading) ? indices.conversion(in: sample) : nil)
    }
    switch indices {
    case .two(let latitude, let longitude):
      guard latitude != longitude else {
        throw PlacesError(.invalidInput, "the latitude and the longitude cannot share a column")
      }
      angles = AngleColumn.pair(latitude: latitude, longitude: longitude, in: sample)
    case .one(let index, _):
      let heading = headings[index]
      describesItself = sample.values(in: index).first.map(PositionCell.describesItself) == true
      guard [Axis.latitude, .longitude].allSatisfy({ Notation(of: heading, on: $0).direction == .usual }) else {
        throw PlacesError(.invalidInput, "the column '\(heading.text)' counts south or west; give those a column each")
      }
    }
    qualifiers = QualifyingColumns(for: indices, angles: angles, in: sample)
  }

  /// Whether two plain numbers are the position, whatever else their row holds.
  var takesPlainNumbers: Bool { !angles.isEmpty && angles.allSatisfy(\.isPlain) && qualifiers.isEmpty }

  /// Whether the columns are called `lat` and `lon` or the like, and mean no more than that.
  var isObvious: Bool {
    takesPlainNumbers
      && zip([Column.latitude, .longitude], indices.all).allSatisfy { $0.isSpelt(headings[$1].text.lowercased()) }
  }

  /// Which column is read as what.
  var roles: [String] {
    guard case .one(let index, let order) = indices else {
      return angles.flatMap { $0.roles(in: headings) } + qualifiers.roles
    }
    let first = describesItself ? "" : order.firstAxis.map { ", \($0) first" } ?? ""
    return ["\(headings[index].quoted) as the position\(first)"] + qualifiers.roles
  }

  func numbers(cell: (Int) throws -> String?) throws -> NumberPair {
    let sides = try qualifiers.sides(cell: cell)
    guard case .one(let index, let order) = indices else {
      let degrees = try angles.map {
        try $0.degrees(side: sides[$0.axis], needsSide: qualifiers.hasBothSides, cell: cell)
      }
      return NumberPair(latitude: degrees[0], longitude: degrees[1])
    }
    let pair = try PositionCell.numbers(in: cell(index), order: order)
    return try NumberPair(
      latitude: sides[.latitude]?.applied(to: pair.latitude) ?? pair.latitude,
      longitude: sides[.longitude]?.applied(to: pair.longitude) ?? pair.longitude)
  }

  func coordinate(cell: (Int) throws -> String?) throws -> Coordinate {
    try qualifiers.checkDatum(cell: cell)
    return try numbers(cell: cell).coordinate()
  }
}

extension PositionColumns.Indices {
  /// The latitude's comes first.
  var all: [Int] {
    switch self {
    case .two(let latitude, let longitude): [latitude, longitude]
    case .one(let index, _): [index]
    }
  }

  var swapped: Self {
    switch self {
    case .two(let latitude, let longitude): .two(latitude: longitude, longitude: latitude)
    case .one(let index, let order): .one(index, .stated(order.firstAxis?.other ?? .longitude))
    }
  }

  func names(in headings: [Heading]) -> String { all.sorted().map { headings[$0].quoted }.joined(separator: " and ") }

  /// The text of a ``ColumnChoice`` for these columns.
  func picks(in headings: [Heading]) -> String {
    let names = all.map { ColumnChoice.pick(of: $0, in: headings) }
    guard case .one(_, let order) = self else { return "lat=\(names[0]),lon=\(names[1])" }
    return (order.firstAxis.map { $0 == .latitude ? "latlon=" : "lonlat=" } ?? "position=") + names[0]
  }

  /// How to turn these columns into degrees. No converter knows JSON's keys.
  func conversion(in sample: Sample) -> Remedy {
    guard sample.hasNeighbours else { return .nameColumns([]) }
    return .convert(.projectedTable(columns: all.reversed().map { sample.headings[$0].text }))
  }
}

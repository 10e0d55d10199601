import PlacesDB

/// Which column of a table is which.
struct TableColumns {
  private static let locationWords = Set(
    "location point geo geom geometry gps coord coordinate coordinates koordinaten coordonnees coordenadas".words)

  let position: PositionColumns
  /// Whether the row that they were told from is a header, and not the first place.
  var hasHeader = true
  /// As the file has them.
  var names: [String]
  private let indices: [Int?]

  /// `nil` if the headings name no position. One word such as "Position" may be a title above the table, so a single
  /// column for it counts only beside a name.
  init?(_ headings: [Heading], chosen: [Column: Int] = [:], needsTitle: Bool = true) throws {
    if let latitude = chosen[.latitude], let longitude = chosen[.longitude] {
      position = try PositionColumns(latitude: latitude, longitude: longitude, in: headings)
    } else if let index = chosen[.position] {
      position = try PositionColumns(combined: index, in: headings)
    } else if let found = try PositionColumns(headings) {
      position = found
    } else {
      return nil
    }
    let subject = headings[position.leadingIndex].mention?.subject ?? ""
    let titles = Column.titles(in: headings, subject: subject).filter { [position] in $0 != position.leadingIndex }
    if case .one = position, needsTitle, chosen.isEmpty, titles.isEmpty { return nil }
    names = headings.map(\.text)
    indices = try Column.allCases.map { column in
      switch column {
      case .latitude, .longitude, .position: nil
      case .title: try chosen[column] ?? Column.single(titles, in: headings)
      default: try chosen[column] ?? column.match(in: headings)
      }
    }
  }

  /// For headings that name no position, above a row with a cell that is clearly one.
  init?(_ headings: [Heading], above row: [Heading]) throws {
    guard row.count == headings.count, !row.isEmpty else { return nil }
    let index = row.indices.first { index in
      let cell = row[index].text
      let isClear =
        cell.contains("°") || (try? WellKnownText.point(cell)) != nil
        || Link(cell) != nil && !Column.titles(in: headings).isEmpty && headings.count > 1
        || headings[index].has(anyOf: Self.locationWords) && cell.contains(".")
      return isClear && (try? PositionColumns.coordinate(in: cell)) != nil
        && !headings[index].text.contains(where: ":°.".contains) && !headings[index].text.hasSuffix(")")
    }
    guard let index else { return nil }
    try self.init(headings, chosen: [.position: index])
  }

  subscript(column: Column) -> Int? { indices[column.rawValue] }
}

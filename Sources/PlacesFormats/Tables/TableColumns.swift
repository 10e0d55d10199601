import PlacesDB

/// Which column of a table is which.
struct TableColumns {
  private static let locationWords = Set("location geo gps coord coordinate coordinates".words)
  private static let unitWords = Heading.degreeWords.union(["rad", "radians"]).union(Hemisphere.byName.keys)

  private(set) var position: PositionColumns
  /// Whether the row that they were told from is a header, and not the first place.
  var hasHeader = true
  let headings: [Heading]
  private let indices: [Int?]

  /// `nil` if the headings name no position. One word such as "Position" may be a title above the table, so a single
  /// column for it counts only beside a name.
  init?(_ headings: [Heading]) throws {
    guard let found = try PositionFinder(headings).find() else { return nil }
    try self.init(headings, position: found)
    if case .one = found, self[.title] == nil { return nil }
  }

  init(_ headings: [Heading], position found: PositionColumns.Indices, chosen: [Column: Int] = [:]) throws {
    self.headings = headings
    position = try PositionColumns(at: found, in: headings)
    let subject = headings[position.leadingIndex].mention?.subject ?? ""
    let titles = Column.titles(in: headings, subject: subject).filter { !found.all.contains($0) }
    indices = try Column.allCases.map { column in
      switch column {
      case .latitude, .longitude, .position: nil
      case .title: try chosen[column] ?? Column.single(titles, in: headings)
      default: try chosen[column] ?? column.match(in: headings)
      }
    }
  }

  /// For headings that name no position, above a row with a cell that is clearly meant as one.
  init?(_ headings: [Heading], above row: [Heading]) throws {
    // Otherwise it may be a list of names and links.
    let isNamed = headings.count > 1 && !Column.titles(in: headings).isEmpty
    let index = zip(headings, row).map { heading, cell in
      guard Link(heading.text) == nil, (try? PositionColumns.coordinate(in: heading.text)) == nil else { return false }
      if let link = Link(cell.text) {
        return isNamed && (link.scheme == "geo" || MapSite.named(link.siteName)?.isMap(link) == true)
      }
      let isClear =
        cell.text.contains("°") || cell.text.hasSuffix(")") && !cell.text.hasPrefix("(")
        || isNamed && cell.text.contains("+")
        || heading.has(anyOf: Self.locationWords) && cell.text.contains(".")
      return isClear && (try? PositionColumns.coordinate(in: cell.text)) != nil
    }.firstIndex(of: true)
    guard let index else { return nil }
    try self.init(headings, position: .one(index))
  }

  subscript(column: Column) -> Int? { indices[column.rawValue] }

  /// Takes a second line of the header, such as `°S, °W`, and says whether it was one.
  mutating func addUnits(from row: [Heading]) throws -> Bool {
    let own = position.indices.all.filter(row.indices.contains)
    guard own.allSatisfy({ !row[$0].text.contains(where: \.isNumber) }),
      own.contains(where: { row[$0].has(anyOf: Self.unitWords) || row[$0].text.contains("°") })
    else { return false }
    var merged = headings
    for index in row.indices.prefix(headings.count) where own.contains(index) || headings[index].isBlank {
      merged[index] = headings[index].qualified(by: row[index])
    }
    position = try PositionColumns(at: position.indices, in: merged)
    return true
  }
}

extension Heading {
  func qualified(by other: Heading) -> Heading { isBlank ? other : Heading("\(text) (\(other.text))") }
}

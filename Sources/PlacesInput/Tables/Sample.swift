import PlacesCommon
import PlacesDB
import PlacesParsing

/// A header and the first rows under it, against which its word is checked. JSON's keys and entries make one too.
struct Sample {
  struct Row {
    let line: Int
    let cells: [String?]

    subscript(column: Int) -> String? { column < cells.count ? cells[column] : nil }
  }

  static let maximumRowCount = 100
  static let maximumColumnCount = 1000

  private static let angleWords = Heading.degreeWords.union(["rad", "radians", "decimal"]).subtracting(["d"])

  private(set) var headings: [Heading]
  private(set) var rows: [Row]
  /// False for JSON's keys, whose order means nothing.
  let hasNeighbours: Bool
  /// Whether the first row was a second line of the header, such as `°S, °W`. It is then part of the headings.
  private(set) var hasUnitsLine = false

  init(headings: [Heading], rows: [Row] = [], hasNeighbours: Bool = true) {
    self.headings = headings
    self.rows = rows
    self.hasNeighbours = hasNeighbours
    if hasNeighbours, let first = rows.first { takeUnits(from: first) }
  }

  /// A column's cells, without those that stand for no value.
  func values(in column: Int) -> [String] { rows.compactMap { $0[column] }.filter { !$0.meansNoValue } }

  /// A line of units has no numbers, and a unit under a position's heading. `s.d.` and `N/A` are data.
  private mutating func takeUnits(from row: Row) {
    guard !row.cells.contains(where: { $0?.trimmingPrefix("-").first?.isNumber == true }) else { return }
    let cells = headings.indices.map { Heading(row[$0] ?? "") }
    // A row with a name is a place, even if its position is a bare `west`.
    let hasName = Column.titles(in: headings).contains { row[$0]?.meansNoValue == false }
    let units = headings.indices.filter { Self.isUnit(cells[$0], under: headings[$0], mayBeBare: !hasName) }
    guard units.count > 1 || units.contains(where: { headings[$0].mention != nil && cells[$0].text.count > 1 }) else {
      return
    }
    for index in headings.indices where units.contains(index) || headings[index].isBlank {
      headings[index] = headings[index].qualified(by: cells[index])
    }
    rows.removeFirst()
    hasUnitsLine = true
  }

  private static func isUnit(_ cell: Heading, under heading: Heading, mayBeBare: Bool) -> Bool {
    let words = cell.words.map(\.text)
    if mayBeBare, let axis = heading.mention?.axis, words.count == 1, !cell.text.contains(".") {
      if Hemisphere.byName[words[0]]?.axis == axis || Heading.lengthWords.contains(words[0]) { return true }
    }
    return (cell.text.contains("°") || cell.has(anyOf: angleWords)) && words.allSatisfy(Heading.notationWords.contains)
  }
}

extension String {
  private static let noValueMarks = Set("null na n/a #n/a nan none \\n -".words)

  /// Whether it is one of the ways in which tools write that a value is missing.
  var meansNoValue: Bool { utf8.count <= 4 && Self.noValueMarks.contains(lowercased()) }
}

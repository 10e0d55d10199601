import PlacesDB

/// Which column of a table is which, or which key of a JSON list.
struct TableColumns {
  let headings: [Heading]
  /// The first is the position. The others agree with it, and serve the rows that it leaves empty.
  let positions: [PositionColumns]
  let hasUnitsLine: Bool
  /// Whether the row that they were told from is a header, and not the first place.
  var hasHeader = true
  /// Whether the user said where the position is.
  var isChosen = false
  /// The other columns that the user named.
  let picked: [Column: Int]

  init(_ sample: Sample, positions: [PositionColumns], picked: [Column: Int] = [:]) {
    headings = sample.headings
    hasUnitsLine = sample.hasUnitsLine
    self.positions = positions
    self.picked = picked
  }

  /// The columns that may be this one. Several are a fault only for a reader that needs it.
  func matches(for column: Column) -> [Int] {
    if let index = picked[column] { return [index] }
    guard column == .title else { return column.matches(in: headings) }
    let own = positions.flatMap(\.indices.all)
    let others = headings.indices.map { own.contains($0) ? Heading("") : headings[$0] }
    return Column.titles(in: others, subject: headings[own[0]].mention?.subject ?? "")
  }

  func coordinate(cell: (Int) throws -> String?) throws -> Coordinate {
    guard positions.count > 1 else { return try positions[0].coordinate(cell: cell) }
    let filled = try positions.first { try $0.indices.all.allSatisfy { try cell($0) != nil } }
    return try (filled ?? positions[0]).coordinate(cell: cell)
  }

  /// Says which columns are read as what, unless that is obvious or was the user's own word.
  func notice(title: Int?) -> String? {
    guard !isChosen, !positions.allSatisfy(\.isObvious) else { return nil }
    let roles = positions[0].roles + (title.map { ["\(headings[$0].quoted) as the name"] } ?? [])
    let spares = positions.dropFirst().map { " Where that is empty, \($0.indices.names(in: headings))." }
    return "read " + roles.joined(separator: "; ") + "." + spares.joined()
  }
}

extension TableColumns {
  /// What a row would mean as the header of the rows below it, by the user's choice or else by ``PositionSearch``.
  struct Search {
    let columns: Result<TableColumns, any Error>
    /// Whether the rows have numbers where it says, which those under a title do not.
    let hasNumbers: Bool
    /// Whether more rows could hardly change the columns.
    let isSettled: Bool

    /// Whether the columns are plainly `lat` and `lon`.
    var isObvious: Bool { (try? columns.get())?.positions[0].isObvious == true }

    /// `nil` if nothing may be a position. The header must fit the choice.
    init?(_ header: Sample.Row, above rows: [Sample.Row], choice: ColumnChoice?, hasNeighbours: Bool = true) {
      if let choice, choice.namesPosition {
        columns = Result { try choice.columns(of: header, above: rows, hasNeighbours: hasNeighbours) }
        let position = try? columns.get().positions[0]
        hasNumbers =
          position == nil || ([header] + rows).contains { row in (try? position?.numbers { row[$0] }) != nil }
        isSettled = hasNumbers
        return
      }
      let sample = Sample(headings: header.headings, rows: rows, hasNeighbours: hasNeighbours)
      guard let search = PositionSearch(sample) else { return nil }
      let picked = choice?.picked(in: header.headings) ?? [:]
      columns = Result { try TableColumns(sample, positions: search.columns(), picked: picked) }
      hasNumbers = search.hasNumbers
      isSettled = search.isSettled
    }
  }
}

extension Coordinate {
  /// Tables and JSON objects have 0, 0 for a position that nobody knew.
  func refusingZero() throws -> Coordinate {
    guard latitude == 0, longitude == 0 else { return self }
    throw PlacesError(.invalidInput, "it is at 0, 0, which stands for no position")
  }
}

import PlacesDB

/// The user's word on which column of a table is which.
package struct ColumnChoice: Sendable {
  package static let option = Option(
    "columns", .text(placeholder: "NAMES"),
    "A table's columns in order, as name,lat,lon; or some by header or number, as lat=Northing,lon=3")

  /// A name for each column, in order. Empty if the columns are picked out.
  let names: [String]
  /// Each by its heading, or by its number from 1.
  private var picks: [Column: String] = [:]

  package init(parsing text: String) throws {
    let items = text.split(separator: ",", omittingEmptySubsequences: false).map { String($0).trimmed }
    names = text.contains("=") ? [] : items
    for item in items where names.isEmpty {
      let role = [Heading(String(item.before("=")))]
      guard let column = Column.allCases.first(where: { !$0.matches(in: role).isEmpty }), item.contains("=") else {
        throw PlacesError(.invalidInput, "'\(item.prefix(40))' is not such as name=…, lat=…, lon=… or position=…")
      }
      guard picks.updateValue(String(item.after("=")).trimmed, forKey: column) == nil else {
        throw PlacesError(.invalidInput, "it picks the \(column) twice")
      }
    }
    guard
      try !names.isEmpty
        ? PositionColumns(names.map(Heading.init)) != nil : (picks[.latitude] == nil) == (picks[.longitude] == nil)
    else {
      throw PlacesError(.invalidInput, "it needs both lat and lon, as in name,lat,lon or lat=Northing,lon=Easting")
    }
  }

  /// What it makes of a table that starts with this row. `nil` if the row lacks its columns.
  func columns(for row: [Heading]) throws -> TableColumns? {
    guard names.isEmpty else { return try columnsInOrder(for: row) }
    let chosen = picks.compactMapValues { Self.index(of: $0, in: row) }
    guard chosen.count == picks.count else { return nil }
    let positions = [Column.latitude, .longitude, .position].compactMap { chosen[$0] }
    let isHeader = picks.values.contains { Int($0) == nil } || Self.isHeader(row, at: positions)
    var columns = try TableColumns(isHeader ? row : row.map { _ in Heading("") }, chosen: chosen)
    columns?.hasHeader = isHeader
    return columns
  }

  private func columnsInOrder(for row: [Heading]) throws -> TableColumns? {
    guard row.count >= names.count else { return nil }
    let headings = names.map(Heading.init)
    // Some of a wider table's own headings pick those columns, wherever they are.
    let isPicking = row.count > names.count && names.allSatisfy { name in row.contains { $0.text == name } }
    let renamed =
      isPicking
      ? row.map { names.contains($0.text) ? $0 : Heading("") }
      : headings + row.dropFirst(names.count).map { _ in Heading("") }
    guard var columns = try TableColumns(renamed, needsTitle: false) else { return nil }
    columns.hasHeader = Self.isHeader(row, at: [columns.position.leadingIndex])
    if columns.hasHeader { columns.names = row.map(\.text) }
    return columns
  }

  private static func index(of pick: String, in row: [Heading]) -> Int? {
    if let number = Int(pick) { return number >= 1 && number <= row.count ? number - 1 : nil }
    return row.firstIndex { $0.text == pick } ?? row.firstIndex { $0.text.lowercased() == pick.lowercased() }
  }

  /// Whether it has words where the positions are.
  private static func isHeader(_ row: [Heading], at positions: [Int]) -> Bool {
    positions.allSatisfy { index in
      let cell = row[index].text
      return cell.first?.isLetter == true && (try? CoordinateText.angle(cell, as: .latitude)) == nil
        && (try? PositionColumns.coordinate(in: cell)) == nil
    }
  }
}

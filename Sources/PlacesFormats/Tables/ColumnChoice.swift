import PlacesDB

/// The user's word on which column of a table is which.
package struct ColumnChoice: Sendable {
  package static let option = Option(
    "columns", .text(placeholder: "NAMES"),
    "A table's columns in order, as name,lat,lon; or some by header or number, as lat=Northing,lon=3")

  /// A name for each column, in order. Empty if the columns are picked out.
  private let names: [Heading]
  /// Where the position is among those.
  private var position: PositionColumns.Indices?
  /// Each by its heading, or by its number from 1.
  private var picks: [Column: String] = [:]

  package init(parsing text: String) throws {
    let items = text.split(separator: ",", omittingEmptySubsequences: false).map { String($0).trimmed }
    names = text.contains("=") ? [] : items.map(Heading.init)
    position = try PositionFinder(names).find()
    for item in items where names.isEmpty {
      let role = [Heading(String(item.before("=")))]
      guard let column = Column.allCases.first(where: { !$0.matches(in: role).isEmpty }), item.contains("=") else {
        throw PlacesError(.invalidInput, "'\(item.prefix(40))' is not such as name=…, lat=…, lon=… or position=…")
      }
      guard picks.updateValue(String(item.after("=")).trimmed, forKey: column) == nil else {
        throw PlacesError(.invalidInput, "it picks the \(column) twice")
      }
    }
    guard names.isEmpty ? (picks[.latitude] == nil) == (picks[.longitude] == nil) : position != nil else {
      throw PlacesError(.invalidInput, "it needs both lat and lon, as in name,lat,lon or lat=Northing,lon=Easting")
    }
  }

  /// What it makes of a table that starts with this row. `nil` if the row lacks its columns.
  func columns(for row: [Heading]) throws -> TableColumns? {
    if let position { return try columnsInOrder(for: row, position: position) }
    let chosen = picks.compactMapValues { Self.index(of: $0, in: row) }
    let two = chosen[.latitude].flatMap { latitude in
      chosen[.longitude].map { PositionColumns.Indices.two(latitude: latitude, longitude: $0) }
    }
    guard chosen.count == picks.count,
      let found = try two ?? chosen[.position].map({ .one($0) }) ?? PositionFinder(row).find()
    else { return nil }
    let isHeader = picks.values.contains { Int($0) == nil } || Self.isHeader(row, at: found.all)
    var columns = try TableColumns(
      isHeader ? row : row.indices.map(Heading.init(unnamedAt:)), position: found, chosen: chosen)
    columns.hasHeader = isHeader
    return columns
  }

  private func columnsInOrder(for row: [Heading], position: PositionColumns.Indices) throws -> TableColumns? {
    guard row.count >= names.count else { return nil }
    // Some of a wider table's own headings pick those columns, wherever they are.
    let places = names.compactMap { name in row.firstIndex { $0.text == name.text } }
    if row.count > names.count, places.count == names.count {
      return try TableColumns(
        row.indices.map { places.contains($0) || row[$0].qualifiesPosition ? row[$0] : Heading("other") })
    }
    let isHeader = Self.isHeader(row, at: position.all)
    // What the table's own header says of its numbers still holds.
    let headings = row.indices.map { index in
      let isNamed = index < names.count && !names[index].isBlank
      let name = isNamed ? names[index] : Heading(unnamedAt: index)
      guard isHeader else { return name }
      if position.all.contains(index) { return name.qualified(by: row[index]) }
      return !isNamed && (row[index].isBlank || row[index].qualifiesPosition) ? row[index] : name
    }
    var columns = try TableColumns(headings, position: position)
    columns.hasHeader = isHeader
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

extension Heading {
  /// It is not blank, since a blank heading after degrees means their minutes.
  fileprivate init(unnamedAt index: Int) { self.init("column_\(index + 1)") }

  fileprivate var qualifiesPosition: Bool { unit != nil || namesHemisphere || namesBothSides }
}

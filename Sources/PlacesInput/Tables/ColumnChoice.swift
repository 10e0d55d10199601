import PlacesCommon
import PlacesDB
import PlacesParsing

/// The user's word on which column of a table, or which key of a JSON list, is which.
package struct ColumnChoice: Sendable {
  /// A name for each column, in order. Empty if the columns are picked out.
  private let names: [Heading]
  /// Where the position is among those.
  private var position: PositionColumns.Indices?
  /// Each by its heading, or by its number from 1.
  private var picks: [Column: String] = [:]
  /// The axis that `latlon=` or `lonlat=` puts first.
  private var firstAxis: Axis?

  package init(parsing text: String) throws {
    let items = text.split(separator: ",", omittingEmptySubsequences: false).map { String($0).trimmed }
    names = text.contains("=") ? [] : items.map(Heading.init)
    position = try PositionSearch(Sample(headings: names))?.columns().first?.indices
    for item in items where names.isEmpty {
      let role = Heading(String(item.before("=")))
      guard let column = Column.allCases.first(where: { $0.isSpelt(role.plain) }), item.contains("=") else {
        throw PlacesError(.invalidInput, "'\(item.prefix(40))' is not such as name=…, lat=…, lon=… or latlon=…")
      }
      guard picks.updateValue(String(item.after("=")).trimmed, forKey: column) == nil else {
        throw PlacesError(.invalidInput, "it picks the \(column) twice")
      }
      if column == .position { firstAxis = role.mentions.first?.axis }
    }
    guard names.isEmpty ? (picks[.latitude] == nil) == (picks[.longitude] == nil) : position != nil else {
      throw PlacesError(.invalidInput, "it needs both lat and lon, as in name,lat,lon or lat=Northing,lon=Easting")
    }
  }

  var namesPosition: Bool { position != nil || picks[.latitude] != nil || picks[.position] != nil }
  /// Whether it picks by name, as the keys of JSON can be.
  var picksByName: Bool { picks.values.contains { Int($0) == nil } }

  /// Whether a row has all of its columns.
  func fits(_ row: [Heading]) -> Bool { row.count >= names.count && picked(in: row).count == picks.count }

  func picked(in row: [Heading]) -> [Column: Int] { picks.compactMapValues { Self.index(of: $0, in: row) } }

  /// For the entries of a JSON list whose key the picks start with, as `stops.lat` does.
  func removingPrefix(_ prefix: String) -> ColumnChoice {
    var choice = self
    choice.picks = picks.mapValues { String($0.trimmingPrefix(prefix)) }
    return choice
  }

  /// The first row must fit, and the choice must name a position.
  func columns(of first: Sample.Row, above rows: [Sample.Row], hasNeighbours: Bool) throws -> TableColumns {
    let row = first.headings
    let picked = picked(in: row)
    // Some of a wider table's own headings pick those columns, wherever they are.
    let places = names.compactMap { name in row.firstIndex { $0.text == name.text } }
    let isSubset = !names.isEmpty && row.count > names.count && places.count == names.count
    let pickedOwn = [Column.latitude, .longitude, .position].compactMap { picked[$0] }.prefix(2)
    let own = position?.all.map { isSubset ? places[$0] : $0 } ?? Array(pickedOwn)
    let hasHeader = picksByName || isSubset || own.allSatisfy { Self.isWord(row[$0].text) }
    // What the table's own header says of its numbers still holds.
    let headings = row.indices.map { index in
      let isNamed = !isSubset && index < names.count && !names[index].isBlank
      if isNamed { return hasHeader && own.contains(index) ? names[index].qualified(by: row[index]) : names[index] }
      let isKept = names.isEmpty || isSubset && places.contains(index) || row[index].qualifiesPosition
      return hasHeader && isKept ? row[index] : Heading("column_\(index + 1)")
    }
    let sample = Sample(headings: headings, rows: hasHeader ? rows : [first] + rows, hasNeighbours: hasNeighbours)
    let indices: PositionColumns.Indices =
      own.count == 2 ? .two(latitude: own[0], longitude: own[1]) : .one(own[0], order(under: headings[own[0]]))
    var columns = try TableColumns(sample, positions: [PositionColumns(at: indices, in: sample)], picked: picked)
    columns.hasHeader = hasHeader
    columns.isChosen = true
    return columns
  }

  private func order(under heading: Heading) -> PositionCell.Order {
    let order = firstAxis.map(PositionCell.Order.stated) ?? PositionCell.Order(under: heading, hasBrackets: false)
    return order == .unknown && heading.mentions.isEmpty ? .customary : order
  }

  /// How to pick a column: by its heading, unless that would pick another or cannot be typed.
  static func pick(of index: Int, in row: [Heading]) -> String {
    let text = row[index].text
    let isTypeable = text.first?.isLetter == true && !text.contains { $0 == "," || $0.isNewline }
    return isTypeable && Self.index(of: text, in: row) == index ? text : String(index + 1)
  }

  /// For a table whose header names no position: the first columns that could be degrees, in both orders.
  static func guesses(in sample: Sample) -> [String] {
    func holds(_ index: Int, _ test: (String) -> Bool) -> Bool {
      let values = sample.values(in: index) + (isWord(sample.headings[index].text) ? [] : [sample.headings[index].text])
      return !values.isEmpty && values.allSatisfy(test)
    }
    let angles = sample.headings.indices.filter { index in
      holds(index) { (try? abs(CoordinateText.single($0, as: .longitude)) <= 180) == true && Int($0) == nil }
    }
    let cell = sample.headings.indices.first { holds($0, PositionCell.isBarePair) }
    let guess: PositionColumns.Indices? =
      angles.count >= 2 ? .two(latitude: angles[0], longitude: angles[1]) : cell.map { .one($0, .stated(.latitude)) }
    let hasHeader = guess?.all.allSatisfy { isWord(sample.headings[$0].text) } == true
    let headings = sample.headings.map { hasHeader ? $0 : Heading("") }
    return guess.map { [$0.picks(in: headings), $0.swapped.picks(in: headings)] } ?? []
  }

  private static func index(of pick: String, in row: [Heading]) -> Int? {
    if let number = Int(pick) { return number >= 1 && number <= row.count ? number - 1 : nil }
    return row.firstIndex { $0.text == pick } ?? row.firstIndex { $0.text.lowercased() == pick.lowercased() }
  }

  /// Whether a cell where a position belongs is a heading. `N/A` is a place without one.
  private static func isWord(_ cell: String) -> Bool {
    cell.first?.isLetter == true && !cell.meansNoValue && (try? CoordinateText.angle(cell, as: .latitude)) == nil
      && (try? CoordinateText.angle(cell, as: .longitude)) == nil
      && (try? PositionCell.numbers(in: cell, order: .customary)) == nil
  }
}

extension Heading {
  /// A blank heading after degrees is that of their minutes.
  fileprivate var qualifiesPosition: Bool {
    isBlank || unit != nil || namesHemisphere || namesBothSides || has(anyOf: ["datum"])
  }
}

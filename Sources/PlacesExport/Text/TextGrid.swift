import PlacesCommon

/// Lays rows out in columns for a terminal. Every row is measured first, and then each can be written by itself.
package struct TextGrid: Sendable {
  package enum Style: Sendable {
    case left, right
    /// Left-aligned, and cut short if the line would not fit. The rightmost such column gives way first.
    case elastic
  }

  private struct Column {
    let heading: String
    let style: Style
    /// Of its widest value. A column with nothing in it is left out.
    var width: Int?
  }

  private static let gap = 2
  private static let narrowestElastic = 8

  private var columns: [Column]
  private var lineWidth = Int.max / 4

  package init(columns: KeyValuePairs<String, Style>) {
    self.columns = columns.map { Column(heading: $0.key, style: $0.value) }
  }

  init(headings: [String], styles: [Style]) { columns = zip(headings, styles).map { Column(heading: $0, style: $1) } }

  /// All three steps, for rows that are in memory.
  package func render(_ rows: [[String?]], width: Int?) -> String {
    var grid = self
    for row in rows { grid.measure(row) }
    grid.fit(to: width)
    return grid.headingLine + rows.map(grid.line).joined()
  }

  mutating func measure(_ row: [String?]) {
    for index in columns.indices {
      guard let text = row[index], !text.isEmpty else { continue }
      columns[index].width = max(
        columns[index].width ?? columns[index].heading.displayWidth, text.printable.displayWidth)
    }
  }

  mutating func fit(to width: Int?) {
    lineWidth = max(1, min(width ?? .max, .max / 4))
    for floor in [max(lineWidth * 2 / 5, Self.narrowestElastic), Self.narrowestElastic] {
      for index in columns.indices.reversed() where columns[index].style == .elastic {
        guard let width = columns[index].width else { continue }
        let widths = columns.compactMap(\.width)
        let excess = widths.reduce(0, +) + Self.gap * (widths.count - 1) - lineWidth
        columns[index].width = width - max(0, min(excess, width - floor))
      }
    }
  }

  var headingLine: String { line(columns.map(\.heading)) }

  func line(_ row: [String?]) -> String {
    let pieces = zip(columns, row).compactMap { column, value -> String? in
      guard let width = column.width else { return nil }
      let text = (value ?? "").printable.fitted(to: width)
      let padding = String(repeating: " ", count: width - text.displayWidth)
      return column.style == .right ? padding + text : text + padding
    }
    var line = pieces.joined(separator: String(repeating: " ", count: Self.gap))
    line.unicodeScalars.removeLast(line.utf8.reversed().prefix { $0 == UInt8(ascii: " ") }.count)
    return line.fitted(to: lineWidth) + "\n"
  }
}

/// Lays cells out in columns for a terminal, where a character may be two columns wide.
package struct TextGrid {
  package enum Style {
    case left, right
    /// Left-aligned, and cut short if the line would not fit. The rightmost such column gives way first.
    case elastic
  }

  private static let gap = 2
  private static let narrowestElastic = 8

  private let columns: [(heading: String, style: Style)]
  private let rows: [[String]]

  /// A column with nothing in it is left out.
  package init(columns: [(heading: String, style: Style)], rows: [[String?]]) {
    let used = columns.indices.filter { column in rows.contains { $0[column]?.isEmpty == false } }
    self.columns = used.map { columns[$0] }
    self.rows = [used.map { columns[$0].heading }] + rows.map { row in used.map { row[$0]?.printable ?? "" } }
  }

  package func render(width limit: Int?) -> String {
    var widths = columns.indices.map { column in rows.map { $0[column].displayWidth }.max() ?? 0 }
    let limit = max(1, min(limit ?? .max, .max / 4))
    for floor in [limit * 2 / 5, Self.narrowestElastic] {
      for column in columns.indices.reversed() where columns[column].style == .elastic {
        let excess = widths.reduce(0, +) + Self.gap * (widths.count - 1) - limit
        widths[column] -= max(0, min(excess, widths[column] - max(floor, Self.narrowestElastic)))
      }
    }
    return rows.map { row in
      var line = zip(row, columns.indices).map { cell, column in
        let text = cell.fitted(to: widths[column])
        let padding = String(repeating: " ", count: widths[column] - text.displayWidth)
        return columns[column].style == .right ? padding + text : text + padding
      }.joined(separator: String(repeating: " ", count: Self.gap))
      line.unicodeScalars.removeLast(line.utf8.reversed().prefix { $0 == UInt8(ascii: " ") }.count)
      return line.fitted(to: limit) + "\n"
    }.joined()
  }
}

extension String {
  package var displayWidth: Int { utf8.allSatisfy { $0 < 0x80 } ? utf8.count : reduce(0) { $0 + $1.displayWidth } }

  package func fitted(to width: Int) -> String {
    guard utf8.count > width, displayWidth > width else { return self }
    var room = width - 1
    return prefix {
      room -= $0.displayWidth
      return room >= 0
    } + "…"
  }

  /// Broken into lines at spaces, or anywhere in a word that is too long for one.
  package func wrapped(to width: Int?) -> String {
    guard let width else { return self }
    var lines = [""]
    var used = 0
    for word in split(separator: " ").map(String.init) {
      // An address is left whole, so that it can still be clicked.
      let pieces = word.displayWidth > width && !word.contains("://") ? word.map(String.init) : [word]
      for (index, piece) in pieces.enumerated() {
        let space = index == 0 && used > 0 ? " " : ""
        if used > 0, used + space.count + piece.displayWidth > width {
          lines.append(piece)
          used = piece.displayWidth
        } else {
          lines[lines.count - 1] += space + piece
          used += space.count + piece.displayWidth
        }
      }
    }
    return lines.joined(separator: "\n")
  }
}

extension Character {
  fileprivate var displayWidth: Int {
    if isASCII { return 1 }
    if unicodeScalars.contains(where: { $0.properties.isEmojiPresentation || $0.value == 0xfe0f }) { return 2 }
    return unicodeScalars.reduce(0) { width, scalar in
      switch scalar.value {
      case 0x1100...0x115f, 0x2e80...0x303e, 0x3041...0x3098, 0x309b...0xa4cf, 0xac00...0xd7a3, 0xf900...0xfaff,
        0xfe30...0xfe6f,
        0xff00...0xff60, 0xffe0...0xffe6, 0x20000...0x3fffd:
        width + 2
      case 0x1160...0x11ff: width
      default:
        [.nonspacingMark, .enclosingMark, .format].contains(scalar.properties.generalCategory) ? width : width + 1
      }
    }
  }
}

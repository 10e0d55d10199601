// Text on a terminal, where a character may be two columns wide.

extension String {
  package var displayWidth: Int { utf8.allSatisfy { $0 < 0x80 } ? utf8.count : reduce(0) { $0 + $1.displayWidth } }

  package func fitted(to width: Int) -> String {
    guard utf8.count > width, displayWidth > width else { return self }
    var remainingWidth = width - 1
    return prefix {
      remainingWidth -= $0.displayWidth
      return remainingWidth >= 0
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

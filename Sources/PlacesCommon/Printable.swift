// Strangers write titles and descriptions. These keep such text from steering a terminal or reordering a line.

extension Unicode.Scalar {
  /// Controls, and the marks that reorder the text around them.
  package var isDisruptive: Bool {
    switch value {
    case 0..<0x20, 0x7f...0x9f, 0x2028...0x202e, 0x2066...0x2069, 0xfffe, 0xffff: true
    default: false
    }
  }
}

extension String {
  /// On one line, with nothing that a terminal would obey.
  package var printable: String {
    guard unicodeScalars.contains(where: \.isDisruptive) else { return self }
    return String(
      String.UnicodeScalarView(
        unicodeScalars.map { !$0.isDisruptive ? $0 : $0.properties.isWhitespace ? " " : "\u{fffd}" }))
  }

  /// The text with nothing that a terminal would obey, but with its line ends and tabs.
  package var printableLines: String {
    func isAllowed(_ scalar: Unicode.Scalar) -> Bool { !scalar.isDisruptive || ["\n", "\r", "\t"].contains(scalar) }
    guard !unicodeScalars.allSatisfy(isAllowed) else { return self }
    return String(String.UnicodeScalarView(unicodeScalars.map { isAllowed($0) ? $0 : "\u{fffd}" }))
  }

}

import PlacesDB

// Strangers write titles and descriptions. These keep them text in each place that they are shown.

extension Unicode.Scalar {
  /// Controls, and the marks that reorder the text around them.
  var isDisruptive: Bool {
    switch value {
    case 0..<0x20, 0x7f...0x9f, 0x2028...0x202e, 0x2066...0x2069, 0xfffe, 0xffff: true
    default: false
    }
  }
}

extension UnsafeRawBufferPointer {
  /// Whether this UTF-8 has one of three characters, or a byte that starts some disruptive scalar.
  ///
  /// Most text has none, and is written as it is. Without a branch, the loop is vectorised.
  @inline(__always)
  func mayBeDisruptive(orHave first: Unicode.Scalar, _ second: Unicode.Scalar, _ third: Unicode.Scalar) -> Bool {
    var found: UInt8 = 0
    for index in indices {
      let byte = self[index]
      @inline(__always) func bit(_ other: UInt8) -> UInt8 { byte == other ? 1 : 0 }
      found |= (byte < 0x20 ? 1 : 0) | bit(0x7f) | bit(0xc2) | bit(0xe2) | bit(0xef)
      found |= bit(UInt8(ascii: first)) | bit(UInt8(ascii: second)) | bit(UInt8(ascii: third))
    }
    return found != 0
  }
}

extension TextBuffer {
  /// As its `spreadsheetField`. The bytes must be UTF-8.
  func append(spreadsheetField bytes: UnsafeRawBufferPointer) {
    let mayBeFormula =
      switch bytes.first.map(Unicode.Scalar.init) {
      case " ", "=", "+", "-", "@": true
      default: false
      }
    guard !mayBeFormula, !bytes.mayBeDisruptive(orHave: "\"", "\"", "\"") else {
      return append(String(decoding: bytes, as: UTF8.self).spreadsheetField)
    }
    let isQuoted = bytes.mayBeDisruptive(orHave: ",", ";", ";")
    if isQuoted { append(ascii: "\"") }
    append(bytes: bytes)
    if isQuoted { append(ascii: "\"") }
  }

  /// The same, but its lines stay lines, and a number keeps its sign.
  func append(typedField bytes: UnsafeRawBufferPointer) {
    let isNumber =
      bytes.allSatisfy { $0 &- UInt8(ascii: "0") < 10 || " +-.,eE%".utf8.contains($0) }
      && Double(String(decoding: bytes.filter { !" ,%".utf8.contains($0) }, as: UTF8.self)) != nil
    guard isNumber || bytes.contains(where: { $0 < UInt8(ascii: " ") }) else { return append(spreadsheetField: bytes) }
    let text = String(decoding: bytes, as: UTF8.self).printableLines
    let mayBeFormula = !isNumber && "=+-@".utf8.contains(bytes.first { $0 > UInt8(ascii: " ") } ?? 0)
    append(isNumber && !text.contains(",") ? text : ((mayBeFormula ? "'" : "") + text).quotedForCSV)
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

  /// The same, with its line ends and tabs.
  var printableLines: String {
    func isAllowed(_ scalar: Unicode.Scalar) -> Bool { !scalar.isDisruptive || ["\n", "\r", "\t"].contains(scalar) }
    guard !unicodeScalars.allSatisfy(isAllowed) else { return self }
    return String(String.UnicodeScalarView(unicodeScalars.map { isAllowed($0) ? $0 : "\u{fffd}" }))
  }

  /// For XML and HTML, in text or in a quoted attribute.
  package var markupEscaped: String { printable.withEntities }

  /// For XML, with its lines kept.
  var markupEscapedLines: String { printableLines.withEntities }

  private var withEntities: String {
    let text = TextBuffer(capacity: 2 * utf8.count + 8)
    for byte in utf8 {
      switch byte {
      case UInt8(ascii: "&"): text.append(literal: "&amp;")
      case UInt8(ascii: "<"): text.append(literal: "&lt;")
      case UInt8(ascii: ">"): text.append(literal: "&gt;")
      case UInt8(ascii: "\""): text.append(literal: "&quot;")
      default: withUnsafeBytes(of: byte, text.append(bytes:))
      }
    }
    return text.string
  }

  /// A CSV field. An apostrophe keeps a spreadsheet from running what looks like a formula.
  package var spreadsheetField: String {
    var text = printable
    if let first = text.utf8.first(where: { $0 != UInt8(ascii: " ") }), "=+-@".utf8.contains(first) {
      text = "'" + text
    }
    guard text.utf8.contains(where: { $0 == UInt8(ascii: ",") || $0 == UInt8(ascii: ";") || $0 == UInt8(ascii: "\"") })
    else { return text }
    return text.quotedForCSV
  }

  fileprivate var quotedForCSV: String {
    "\"" + String(decoding: utf8.flatMap { $0 == UInt8(ascii: "\"") ? [$0, $0] : [$0] }, as: UTF8.self) + "\""
  }

  /// The address, unless following it could run a script or open a local file.
  package var webAddress: String? {
    lowercased().hasPrefix("https://") || lowercased().hasPrefix("http://") ? self : nil
  }
}

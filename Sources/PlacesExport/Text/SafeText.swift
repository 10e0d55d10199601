import PlacesCommon
import PlacesDB

// Strangers write titles and descriptions. These keep them text in each place that they are shown.

/// What the bytes of some UTF-8 ask of a CSV field. Most text asks nothing, and is written as it is.
private struct FieldNeeds: OptionSet {
  static let quotes = FieldNeeds(rawValue: 1)
  /// The field has a quotation mark, or a byte that starts some disruptive scalar.
  static let closerLook = FieldNeeds(rawValue: 2)

  /// Fields are too short for a vectorised test to pay. The table is never freed.
  nonisolated(unsafe) private static let ofByte = {
    let table = UnsafeMutablePointer<FieldNeeds>.allocate(capacity: 256)
    for byte in 0...UInt8.max {
      table[Int(byte)] =
        switch byte {
        case UInt8(ascii: ","), UInt8(ascii: ";"): .quotes
        case UInt8(ascii: "\""), 0..<0x20, 0x7f, 0xc2, 0xe2, 0xef: .closerLook
        default: []
        }
    }
    return table
  }()

  let rawValue: UInt8

  static func of(_ bytes: UnsafeRawBufferPointer) -> FieldNeeds {
    let table = ofByte
    return bytes.reduce([]) { $0.union(table[Int($1)]) }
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
    let needs = FieldNeeds.of(bytes)
    guard !mayBeFormula, !needs.contains(.closerLook) else {
      return append(String(decoding: bytes, as: UTF8.self).spreadsheetField)
    }
    let isQuoted = needs.contains(.quotes)
    if isQuoted { append(ascii: "\"") }
    append(bytes: bytes)
    if isQuoted { append(ascii: "\"") }
  }

  /// Appends a CSV field that the user typed. Unlike a stranger's, its lines stay lines, and a number keeps its sign.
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

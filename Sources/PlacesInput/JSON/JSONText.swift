import Foundation
import PlacesCommon
import PlacesDB

/// One value as it stands in JSON text that ``JSONScanner`` has checked. It is valid only as long as that text is.
///
/// Its parts are cut out when they are asked for, so keys keep their order and numbers their digits.
struct JSONText {
  enum Kind { case object, list, string, number, truth, null }

  let bytes: UnsafeRawBufferPointer
  /// The line on which it starts.
  let line: Int

  /// `NaN` and `Infinity` count as `null`.
  var kind: Kind {
    switch Unicode.Scalar(bytes[0]) {
    case "{": .object
    case "[": .list
    case "\"": .string
    case "t", "f": .truth
    default: bytes[bytes.count - 1] &- UInt8(ascii: "0") < 10 ? .number : .null
    }
  }

  /// A string's characters, or a number or a truth value as it was typed. `nil` for anything else.
  var text: String? {
    switch kind {
    case .string: unescaped
    case .number, .truth: String(decoding: bytes, as: UTF8.self)
    case .object, .list, .null: nil
    }
  }

  /// Calls `body` for nothing, unless it is a list.
  func forEachElement(_ body: (JSONText) throws -> Void) throws {
    var scanner = JSONScanner(bytes, line: line)
    if kind == .list { try scanner.forEachElement { try body($0.value()) } }
  }

  /// Calls `body` for nothing, unless it is an object.
  func forEachMember(_ body: (String, JSONText) throws -> Void) throws {
    var scanner = JSONScanner(bytes, line: line)
    if kind == .object { try scanner.forEachMember { try body($0.unescaped, $1.value()) } }
  }

  /// The last member of that name.
  func member(_ name: String) throws -> JSONText? {
    var found: JSONText?
    try forEachMember { key, value in if key == name { found = value } }
    return found
  }

  fileprivate static func copyValue(from scanner: inout JSONScanner, to text: TextBuffer) throws {
    switch scanner.peek() {
    case UInt8(ascii: "["):
      var list = JSONList(in: text)
      try scanner.forEachElement { scanner in
        list.beginElement()
        try copyValue(from: &scanner, to: text)
      }
      list.close()
    case UInt8(ascii: "{"):
      var object = JSONObject(in: text)
      try scanner.forEachMember { key, scanner in
        object.begin(key: key.unescaped)
        try copyValue(from: &scanner, to: text)
      }
      object.close()
    default:
      let value = try scanner.value()
      guard value.kind == .string else { return text.append(value.text ?? "null") }
      value.unescaped.withBytes(text.append(jsonString:))
    }
  }

  private var unescaped: String {
    var rest = bytes.dropFirst().dropLast()
    let backslash = UInt8(ascii: "\\")
    guard rest.contains(backslash) else {
      return String(decoding: UnsafeRawBufferPointer(rebasing: rest), as: UTF8.self)
    }
    // Escapes give UTF-16, in which a character may take two of them.
    var units: [UInt16] = []
    while !rest.isEmpty {
      let plain = rest.prefix { $0 != backslash }
      units += String(decoding: plain, as: UTF8.self).utf16
      rest = rest.dropFirst(plain.count + 1)
      guard let letter = rest.popFirst() else { break }
      let digits = rest.prefix(letter == UInt8(ascii: "u") ? 4 : 0)
      let control = zip("bfnrt".utf8, [8, 12, 10, 13, 9] as [UInt16]).first { $0.0 == letter }?.1
      units.append(UInt16(String(decoding: digits, as: UTF8.self), radix: 16) ?? control ?? UInt16(letter))
      rest = rest.dropFirst(digits.count)
    }
    return String(decoding: units, as: UTF16.self)
  }
}

extension String {
  /// The first JSON value in the bytes, on one line and with its numbers as they were typed.
  package init(oneLineJSON bytes: some ContiguousBytes) throws {
    let text = TextBuffer()
    try bytes.withUnsafeBytes { bytes in
      var scanner = JSONScanner(bytes, line: 1)
      try JSONText.copyValue(from: &scanner, to: text)
    }
    self = text.string
  }
}

import PlacesDB
import PlacesParsing

/// Walks through JSON text and checks it, without building anything. Its memory does not grow with the text.
///
/// It takes what programs really write, too: Python's `NaN` and `Infinity`, and a comma after the last item.
struct JSONScanner {
  /// The text ends inside a value. More of it may be on its way.
  static let endsTooSoon = PlacesError(.invalidInput, "the JSON is not valid: it ends too soon")

  private static let literals = ["null", "true", "false", "NaN", "Infinity", "-Infinity"].map { Array($0.utf8) }
  private static let quote = UInt8(ascii: "\"")
  private static let backslash = UInt8(ascii: "\\")

  private(set) var offset = 0
  private(set) var line: Int
  private let bytes: UnsafeRawBufferPointer
  private var depth = 0

  init(_ bytes: UnsafeRawBufferPointer, line: Int) {
    self.bytes = bytes
    self.line = line
  }

  /// The first byte of what comes next, or `nil` at the end.
  @inline(__always)
  mutating func peek() -> UInt8? {
    while offset < bytes.count {
      let byte = bytes[offset]
      guard byte <= UInt8(ascii: " ") else { return byte }
      if byte == UInt8(ascii: "\n") { line += 1 }
      offset += 1
    }
    return nil
  }

  /// Passes over the next value, and returns its text.
  mutating func value() throws -> JSONText { try value { try $0.skipValue() } }

  /// The text of the next value, which `take` has to pass over.
  mutating func value(_ take: (inout Self) throws -> Void) throws -> JSONText {
    _ = peek()
    let start = offset
    let firstLine = line
    try take(&self)
    return JSONText(bytes: UnsafeRawBufferPointer(rebasing: bytes[start..<offset]), line: firstLine)
  }

  /// Passes over the list that comes next. `take` has to pass over each element.
  mutating func forEachElement(_ take: (inout Self) throws -> Void) throws { try forEachItem(until: "]", take) }

  /// Passes over the object that comes next. `take` is given each key, and has to pass over its value.
  mutating func forEachMember(_ take: (JSONText, inout Self) throws -> Void) throws {
    try forEachItem(until: "}") { scanner in
      guard scanner.peek() == Self.quote else { throw scanner.fault(expecting: "a key in quotation marks") }
      let key = try scanner.value { try $0.skipString() }
      guard scanner.take(":") else { throw scanner.fault(expecting: "':'") }
      try take(key, &scanner)
    }
  }

  mutating func skipValue() throws {
    switch peek() {
    case Self.quote: try skipString()
    case UInt8(ascii: "["): try forEachElement { try $0.skipValue() }
    case UInt8(ascii: "{"): try forEachMember { try $1.skipValue() }
    default: if try !skipNumber() { try skipLiteral() }
    }
  }

  @inline(__always)
  private mutating func forEachItem(until closing: Unicode.Scalar, _ takeItem: (inout Self) throws -> Void) throws {
    _ = peek()
    offset += 1
    depth += 1
    guard depth <= Nesting.maximumDepth else { throw PlacesError.tooDeep.at(line: line) }
    while !take(closing) {
      try takeItem(&self)
      guard take(",") || peek() == UInt8(ascii: closing) else { throw fault(expecting: "',' or '\(closing)'") }
    }
    depth -= 1
  }

  @inline(__always)
  private mutating func take(_ mark: Unicode.Scalar) -> Bool {
    guard peek() == UInt8(ascii: mark) else { return false }
    offset += 1
    return true
  }

  private mutating func skipString() throws {
    let start = offset
    var allBits: UInt8 = 0
    offset += 1
    while offset < bytes.count, bytes[offset] != Self.quote {
      let byte = bytes[offset]
      guard byte != UInt8(ascii: "\n") else { throw fault(expecting: "a closing quotation mark") }
      allBits |= byte
      offset += 1
      if byte == Self.backslash { try skipEscape() }
    }
    guard offset < bytes.count else { throw Self.endsTooSoon }
    guard allBits < 0x80 || !bytes[start..<offset].isBrokenUTF8 else { throw PlacesError.notUTF8.at(line: line) }
    offset += 1
  }

  private mutating func skipEscape() throws {
    if skip(oneOf: "u") {
      for _ in 0..<4 where !skip(oneOf: "0123456789abcdefABCDEF") { throw fault(expecting: "four digits after \\u") }
    } else if !skip(oneOf: "\"\\/bfnrt") {
      throw fault(expecting: "an escape such as \\n after the backslash")
    }
  }

  /// Says whether a number came next.
  private mutating func skipNumber() throws -> Bool {
    let start = offset
    _ = skip(oneOf: "-")
    guard skip(oneOf: "0") || skipDigits() else {
      offset = start
      return false
    }
    if skip(oneOf: "."), !skipDigits() { throw fault(expecting: "a digit") }
    if skip(oneOf: "eE") {
      _ = skip(oneOf: "+-")
      guard skipDigits() else { throw fault(expecting: "a digit") }
    }
    return true
  }

  private mutating func skipLiteral() throws {
    let rest = bytes[offset...]
    guard let literal = Self.literals.first(where: { rest.starts(with: $0) }) else {
      throw Self.literals.contains { $0.starts(with: rest) } ? Self.endsTooSoon : fault(expecting: "a value")
    }
    offset += literal.count
  }

  @inline(__always)
  private mutating func skip(oneOf characters: StaticString) -> Bool {
    let choices = UnsafeBufferPointer(start: characters.utf8Start, count: characters.utf8CodeUnitCount)
    guard offset < bytes.count, choices.contains(bytes[offset]) else { return false }
    offset += 1
    return true
  }

  @inline(__always)
  private mutating func skipDigits() -> Bool {
    let start = offset
    while offset < bytes.count, bytes[offset] &- UInt8(ascii: "0") < 10 { offset += 1 }
    return offset > start
  }

  private func fault(expecting wanted: String) -> PlacesError {
    guard offset < bytes.count else { return Self.endsTooSoon }
    let found = String(decoding: bytes[offset...].prefix(20).prefix { $0 >= UInt8(ascii: " ") }, as: UTF8.self)
    let place = found.isEmpty ? "at the end of the line" : "before '\(found)'"
    return PlacesError(.invalidInput, "the JSON is not valid: it needs \(wanted) \(place)").at(line: line)
  }
}

import PlacesDB

/// Cuts CSV or TSV into rows of fields, holding only a piece of the file at a time.
struct DelimitedScanner {
  struct Number {
    let value: Double
    let hasPoint: Bool
  }

  private struct Field {
    let bytes: Range<Int>
    /// With the spaces at its ends.
    let typed: Range<Int>
    var hasDoubledQuotes = false
  }

  static let pieceBytes = 1 << 18

  private static let quote = UInt8(ascii: "\"")
  private static let space = UInt8(ascii: " ")
  private static let tab = UInt8(ascii: "\t")
  private static let lineFeed = UInt8(ascii: "\n")
  private static let carriageReturn = UInt8(ascii: "\r")

  var delimiter = DelimitedScanner.tab
  var maximumRowBytes = 1 << 20
  /// The line on which the current row starts.
  private(set) var line = 0

  private var source: ByteSource?
  private var buffer: [UInt8]
  private var position = 0
  private var nextLine = 1
  private var fields: [Field] = []
  /// Whether a quote was still open where the buffer ends.
  private var endsInQuote = false
  /// Whether the last row ended in a carriage return, whose line feed may not have arrived yet.
  private var expectsLineFeed = false

  /// With a source, `bytes` is only the start.
  init(_ bytes: [UInt8], continuing source: ByteSource? = nil) {
    buffer = bytes
    self.source = source
    if bytes.starts(with: [UInt8].byteOrderMark) { position = 3 }
  }

  var fieldCount: Int { fields.count }
  var isBlank: Bool { fields.allSatisfy(\.bytes.isEmpty) }

  /// `nil` for an empty or absent field.
  func text(_ column: Int?) throws -> String? {
    guard let column, column < fields.count, !fields[column].bytes.isEmpty else { return nil }
    return try text(\.bytes, of: fields[column])
  }

  func typedText(_ column: Int) throws -> String { column < fields.count ? try text(\.typed, of: fields[column]) : "" }

  private func text(_ part: (Field) -> Range<Int>, of field: Field) throws -> String {
    let text = try buffer.withUnsafeBufferPointer { try String(utf8: UnsafeBufferPointer(rebasing: $0[part(field)])) }
    return field.hasDoubledQuotes ? text.replacing("\"\"", with: "\"") : text
  }

  /// The quick way for nearly all numbers: a sign, up to 15 digits and a point, whose quotient is rounded exactly.
  func plainNumber(_ column: Int?) -> Number? {
    guard let column, column < fields.count, (1...16).contains(fields[column].bytes.count) else { return nil }
    let range = fields[column].bytes
    let isNegative = buffer[range.lowerBound] == UInt8(ascii: "-")
    var digits = 0
    var count = 0
    var scale = 1.0
    var hasPoint = false
    for byte in buffer[range].dropFirst(isNegative ? 1 : 0) {
      if byte == UInt8(ascii: "."), !hasPoint {
        hasPoint = true
      } else if byte &- UInt8(ascii: "0") < 10 {
        digits = digits * 10 + Int(byte & 15)
        count += 1
        scale = hasPoint ? scale * 10 : 1
      } else {
        return nil
      }
    }
    return (1...15).contains(count)
      ? Number(value: (isNegative ? -1 : 1) * Double(digits) / scale, hasPoint: hasPoint) : nil
  }

  /// Waits for more input only until the next row is whole.
  mutating func advance() throws -> Bool {
    while try !scanRow() {
      guard let source else { return false }
      buffer.removeFirst(position)
      position = 0
      if try !source.read(Self.pieceBytes, into: &buffer) { self.source = nil }
    }
    return true
  }

  /// Says whether the buffer holds a whole row. If not, nothing has been taken from it.
  private mutating func scanRow() throws -> Bool {
    if expectsLineFeed, position < buffer.count {
      _ = take(Self.lineFeed)
      expectsLineFeed = false
    }
    guard position < buffer.count else { return false }
    let start = position
    let limit = min(buffer.count, start + maximumRowBytes)
    fields.removeAll(keepingCapacity: true)
    line = nextLine
    endsInQuote = false
    repeat { scanField(before: limit) } while position < limit && take(delimiter)
    if position == limit, limit < buffer.count {
      throw PlacesError(.limitExceeded, "the row is longer than \(maximumRowBytes >> 20) MiB").at(line: line)
    }
    if source != nil, position == buffer.count || endsInQuote {
      position = start
      nextLine = line
      return false
    }
    expectsLineFeed = take(Self.carriageReturn)
    if !expectsLineFeed { _ = take(Self.lineFeed) }
    nextLine += 1
    return true
  }

  private mutating func take(_ byte: UInt8) -> Bool {
    guard position < buffer.count, buffer[position] == byte else { return false }
    position += 1
    return true
  }

  @inline(__always)
  private static func endsField(_ byte: UInt8, delimiter: UInt8) -> Bool {
    byte == delimiter || byte == Self.lineFeed || byte == Self.carriageReturn
  }

  private mutating func scanField(before limit: Int) {
    let typedStart = position
    while position < limit, buffer[position] == Self.space { position += 1 }
    if position < limit, buffer[position] == Self.quote, scanQuotedField(before: limit) { return }
    let start = position
    position = buffer.withUnsafeBufferPointer { [delimiter] in
      $0[start..<limit].firstIndex { Self.endsField($0, delimiter: delimiter) } ?? limit
    }
    fields.append(Field(bytes: trimmed(start..<position), typed: typedStart..<position))
  }

  /// A quote that does not enclose the whole field is text, as in `"Üns" Theatre`. In TSV none encloses a tab.
  private mutating func scanQuotedField(before limit: Int) -> Bool {
    var close = position + 1
    var lines = 0
    var hasDoubledQuotes = false
    while true {
      if close == buffer.count { endsInQuote = true }
      guard close < limit, buffer[close] != Self.tab || delimiter != Self.tab else { return false }
      if buffer[close] == Self.quote {
        guard close + 1 < limit, buffer[close + 1] == Self.quote else { break }
        close += 1
        hasDoubledQuotes = true
      }
      if buffer[close] == Self.lineFeed { lines += 1 }
      close += 1
    }
    var end = close + 1
    while end < limit, buffer[end] == Self.space { end += 1 }
    guard end == limit || Self.endsField(buffer[end], delimiter: delimiter) else { return false }
    let inner = position + 1..<close
    fields.append(Field(bytes: trimmed(inner), typed: inner, hasDoubledQuotes: hasDoubledQuotes))
    position = end
    nextLine += lines
    return true
  }

  /// Without spaces at either end, no-break ones included.
  @inline(__always)
  private func trimmed(_ range: Range<Int>) -> Range<Int> {
    var start = range.lowerBound
    var end = range.upperBound
    while start < end {
      if buffer[start] <= Self.space {
        start += 1
      } else if buffer[end - 1] <= Self.space {
        end -= 1
      } else if end - start >= 2, buffer[start] == 0xc2, buffer[start + 1] == 0xa0 {
        start += 2
      } else if end - start >= 2, buffer[end - 2] == 0xc2, buffer[end - 1] == 0xa0 {
        end -= 2
      } else {
        break
      }
    }
    return start..<end
  }
}

import PlacesDB

/// One row of an `INSERT`, pointing into the scanner's buffer. Values are numbered as the caller's columns are.
package struct DumpRow {
  struct Field {
    var start = 0
    var end = 0
    var isQuoted = false
    var hasEscapes = false
  }

  let bytes: UnsafeBufferPointer<UInt8>
  let fields: UnsafeMutableBufferPointer<Field>
  /// Where each wanted column is among the fields, or -1.
  let positions: UnsafeBufferPointer<Int>

  package func has(_ column: Int) -> Bool { positions[column] >= 0 }

  /// `nil` for NULL, for a column that the file lacks, and for anything but a whole number.
  @inline(__always)
  package func integer(_ column: Int) -> Int? {
    guard has(column) else { return nil }
    let field = fields[positions[column]]
    let start = field.start < field.end && bytes[field.start] == UInt8(ascii: "-") ? field.start + 1 : field.start
    guard (1...18).contains(field.end - start) else { return nil }
    var value = 0
    for index in start..<field.end {
      let digit = bytes[index] &- UInt8(ascii: "0")
      guard digit < 10 else { return nil }
      value = value &* 10 &+ Int(digit)
    }
    return start == field.start ? value : -value
  }

  func number(_ column: Int) -> Double? { withValue(column) { Double(String(decoding: $0, as: UTF8.self)) } ?? nil }

  /// `nil` for NULL and for bytes that are not UTF-8.
  package func text(_ column: Int) -> String? { withValue(column) { String(validating: $0, as: UTF8.self) } ?? nil }

  package func equals(_ column: Int, _ literal: StaticString) -> Bool {
    withValue(column) { value in literal.withUTF8Buffer { $0.count == value.count && $0.elementsEqual(value) } }
      ?? false
  }

  @inline(__always)
  package func digest(_ column: Int) -> Int? { withValue(column) { Self.digest(of: $0) } }

  /// Stands for a title in joins. Two of 64 bits are alike once in some 100,000 imports of English Wikipedia.
  @inline(__always)
  static func digest(of title: UnsafeBufferPointer<UInt8>) -> Int {
    var digest = Digest()
    var offset = 0
    while offset + 8 <= title.count {
      digest.add(word: UnsafeRawBufferPointer(title).loadUnaligned(fromByteOffset: offset, as: UInt64.self))
      offset += 8
    }
    digest.add(word: title[offset...].reduce(1) { $0 << 8 | UInt64($1) })
    return digest.value
  }

  @inline(__always)
  func withValue<Result>(_ column: Int, _ body: (UnsafeBufferPointer<UInt8>) throws -> Result) rethrows -> Result? {
    guard has(column) else { return nil }
    let field = fields[positions[column]]
    let raw = UnsafeBufferPointer(rebasing: bytes[field.start..<field.end])
    if field.isQuoted { return try field.hasEscapes ? Self.unescaped(raw).withUnsafeBufferPointer(body) : body(raw) }
    if raw.starts(with: "0x".utf8) { return try Self.unhexed(raw).withUnsafeBufferPointer(body) }
    return raw.elementsEqual("NULL".utf8) ? nil : try body(raw)
  }

  private static func unescaped(_ raw: UnsafeBufferPointer<UInt8>) -> [UInt8] {
    var result = [UInt8]()
    var rest = raw[...]
    result.reserveCapacity(raw.count)
    while let byte = rest.popFirst() {
      guard byte == UInt8(ascii: "\\") || byte == UInt8(ascii: "'"), let next = rest.popFirst() else {
        result.append(byte)
        continue
      }
      let code = "0btnrZ".utf8.enumerated().first { $1 == next }?.offset
      result.append(code.map { [0, 8, 9, 10, 13, 26][$0] } ?? next)
    }
    return result
  }

  private static func unhexed(_ raw: UnsafeBufferPointer<UInt8>) -> [UInt8] {
    stride(from: 2, to: raw.count - 1, by: 2).compactMap {
      UInt8(String(decoding: raw[$0...$0 + 1], as: UTF8.self), radix: 16)
    }
  }
}

/// Many short texts in one buffer. Millions of strings would take several times the memory.
struct TextPool {
  typealias Span = Range<Int>

  private var bytes: [UInt8] = []

  mutating func add(_ column: Int, of row: DumpRow) -> Span {
    let start = bytes.count
    row.withValue(column) { bytes.append(contentsOf: $0) }
    return start..<bytes.count
  }

  /// With spaces for the underscores that MediaWiki stores.
  mutating func add(title: UnsafeBufferPointer<UInt8>) -> Span {
    let start = bytes.count
    bytes.append(contentsOf: title)
    for index in start..<bytes.count where bytes[index] == UInt8(ascii: "_") { bytes[index] = UInt8(ascii: " ") }
    return start..<bytes.count
  }

  /// `nil` if it is empty, or not UTF-8.
  subscript(span: Span) -> String? {
    guard !span.isEmpty else { return nil }
    return bytes.withUnsafeBufferPointer { String(validating: UnsafeBufferPointer(rebasing: $0[span]), as: UTF8.self) }
  }
}

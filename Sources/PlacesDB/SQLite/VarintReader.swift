/// Reads SQLite's variable-length integers from bytes that may be damaged. Past their end it reads zeros.
struct VarintReader {
  /// Enough for any id of an article, and too few for a sum of lengths to overflow.
  private static var greatestLength: Int { 5 }

  private let bytes: UnsafeRawBufferPointer
  private(set) var offset: Int

  /// The offset is not negative.
  init(_ bytes: UnsafeRawBufferPointer, from offset: Int = 0) {
    self.bytes = bytes
    self.offset = offset
  }

  /// A longer one is cut short, and is then too large for an id or a length.
  @inline(__always)
  mutating func next() -> Int {
    var number = 0
    for _ in 0..<Self.greatestLength {
      let byte = offset < bytes.count ? Int(bytes[offset]) : 0
      offset &+= 1
      number = number << 7 | byte & 0x7f
      if byte < 0x80 { return number }
    }
    return 1 << (7 * Self.greatestLength)
  }
}

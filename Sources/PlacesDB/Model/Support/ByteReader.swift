/// Reads numbers and runs of bytes from memory that someone else owns.
///
/// The bytes may come from a damaged file, so the reader never leaves them: past their end it reads zeros.
package struct ByteReader {
  private let bytes: UnsafeRawBufferPointer
  private(set) var offset: Int

  @inline(__always)
  init(_ bytes: UnsafeRawBufferPointer, from offset: Int = 0) {
    self.bytes = bytes
    self.offset = Int(min(UInt(bitPattern: offset), UInt(bitPattern: bytes.count)))
  }

  /// Lends the body a reader of an array.
  package static func reading<Result>(_ bytes: ArraySlice<UInt8>, _ body: (inout ByteReader) -> Result) -> Result {
    bytes.withUnsafeBytes { bytes in
      var reader = ByteReader(bytes)
      return body(&reader)
    }
  }

  package var isAtEnd: Bool { offset == bytes.count }

  /// A little-endian number.
  @inline(__always)
  mutating func fixed<Number: FixedWidthInteger & BitwiseCopyable>(_ type: Number.Type) -> Number {
    let field = take(MemoryLayout<Number>.size)
    guard field.count == MemoryLayout<Number>.size else { return 0 }
    return Number(littleEndian: field.loadUnaligned(as: Number.self))
  }

  /// A number as ``encodeVarint(_:_:)`` writes it.
  @inline(__always)
  package mutating func varint() -> Int {
    var number = 0
    var shift = 0
    while offset < bytes.count {
      let byte = bytes[offset]
      offset &+= 1
      number |= Int(byte & 0x7f) &<< shift
      if byte < 0x80 { break }
      shift &+= 7
    }
    return number
  }

  /// The next `count` bytes, or as many as are left.
  @inline(__always)
  mutating func take(_ count: Int) -> UnsafeRawBufferPointer {
    let length = Int(min(UInt(bitPattern: count), UInt(bitPattern: bytes.count &- offset)))
    defer { offset &+= length }
    return UnsafeRawBufferPointer(start: bytes.baseAddress.map { $0 + offset }, count: length)
  }
}

/// Emits a number seven bits to a byte, the lowest first. The high bit of a byte says that another follows.
@inline(__always)
func encodeVarint(_ number: Int, _ emit: (UInt8) -> Void) {
  var rest = UInt(bitPattern: number)
  while rest > 0x7f {
    emit(UInt8(truncatingIfNeeded: rest) | 0x80)
    rest >>= 7
  }
  emit(UInt8(truncatingIfNeeded: rest))
}

extension TextBuffer {
  @inline(__always)
  func append(varint number: Int) { encodeVarint(number) { append(littleEndian: $0) } }

  @inline(__always)
  func append(littleEndian number: some FixedWidthInteger) {
    withUnsafeBytes(of: number.littleEndian) { append(bytes: $0) }
  }
}

extension [UInt8] {
  @inline(__always)
  package mutating func append(varint number: Int) { encodeVarint(number) { append($0) } }
}

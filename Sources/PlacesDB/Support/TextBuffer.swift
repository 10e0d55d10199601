/// UTF-8 that grows at its end. For output, where a `String` for each piece would cost more than the query did.
///
/// One thread uses it at a time. What is appended must not lie in the buffer itself.
package final class TextBuffer {
  // A check of overlapping access would cost as much as an append.
  @exclusivity(unchecked) private var start: UnsafeMutableRawPointer
  @exclusivity(unchecked) private var capacity = 256
  @exclusivity(unchecked) package private(set) var count = 0

  package init() { start = .allocate(byteCount: capacity, alignment: 1) }

  deinit { start.deallocate() }

  /// Valid until the next change.
  package var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: start, count: count) }
  package var string: String { String(decoding: bytes, as: UTF8.self) }

  package func removeAll() { count = 0 }

  package func append(ascii scalar: Unicode.Scalar) {
    room(for: 1).storeBytes(of: UInt8(truncatingIfNeeded: scalar.value), as: UInt8.self)
    count &+= 1
  }

  package func append(bytes more: UnsafeRawBufferPointer) {
    guard let source = more.baseAddress else { return }
    room(for: more.count).copyMemory(from: source, byteCount: more.count)
    count &+= more.count
  }

  package func append(literal text: StaticString) { text.withUTF8Buffer { append(bytes: UnsafeRawBufferPointer($0)) } }

  package func append(_ text: String) { text.withBytes { append(bytes: $0) } }

  /// With zeros before it, to make up the width.
  package func append(_ number: Int, width: Int = 1) {
    if number < 0 { append(ascii: "-") }
    var digitCount = 1
    var power: UInt = 10
    while digitCount < width || digitCount < 19 && power <= number.magnitude {
      digitCount &+= 1
      power &*= 10
    }
    let digits = room(for: digitCount)
    var rest = number.magnitude
    for place in (0..<digitCount).reversed() {
      digits.storeBytes(of: UInt8(ascii: "0") &+ UInt8(rest % 10), toByteOffset: place, as: UInt8.self)
      rest /= 10
    }
    count &+= digitCount
  }

  /// As its `plainText`.
  package func append(_ number: Double) {
    // No two decimals of up to 15 digits are the same double. So if this one reads back, it is the shortest.
    let scaled = (number * 1e7).rounded()
    guard abs(scaled) < 1e15, scaled / 1e7 == number else { return append(number.plainText) }
    if scaled < 0 { append(ascii: "-") }
    append(Int(abs(scaled)) / 10_000_000)
    let fraction = Int(abs(scaled)) % 10_000_000
    guard fraction > 0 else { return }
    append(ascii: ".")
    append(fraction, width: 7)
    while bytes[count &- 1] == UInt8(ascii: "0") { count &-= 1 }
  }

  package func append(percentEncoding text: UnsafeRawBufferPointer, as encoding: PercentEncoding) {
    let room = UnsafeMutableRawBufferPointer(start: room(for: text.count * 3), count: text.count * 3)
    count &+= encoding.encode(text, into: room)
  }

  @inline(__always)
  private func room(for byteCount: Int) -> UnsafeMutableRawPointer {
    if capacity &- count < byteCount { grow(to: count + byteCount) }
    return start + count
  }

  @inline(never)
  private func grow(to needed: Int) {
    capacity = max(needed, capacity * 2)
    let larger = UnsafeMutableRawPointer.allocate(byteCount: capacity, alignment: 1)
    larger.copyMemory(from: start, byteCount: count)
    start.deallocate()
    start = larger
  }
}

extension String {
  /// Its UTF-8, which is valid only within `body`.
  @inline(__always)
  package func withBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result {
    var text = self
    return try text.withUTF8 { try body(UnsafeRawBufferPointer($0)) }
  }
}

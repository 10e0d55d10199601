/// UTF-8 that grows at its end. For output, where a `String` for each piece would cost more than the query did.
///
/// One thread uses it at a time. What is appended must not lie in the buffer itself.
@usableFromInline
package final class TextBuffer {
  // A check of overlapping access would cost as much as an append.
  @exclusivity(unchecked) @usableFromInline var start: UnsafeMutableRawPointer
  @exclusivity(unchecked) @usableFromInline var capacity: Int
  @exclusivity(unchecked) @usableFromInline var used = 0

  package init(capacity: Int = 256) {
    self.capacity = capacity
    start = .allocate(byteCount: capacity, alignment: 1)
  }

  deinit { start.deallocate() }

  @inlinable package var count: Int { used }
  /// The buffer's contents, which are valid until its next change.
  @inlinable package var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: start, count: used) }
  package var string: String { String(decoding: bytes, as: UTF8.self) }

  @inlinable package func removeAll() { used = 0 }
  package func removeLast(_ count: Int = 1) { used -= count }

  /// Appends what `write` puts into that many free bytes. It returns how many of them to keep.
  @inlinable @inline(__always)
  package func append(upTo byteCount: Int, _ write: (UnsafeMutableRawPointer) -> Int) {
    if capacity &- used < byteCount { grow(to: used + byteCount) }
    used &+= write(start + used)
  }

  @inlinable @inline(__always)
  package func append(ascii scalar: Unicode.Scalar) {
    append(upTo: 1) { buffer in
      buffer.storeBytes(of: UInt8(truncatingIfNeeded: scalar.value), as: UInt8.self)
      return 1
    }
  }

  @inlinable @inline(__always)
  package func append(bytes more: UnsafeRawBufferPointer) {
    guard let source = more.baseAddress else { return }
    append(upTo: more.count) { buffer in
      buffer.copyMemory(from: source, byteCount: more.count)
      return more.count
    }
  }

  /// Inlined, the copy has a known length and needs no call.
  @inlinable @inline(__always)
  package func append(literal text: StaticString) {
    append(bytes: UnsafeRawBufferPointer(start: text.utf8Start, count: text.utf8CodeUnitCount))
  }

  package func append(_ text: String) { text.withBytes { append(bytes: $0) } }

  package func append(percentEncoding text: UnsafeRawBufferPointer, as encoding: PercentEncoding) {
    append(upTo: text.count * 3) {
      encoding.encode(text, into: UnsafeMutableRawBufferPointer(start: $0, count: text.count * 3))
    }
  }

  @usableFromInline @inline(never)
  func grow(to needed: Int) {
    capacity = max(needed, capacity * 2)
    let larger = UnsafeMutableRawPointer.allocate(byteCount: capacity, alignment: 1)
    larger.copyMemory(from: start, byteCount: used)
    start.deallocate()
    start = larger
  }
}

extension String {
  /// Calls `body` with the string's UTF-8, which is valid only within the call.
  @inlinable @inline(__always)
  package func withBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result {
    var text = self
    return try text.withUTF8 { try body(UnsafeRawBufferPointer($0)) }
  }
}

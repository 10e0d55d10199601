/// What every contender's caller reads of each result, as a checksum that depends on the results' order.
struct Glance: Equatable {
  private(set) var value = 0

  /// A text's length and last byte show that all of it is there.
  @inline(__always)
  mutating func read(_ text: UnsafeRawBufferPointer) { add(text.count << 8 | Int(text.last ?? 0)) }

  @inline(__always)
  mutating func read(_ text: consuming String) { text.withUTF8 { read(UnsafeRawBufferPointer($0)) } }

  @inline(__always)
  mutating func read(latitude: Double, longitude: Double) {
    add(Int(truncatingIfNeeded: latitude.bitPattern))
    add(Int(truncatingIfNeeded: longitude.bitPattern))
  }

  @inline(__always)
  private mutating func add(_ number: Int) { value = value &* 31 &+ number }
}

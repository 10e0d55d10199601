/// What every contender's caller reads of each result, as a checksum that depends on the results' order.
struct Glance: Equatable {
  private(set) var value = 0

  /// A text's length and last byte show that all of it is there.
  @inline(__always)
  mutating func read<Text: BidirectionalCollection<UInt8>>(
    title: Text, description: Text?, latitude: Double, longitude: Double
  ) {
    add(title.count << 8 | Int(title.last ?? 0))
    add((description?.count ?? 0) << 8 | Int(description?.last ?? 0))
    add(Int(truncatingIfNeeded: latitude.bitPattern))
    add(Int(truncatingIfNeeded: longitude.bitPattern))
  }

  @inline(__always)
  private mutating func add(_ number: Int) { value = value &* 31 &+ number }
}

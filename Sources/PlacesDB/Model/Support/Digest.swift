/// A 64-bit hash that is the same in every process and release, so that it can be stored.
package struct Digest: Hashable, Sendable {
  private var state: UInt64 = 0xcbf2_9ce4_8422_2325

  package init() {}

  package var value: Int { Int(truncatingIfNeeded: state) }

  package mutating func add(word: UInt64) {
    state = (state ^ word) &* 0x9e37_79b9_7f4a_7c15
    state ^= state >> 32
  }

  mutating func add(_ number: Double) { add(word: number.bitPattern) }
}

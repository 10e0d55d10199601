/// A dictionary from integers to integers, for loops in which `Dictionary`'s hashing would be the main cost.
package struct IntMap: Sendable {
  private static var vacant: Int { .min }

  private var slots = [(key: Int, value: Int)](repeating: (0, vacant), count: 16)
  package private(set) var count = 0

  package init() {}

  package subscript(key: Int) -> Int? {
    let value = slots[slot(for: key)].value
    return value == Self.vacant ? nil : value
  }

  package mutating func set(_ value: Int, for key: Int) {
    if count * 3 >= slots.count * 2 { grow() }
    let slot = slot(for: key)
    if slots[slot].value == Self.vacant { count += 1 }
    slots[slot] = (key, value)
  }

  @inline(__always)
  private func slot(for key: Int) -> Int {
    let mask = slots.count &- 1
    var slot = Int(truncatingIfNeeded: (UInt64(truncatingIfNeeded: key) &* 0x9e37_79b9_7f4a_7c15) >> 32) & mask
    while slots[slot].value != Self.vacant, slots[slot].key != key { slot = (slot &+ 1) & mask }
    return slot
  }

  private mutating func grow() {
    let old = slots
    slots = Array(repeating: (0, Self.vacant), count: old.count * 2)
    for entry in old where entry.value != Self.vacant { slots[slot(for: entry.key)] = entry }
  }
}

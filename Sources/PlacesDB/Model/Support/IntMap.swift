/// A dictionary from integers to integers, for loops in which `Dictionary`'s hashing would be the main cost.
package struct IntMap: Sendable {
  private struct Slot {
    var key = 0
    var value = IntMap.vacant
  }

  private static var vacant: Int { .min }

  private var slots = [Slot](repeating: Slot(), count: 16)
  package private(set) var count = 0

  package init() {}

  @inline(__always)
  package subscript(key: Int) -> Int? {
    let value = slots[slot(for: key)].value
    return value == Self.vacant ? nil : value
  }

  package mutating func set(_ value: Int, for key: Int) {
    if count * 3 >= slots.count * 2 { grow() }
    let slot = slot(for: key)
    if slots[slot].value == Self.vacant { count += 1 }
    slots[slot] = Slot(key: key, value: value)
  }

  /// Calls `body` for each key that has a value. In a large map, that is much quicker than asking for each in turn.
  @inline(__always)
  package func forEachValue(of keys: [Int], _ body: (_ keyIndex: Int, _ value: Int) -> Void) {
    // With no branch between them, these reads wait for memory together and not one after another.
    let firstTries = keys.map { slots[bucket(of: $0)] }
    for (index, first) in firstTries.enumerated() where first.value != Self.vacant {
      if let value = first.key == keys[index] ? first.value : self[keys[index]] { body(index, value) }
    }
  }

  @inline(__always)
  private func bucket(of key: Int) -> Int {
    Int(truncatingIfNeeded: (UInt64(truncatingIfNeeded: key) &* 0x9e37_79b9_7f4a_7c15) >> 32) & (slots.count &- 1)
  }

  @inline(__always)
  private func slot(for key: Int) -> Int {
    let mask = slots.count &- 1
    var slot = bucket(of: key)
    while slots[slot].value != Self.vacant, slots[slot].key != key { slot = (slot &+ 1) & mask }
    return slot
  }

  private mutating func grow() {
    let old = slots
    slots = Array(repeating: Slot(), count: old.count * 2)
    for entry in old where entry.value != Self.vacant { slots[slot(for: entry.key)] = entry }
  }
}

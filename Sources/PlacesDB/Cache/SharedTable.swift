import Synchronization

/// An object that never changes, and knows what it is filed under.
protocol CacheEntry: AnyObject {
  var key: Int { get }
  var payloadByteCount: Int { get }
}

/// A hash table that any number of threads read and add to without a lock.
///
/// A slot is filled once and never emptied, so an entry that was found stays valid for as long as the table lives.
/// Room is made by letting go of the whole table. An entry lies within a few steps of its home, or is not kept.
final class SharedTable<Entry: CacheEntry>: @unchecked Sendable {
  /// It owns a reference to its entry.
  fileprivate typealias Slot = Atomic<UnsafeMutableRawPointer?>

  /// Looks entries up without counting references to the table, which threads would contend for. It must be kept alive.
  struct Slots {
    fileprivate let first: UnsafeMutablePointer<Slot>
    fileprivate let mask: Int

    /// Homes fill in long runs, so each step is a leap.
    @inline(__always)
    fileprivate func index(from home: Int, step: Int) -> Int { (home &+ step &* 0x9e37_79b1) & mask }

    @inline(__always)
    subscript(key: Int, home home: Int) -> Entry? {
      firstValue(near: home) { candidate in
        let entry = candidate.takeUnretainedValue()
        return entry.key == key ? entry : nil
      }
    }

    /// For a caller that needs only a part of the entry, and so no reference to it.
    @inline(__always)
    func firstValue<Value>(near home: Int, of match: (Unmanaged<Entry>) -> Value?) -> Value? {
      for step in 0..<SharedTable.greatestStepCount {
        guard let address = first[index(from: home, step: step)].load(ordering: .acquiring) else { return nil }
        if let value = match(.fromOpaque(address)) { return value }
      }
      return nil
    }

    /// Whatever lies at the home, which is probably the entry, without reading any of it.
    @inline(__always)
    func address(at home: Int) -> UnsafeRawPointer? {
      UnsafeRawPointer(first[home & mask].load(ordering: .relaxed))
    }

    @inline(__always)
    func prefetch(home: Int) { PlacesDB.prefetch(first + (home & mask)) }
  }

  private static var greatestStepCount: Int { 8 }
  /// An object's header, and what the allocator adds on average.
  private static var entryOverhead: Int { 32 }

  let slots: Slots
  private let entryBytes = Atomic(0)

  /// It rounds the count up to a power of two.
  init(slotCount: Int) {
    let count = 1 << (Int.bitWidth - max(0, slotCount - 1).leadingZeroBitCount)
    slots = Slots(first: allocateZeroed(Slot.self, count: count), mask: count - 1)
  }

  deinit {
    // Slots that were never touched take no memory, so an empty table is not looked through.
    for index in 0..<(entryByteCount > 0 ? slotCount : 0) {
      if let later = slots.address(at: index &+ 64) { prefetch(later) }
      if let entry = slots.address(at: index) { Unmanaged<AnyObject>.fromOpaque(entry).release() }
    }
    freeZeroed(slots.first)
  }

  var slotCount: Int { slots.mask + 1 }
  var entryByteCount: Int { entryBytes.load(ordering: .relaxed) }
  var byteCount: Int { entryByteCount + slotCount * MemoryLayout<Slot>.stride }

  /// Says whether the table now holds this very entry. Another thread may have been quicker with its equal.
  @discardableResult
  func insert(_ entry: Entry, home: Int) -> Bool {
    let retained = Unmanaged.passRetained(entry)
    for step in 0..<Self.greatestStepCount {
      let attempt = slots.first[slots.index(from: home, step: step)].compareExchange(
        expected: nil, desired: retained.toOpaque(), ordering: .acquiringAndReleasing)
      if attempt.exchanged {
        entryBytes.add(entry.payloadByteCount + Self.entryOverhead, ordering: .relaxed)
        return true
      }
      if slots[entry.key, home: home] != nil { break }
    }
    retained.release()
    return false
  }
}

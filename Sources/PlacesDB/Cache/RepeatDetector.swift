import Synchronization

/// Roughly which articles were read lately. In a file that is too large for the cache most are read once in a long
/// while, and keeping and freeing each would cost a fifth of reading it. So one is kept when it comes up again.
final class RepeatDetector: @unchecked Sendable {
  private static let slotCount = 1 << 14

  /// The last id that had each slot. Threads may overwrite each other's, which only puts off the keeping of a record.
  private let slots = allocateZeroed(Atomic<Int32>.self, count: slotCount)

  deinit { freeZeroed(slots) }

  /// Notes the id, and says whether it was noted lately.
  func isRepeat(_ id: Int) -> Bool {
    let tag = Int32(truncatingIfNeeded: id)
    return slots[id & (Self.slotCount - 1)].exchange(tag, ordering: .relaxed) == tag
  }
}

import Synchronization

/// What an entry of the cache is filed under.
struct CacheKey: Equatable {
  enum Kind: UInt8 { case packedNode, groupNode, recentNode, block, row, idSet }

  let kind: Kind
  let number: Int32

  /// What one look-up counts for. A block is looked up once for each record, and is twice as large as a node.
  @inline(__always)
  fileprivate var useWeight: UInt8 { kind == .block ? 1 : 8 }
}

/// The nodes, record blocks and sets of ids that a database's snapshots have read. It never holds an answer.
///
/// Any number of threads look entries up without a lock. That is safe because an entry is never removed: a full cache
/// refuses new ones, and after enough refusals ``trimmed()`` makes a successor without the least used.
final class SharedCache: @unchecked Sendable {
  /// The address is written last, so whoever sees it sees the key.
  fileprivate struct Slot: ~Copyable {
    let address: Atomic<UnsafeRawPointer?>
    var number: Int32
    var kind: CacheKey.Kind
    /// Threads may lose each other's counts, which only makes the entry seem less used.
    let useCount: Atomic<UInt8>
  }

  /// The hash table, which is probed linearly. It is valid while its cache lives.
  ///
  /// Looking up through this value counts no reference to the cache, for which threads would contend.
  struct Table {
    fileprivate let slots: UnsafeMutablePointer<Slot>
    fileprivate let mask: Int

    /// Counts a use of the entry, unless the caller only peeks.
    @inline(__always)
    func address(of key: CacheKey, isPeek: Bool = false) -> UnsafeRawPointer? {
      let (slot, address) = probe(for: key)
      guard address != nil, !isPeek else { return address }
      let useCount = slots[slot].useCount.load(ordering: .relaxed)
      if useCount < SharedCache.maximumUseCount {
        slots[slot].useCount.store(useCount &+ key.useWeight, ordering: .relaxed)
      }
      return address
    }

    /// The entry must have been inserted as an object of that type.
    @inline(__always)
    func object<Object: AnyObject>(_ type: Object.Type, for key: CacheKey) -> Object? {
      address(of: key).map { Unmanaged<Object>.fromOpaque($0).takeUnretainedValue() }
    }

    @inline(__always)
    func prefetchSlot(of key: CacheKey) { prefetch(slots + bucket(of: key)) }

    /// Returns the entry's slot, or `nil` if the key has one already. One thread adds at a time.
    fileprivate func add(_ address: UnsafeRawPointer, for key: CacheKey, useCount: UInt8) -> Int32? {
      let (slot, present) = probe(for: key)
      guard present == nil else { return nil }
      slots[slot].number = key.number
      slots[slot].kind = key.kind
      slots[slot].useCount.store(useCount, ordering: .relaxed)
      slots[slot].address.store(address, ordering: .releasing)
      return Int32(slot)
    }

    /// The key's slot, or else the empty one where it belongs. The table is never full.
    @inline(__always)
    fileprivate func probe(for key: CacheKey) -> (slot: Int, address: UnsafeRawPointer?) {
      var slot = bucket(of: key)
      while let address = slots[slot].address.load(ordering: .acquiring) {
        if slots[slot].number == key.number, slots[slot].kind == key.kind { return (slot, address) }
        slot = (slot &+ 1) & mask
      }
      return (slot, nil)
    }

    /// Fibonacci hashing spreads consecutive numbers with hardly a collision.
    @inline(__always)
    private func bucket(of key: CacheKey) -> Int {
      let word = UInt64(UInt32(bitPattern: key.number)) | UInt64(key.kind.rawValue) << 32
      return Int(truncatingIfNeeded: (word &* 0x9e37_79b9_7f4a_7c15) &>> mask.leadingZeroBitCount) & mask
    }
  }

  private struct Entry {
    /// Keeps the entry's memory alive.
    let owner: AnyObject
    var slot: Int32
    let byteCount: Int32
  }

  private struct Contents {
    var entries: [Entry] = []
    var byteCount = 0
    var refusedByteCount = 0
    /// Once trimmed, a cache owns only the entries that were dropped. The others live on in its successor.
    var successor: SharedCache?
    /// Alive for as long as a query still uses it.
    weak var predecessor: SharedCache?
  }

  private static var maximumUseCount: UInt8 { 120 }
  /// The headers of the object and of its allocation, and its ``Entry`` in an array that has room to grow.
  private static let entryOverhead = 88
  private static let smallestUsualEntryBytes = 700
  /// Counts are halved once in this many trims, so that what was once popular does not stay for good.
  private static let trimsPerAging = 2

  let table: Table
  private let budget: Int
  private let trimCount: Int
  private let contents: Locked<Contents>

  /// `entryCount` is how many entries the whole file would make.
  convenience init(budget: Int, entryCount: Int) {
    let wanted = min(entryCount, max(0, budget) / Self.smallestUsualEntryBytes) * 4 / 3 + 1
    self.init(budget: budget, slotCount: 1 << (Int.bitWidth - wanted.leadingZeroBitCount), trimCount: 0)
  }

  private init(budget: Int, slotCount: Int, trimCount: Int) {
    self.budget = budget
    self.trimCount = trimCount
    table = Table(slots: allocateZeroed(Slot.self, count: slotCount), mask: slotCount - 1)
    contents = Locked(Contents(byteCount: slotCount * MemoryLayout<Slot>.stride))
  }

  deinit { freeZeroed(table.slots) }

  var byteCount: Int { contents.withLock { $0.byteCount } }

  /// Trimming visits every entry, so it waits until the refusals have cost several times as much.
  ///
  /// It also waits for the last trim's old cache to go, or one long query would keep every later cache alive.
  var needsTrimming: Bool {
    contents.withLock { $0.refusedByteCount > budget / 4 && !$0.entries.isEmpty && $0.predecessor == nil }
  }

  /// Says whether the cache now holds this very object. It may be full, or another thread may have been quicker.
  @discardableResult
  func insert(_ object: AnyObject, for key: CacheKey, byteCount: Int) -> Bool {
    insert(at: Unmanaged.passUnretained(object).toOpaque(), ownedBy: object, for: key, byteCount: byteCount)
  }

  /// Like `insert(_:for:byteCount:)`, for memory that lies inside its owner.
  func insert(at address: UnsafeRawPointer, ownedBy owner: AnyObject, for key: CacheKey, byteCount: Int) -> Bool {
    let byteCount = byteCount + Self.entryOverhead
    // A set of ids takes as long to read as a hundred blocks, so the last sixteenth is kept for those.
    let limit = key.kind == .idSet ? budget : budget - budget / 16
    return contents.withLock { contents in
      guard contents.successor == nil, contents.byteCount + byteCount <= limit,
        contents.entries.count < table.mask * 3 / 4
      else {
        contents.refusedByteCount += byteCount
        return false
      }
      guard let slot = table.add(address, for: key, useCount: key.useWeight) else { return false }
      contents.entries.append(Entry(owner: owner, slot: slot, byteCount: Int32(clamping: byteCount)))
      contents.byteCount += byteCount
      return true
    }
  }

  /// The cache that takes this one's place, with the most used seven eighths of the entries.
  func trimmed() -> SharedCache {
    contents.withLock { contents in
      if let successor = contents.successor { return successor }
      let successor = SharedCache(budget: budget, slotCount: table.mask + 1, trimCount: trimCount + 1)
      // The kept entries are moved, since counting a reference to each would wait for all of their memory.
      var entries = exchange(&contents.entries, with: [])
      let keptCount = moveLeastUsedToEnd(of: &entries)
      contents.entries = Array(entries[keptCount...])
      entries.removeLast(entries.count - keptCount)
      successor.inherit(&entries, from: self)
      contents.successor = successor
      return successor
    }
  }

  /// Returns how many entries are left before them.
  private func moveLeastUsedToEnd(of entries: inout [Entry]) -> Int {
    let useCounts = entries.indices.map { table.slots[Int(entries[$0].slot)].useCount.load(ordering: .relaxed) }
    var (threshold, droppedAtThreshold) = Self.cut(useCounts, dropping: entries.count / 8 + 1)
    var keptCount = 0
    for (index, useCount) in useCounts.enumerated() where useCount >= threshold {
      if useCount == threshold, droppedAtThreshold > 0 {
        droppedAtThreshold -= 1
      } else {
        entries.swapAt(keptCount, index)
        keptCount += 1
      }
    }
    return keptCount
  }

  private func inherit(_ entries: inout [Entry], from predecessor: SharedCache) {
    let aging: UInt8 = trimCount.isMultiple(of: Self.trimsPerAging) ? 1 : 0
    var byteCount = 0
    for index in entries.indices {
      let old = predecessor.table.slots + Int(entries[index].slot)
      let useCount = old.pointee.useCount.load(ordering: .relaxed) >> aging
      guard let address = old.pointee.address.load(ordering: .relaxed),
        let slot = table.add(
          address, for: CacheKey(kind: old.pointee.kind, number: old.pointee.number), useCount: useCount)
      else { preconditionFailure("an entry has no slot of its own") }
      entries[index].slot = slot
      byteCount += Int(entries[index].byteCount)
    }
    contents.withLock { contents in
      swap(&contents.entries, &entries)
      contents.byteCount += byteCount
      contents.predecessor = predecessor
    }
  }

  /// The least `count` of the numbers are all those below the threshold, and `remainder` of those that equal it.
  private static func cut(_ useCounts: [UInt8], dropping count: Int) -> (threshold: UInt8, remainder: Int) {
    var histogram = [Int](repeating: 0, count: Int(UInt8.max) + 1)
    for useCount in useCounts { histogram[Int(useCount)] += 1 }
    var threshold = 0
    var remainder = count
    while threshold < UInt8.max, histogram[threshold] < remainder {
      remainder -= histogram[threshold]
      threshold += 1
    }
    return (UInt8(threshold), remainder)
  }
}

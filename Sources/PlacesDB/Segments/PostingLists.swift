/// The ids of each token, gathered in memory to be written as one ``Segment``.
final class PostingLists {
  /// Its bytes are the token, and then the differences between its ids.
  private struct List {
    /// The token's first eight bytes, which decide nearly every comparison.
    let prefix: UInt64
    var bytes: UnsafeMutablePointer<UInt8>
    var lastID: Int
    var count: Int32
    var capacity: Int32
    let tokenCount: Int32
    let hash: UInt32

    var token: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: bytes, count: Int(tokenCount)) }

    @inline(__always)
    mutating func add(_ id: Int) {
      if capacity &- count < 8 { grow() }
      SegmentFormat.write(varint: id &- lastID) { byte in
        bytes[Int(count)] = byte
        count &+= 1
      }
      lastID = id
    }

    private mutating func grow() {
      capacity += capacity / 2 + 8
      let larger = UnsafeMutablePointer<UInt8>.allocate(capacity: Int(capacity))
      larger.update(from: bytes, count: Int(count))
      bytes.deallocate()
      bytes = larger
    }
  }

  /// So many rows of a usual table take about 100 MB.
  static let greatestRowCount = 1_500_000

  // One thread adds fifty million ids, each for less than a check of overlapping access would cost.
  @exclusivity(unchecked) private var lists: [List] = []
  /// A hash table of places in `lists`, each plus one.
  @exclusivity(unchecked) private var slots = [Int32](repeating: 0, count: 1 << 10)
  @exclusivity(unchecked) private var tokenCount = 0
  private(set) var rowCount = 0

  deinit { for list in lists { list.bytes.deallocate() } }

  /// Ids are among `SegmentFormat.ids`, and ascend. The tokens are parted by spaces, and are as FTS5's tokenizer would leave them.
  func add(_ tokens: [UInt8], id: Int) {
    rowCount += 1
    tokens.withUnsafeBytes { bytes in
      var start = 0
      var prefix: UInt64 = 0
      var digest = Digest()
      for end in 0...bytes.count {
        let length = end &- start
        guard end == bytes.count || bytes[end] == UInt8(ascii: " ") else {
          if length < 8 {
            prefix |= UInt64(bytes[end]) &<< (56 &- 8 &* length)
          } else if length < SegmentFormat.greatestTokenBytes {
            digest.add(word: UInt64(bytes[end]))
          }
          continue
        }
        digest.add(word: prefix)
        let token = UnsafeRawBufferPointer(
          rebasing: bytes[start..<start &+ min(length, SegmentFormat.greatestTokenBytes)])
        if length > 0 { add(id, to: token, prefix: prefix, hash: digest) }
        start = end &+ 1
        prefix = 0
        digest = Digest()
      }
    }
  }

  func segment() throws -> Segment {
    lists.sort { $0.prefix == $1.prefix ? $0.token.lexicographicallyPrecedes($1.token) : $0.prefix < $1.prefix }
    var segment = Segment(rowCount: rowCount, tokenCount: tokenCount)
    for list in lists {
      let ids = UnsafeRawBufferPointer(
        start: list.bytes + Int(list.tokenCount), count: Int(list.count - list.tokenCount))
      try segment.append(list.token, differences: SegmentCursor(ids))
    }
    segment.finish()
    return segment
  }

  @inline(__always)
  private func add(_ id: Int, to token: UnsafeRawBufferPointer, prefix: UInt64, hash digest: Digest) {
    tokenCount &+= 1
    var mixed = digest
    // A short token differs only in its highest bits, which one round does not spread.
    mixed.add(word: 0)
    let hash = UInt32(truncatingIfNeeded: mixed.value)
    var slot = Int(hash) & (slots.count &- 1)
    while slots[slot] != 0 {
      let index = Int(slots[slot]) &- 1
      if lists[index].prefix == prefix, lists[index].tokenCount == token.count,
        token.count <= 8 || lists[index].token.hasPrefix(token)
      {
        if lists[index].lastID != id { lists[index].add(id) }
        return
      }
      slot = (slot &+ 1) & (slots.count &- 1)
    }
    startList(of: token, prefix: prefix, hash: hash, at: slot)
    lists[lists.count &- 1].add(id)
  }

  private func startList(of token: UnsafeRawBufferPointer, prefix: UInt64, hash: UInt32, at slot: Int) {
    let capacity = max(24, token.count + 8)
    let bytes = UnsafeMutablePointer<UInt8>.allocate(capacity: capacity)
    UnsafeMutableRawBufferPointer(start: bytes, count: capacity).copyMemory(from: token)
    let count = Int32(token.count)
    lists.append(
      List(
        prefix: prefix, bytes: bytes, lastID: 0, count: count, capacity: Int32(capacity), tokenCount: count, hash: hash)
    )
    slots[slot] = Int32(lists.count)
    guard lists.count * 2 > slots.count else { return }
    slots = Array(repeating: 0, count: slots.count * 4)
    for (index, list) in lists.enumerated() {
      var slot = Int(list.hash) & (slots.count - 1)
      while slots[slot] != 0 { slot = (slot + 1) & (slots.count - 1) }
      slots[slot] = Int32(index + 1)
    }
  }
}

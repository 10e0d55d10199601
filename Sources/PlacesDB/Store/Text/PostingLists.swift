/// The ids of each token, gathered in memory to be written to the ``PostingTable``.
struct PostingLists {
  struct List {
    /// The token's first eight bytes, which decide nearly every comparison.
    fileprivate let prefix: UInt64
    fileprivate let hash: UInt32
    fileprivate let tokenLength: Int32
    fileprivate(set) var lastID = 0
    /// The token, and then the differences between its ids as varints.
    fileprivate var bytes: [UInt8]

    var token: ArraySlice<UInt8> { bytes.prefix(Int(tokenLength)) }
    var differences: ArraySlice<UInt8> { bytes.dropFirst(Int(tokenLength)) }
  }

  private var lists: [List] = []
  /// A hash table of indexes into `lists`, each plus one. `Dictionary` would take most of an import's time to hash.
  private var slots = [Int32](repeating: 0, count: 1 << 10)

  /// Ids must ascend. The tokens are parted by spaces.
  mutating func add(_ tokens: [UInt8], id: Int) {
    var start = 0
    var prefix: UInt64 = 0
    var digest = Digest()
    for end in 0...tokens.count {
      let length = end &- start
      if end < tokens.count, tokens[end] != UInt8(ascii: " ") {
        if length < 8 {
          prefix |= UInt64(tokens[end]) &<< (56 &- 8 &* length)
        } else {
          digest.add(word: UInt64(tokens[end]))
        }
        continue
      }
      digest.add(word: prefix)
      // A short token differs only in its highest bits, which one round does not spread.
      digest.add(word: 0)
      if length > 0 {
        add(id, toToken: start..<end, of: tokens, prefix: prefix, hash: UInt32(truncatingIfNeeded: digest.value))
      }
      start = end &+ 1
      prefix = 0
      digest = Digest()
    }
  }

  /// In the order of their tokens' bytes.
  consuming func sorted() -> [List] {
    lists.sort { $0.prefix == $1.prefix ? $0.token.lexicographicallyPrecedes($1.token) : $0.prefix < $1.prefix }
    return lists
  }

  @inline(__always)
  private mutating func add(_ id: Int, toToken range: Range<Int>, of tokens: [UInt8], prefix: UInt64, hash: UInt32) {
    var slot = Int(hash) & (slots.count &- 1)
    while slots[slot] != 0 {
      let index = Int(slots[slot]) &- 1
      if lists[index].prefix == prefix, lists[index].hash == hash, lists[index].tokenLength == range.count,
        range.count <= 8 || lists[index].token == tokens[range]
      {
        return add(id, toList: index)
      }
      slot = (slot &+ 1) & (slots.count &- 1)
    }
    var bytes: [UInt8] = []
    bytes.reserveCapacity(range.count + 8)
    bytes += tokens[range]
    lists.append(List(prefix: prefix, hash: hash, tokenLength: Int32(range.count), bytes: consume bytes))
    slots[slot] = Int32(lists.count)
    add(id, toList: lists.count - 1)
    if lists.count * 2 > slots.count { growSlots() }
  }

  @inline(__always)
  private mutating func add(_ id: Int, toList index: Int) {
    let difference = id &- lists[index].lastID
    guard difference != 0 else { return }
    lists[index].bytes.append(varint: difference)
    lists[index].lastID = id
  }

  private mutating func growSlots() {
    slots = Array(repeating: 0, count: slots.count * 4)
    for index in lists.indices {
      var slot = Int(lists[index].hash) & (slots.count - 1)
      while slots[slot] != 0 { slot = (slot + 1) & (slots.count - 1) }
      slots[slot] = Int32(index + 1)
    }
  }
}

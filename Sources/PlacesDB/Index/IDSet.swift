/// Packed ids as a bit for each, such as those that the text index lists for one token. It never changes.
final class IDSet: CacheEntry, @unchecked Sendable {
  /// Ignores an id that the set has no room for.
  struct Builder {
    fileprivate let words: UnsafeMutableBufferPointer<UInt64>

    @inline(__always)
    func insert(_ id: Int) { if words.indices.contains(id >> 6) { words[id >> 6] |= 1 &<< id } }

    @inline(__always)
    func remove(_ id: Int) { if words.indices.contains(id >> 6) { words[id >> 6] &= ~(1 &<< id) } }
  }

  let name: String
  let key: Int
  let count: Int
  private let words: UnsafeMutableBufferPointer<UInt64>

  static func name(ofToken token: String, in table: String) -> String { table + " " + token }

  static func key(of name: String) -> Int {
    var digest = Digest()
    for byte in name.utf8 { digest.add(word: UInt64(byte)) }
    return digest.value
  }

  /// It may keep up to 63 ids from `end` on.
  init(named name: String = "", below end: Int, fill: (Builder) throws -> Void) rethrows {
    let words = UnsafeMutableBufferPointer<UInt64>.allocate(capacity: end >> 6 + 1)
    words.initialize(repeating: 0)
    do {
      try fill(Builder(words: words))
    } catch {
      words.deallocate()
      throw error
    }
    self.name = name
    self.words = words
    key = Self.key(of: name)
    count = words.reduce(0) { $0 &+ $1.nonzeroBitCount }
  }

  deinit { words.deallocate() }

  var payloadByteCount: Int { words.count * MemoryLayout<UInt64>.size }

  /// The bits of the 64 ids from 64 times the index.
  @inline(__always)
  func word(_ index: Int) -> UInt64 { words.indices.contains(index) ? words[index] : 0 }

  /// Those of a leaf's entries, a bit for each, whose ids are in the set.
  @inline(__always)
  func members(among entries: UInt64, of leaf: Node) -> UInt64 {
    var members: UInt64 = 0
    var rest = entries
    while rest != 0 {
      let index = rest.trailingZeroBitCount
      let id = Int(leaf.best(index))
      members |= (word(id >> 6) &>> id & 1) &<< index
      rest &= rest &- 1
    }
    return members
  }
}

/// A set of packed articles' ids: a sorted list while they are few, and a bit for every id when they are many.
struct IDSet: Sendable {
  /// Gathers ids in any order, and ignores those outside `0..<end`.
  struct Builder {
    private let end: Int
    private var listed: [Int32] = []
    private var words: [UInt64] = []

    init(below end: Int) { self.end = end }

    @inline(__always)
    mutating func insert(_ id: Int) {
      guard id >= 0, id < end else { return }
      guard words.isEmpty else {
        words[id >> 6] |= 1 &<< id
        return
      }
      listed.append(Int32(truncatingIfNeeded: id))
      if listed.count > IDSet.maximumListedCount { becomeDense() }
    }

    /// Adds ids until `next` has none. A caller with many gains by this, since the loop need not ask what the set is.
    @inline(__always)
    mutating func insertMany(next: () -> Int?) {
      if words.isEmpty { becomeDense() }
      var bits: [UInt64] = []
      swap(&bits, &words)
      let end = end
      while let id = next() {
        if id >= 0, id < end { bits[id >> 6] |= 1 &<< id }
      }
      words = bits
    }

    /// Adds the ids whose bits are set in a run of 64-bit words, which starts at id 0.
    mutating func formUnion(wordCount: Int, nextWord: () -> UInt64) {
      if words.isEmpty { becomeDense() }
      for index in 0..<min(wordCount, words.count) { words[index] |= nextWord() }
    }

    mutating func formUnion(_ other: IDSet) {
      for id in other.listed { insert(Int(id)) }
      guard !other.words.isEmpty else { return }
      var rest = other.words.makeIterator()
      formUnion(wordCount: other.words.count) { rest.next() ?? 0 }
    }

    consuming func finish() -> IDSet {
      guard words.isEmpty else { return IDSet(words: words) }
      listed.sort()
      return IDSet(listed: listed.indices.filter { $0 == 0 || listed[$0] != listed[$0 - 1] }.map { listed[$0] })
    }

    private mutating func becomeDense() {
      words = Array(repeating: 0, count: end >> 6 + 1)
      for id in listed { words[Int(id) >> 6] |= 1 &<< Int(id) }
      listed = []
    }
  }

  /// Up to this many, a binary search stays within the processor's nearest cache.
  static let maximumListedCount = 1024

  let count: Int
  /// One of these two is empty.
  private let listed: [Int32]
  private let words: [UInt64]

  init(_ ids: some Sequence<Int>, below end: Int) {
    var builder = Builder(below: end)
    for id in ids { builder.insert(id) }
    self = builder.finish()
  }

  private init(listed: [Int32]) {
    self.listed = listed
    words = []
    count = listed.count
  }

  private init(words: [UInt64]) {
    self.words = words
    listed = []
    count = words.reduce(0) { $0 &+ $1.nonzeroBitCount }
  }

  var byteCount: Int { listed.count * 4 + words.count * 8 }

  /// In ascending order, which for one wiki is best first.
  var ids: some Sequence<Int> { sequence(state: 0, next: next(from:)) }

  @inline(__always)
  func contains(_ id: Int) -> Bool {
    guard words.isEmpty else { return words.indices.contains(id >> 6) && words[id >> 6] &>> id & 1 == 1 }
    let index = listed.partitionPoint { $0 < id }
    return index < listed.count && listed[index] == id
  }

  /// The entries of a leaf, a bit for each, whose ids are in the set.
  func members(among entries: UInt64, of leaf: Node) -> UInt64 {
    @inline(__always) func members(where isMember: (Int) -> UInt64) -> UInt64 {
      var members: UInt64 = 0
      var rest = entries
      while rest != 0 {
        let index = rest.trailingZeroBitCount
        members |= isMember(Int(leaf.best(index))) &<< index
        rest &= rest &- 1
      }
      return members
    }
    guard !words.isEmpty else { return members { contains($0) ? 1 : 0 } }
    // Without a branch on the bit, the reads of the words wait for memory together.
    return members { words.indices.contains($0 >> 6) ? words[$0 >> 6] &>> $0 & 1 : 0 }
  }

  /// The least id that is not below `start`.
  func first(from start: Int) -> Int? {
    guard !words.isEmpty else { return listed[listed.partitionPoint { $0 < start }...].first.map(Int.init) }
    var index = max(0, start) >> 6
    var mask = UInt64.max &<< max(0, start)
    while index < words.count {
      let bits = words[index] & mask
      if bits != 0 { return index << 6 + bits.trailingZeroBitCount }
      index += 1
      mask = .max
    }
    return nil
  }

  func intersection(_ other: IDSet) -> IDSet {
    if words.isEmpty { return IDSet(listed: listed.filter { other.contains(Int($0)) }) }
    if other.words.isEmpty { return other.intersection(self) }
    var common = words
    for index in common.indices { common[index] &= index < other.words.count ? other.words[index] : 0 }
    let dense = IDSet(words: common)
    return dense.count > Self.maximumListedCount ? dense : IDSet(listed: dense.ids.map(Int32.init))
  }

  private func next(from start: inout Int) -> Int? {
    guard let id = first(from: start) else { return nil }
    start = id + 1
    return id
  }
}

/// One entry of a node: an article, an area or a child node, with its box and its range of ranks.
struct NodeEntry {
  var id: Int32
  var box: GridBox
  var best: Int32
  var worst: Int32
  /// Where the entry's record lies. Only a packed article has an address.
  var address = RecordAddress.none

  /// The code of a recent article's kind, or zero. ``RecentIndexes`` keeps it in the width of the range of ranks.
  var recentKindCode: Int32 { worst &- best }
}

/// The bytes of a node, in the format of SQLite's R*Tree or as a group's short leaf. docs/database.md specifies both.
struct NodeBlob {
  /// The most entries that a node holds. Three full nodes fill a page of 4,096 bytes.
  static let capacity = 42
  /// The most entries in a node of a group's tree. Six such leaves fit a page, and only five with one entry more.
  static let groupCapacity = 41
  static let rootNumber: Int32 = 1

  private static let headerBytes = 4
  private static let entryBytes = 32
  private static let shortLeafMark: UInt8 = 0x80
  private static let shortEntryBytes = 16

  let count: Int
  private let bytes: UnsafeRawBufferPointer
  private let isShortLeaf: Bool

  /// `nil` unless the bytes really hold as many entries as they say. The blob is valid as long as they are.
  init?(_ bytes: UnsafeRawBufferPointer) {
    guard bytes.count >= Self.headerBytes else { return nil }
    self.bytes = bytes
    isShortLeaf = bytes[0] == Self.shortLeafMark
    count = Int(bytes[2]) << 8 | Int(bytes[3])
    let end = Self.headerBytes + count * (isShortLeaf ? Self.shortEntryBytes : Self.entryBytes)
    guard count <= Self.capacity, end <= bytes.count else { return nil }
  }

  /// The height of the tree. An R*Tree records it only in its root.
  var depth: Int { isShortLeaf ? 0 : Int(bytes[0]) << 8 | Int(bytes[1]) }

  @inline(__always)
  subscript(index: Int) -> NodeEntry {
    let start = Self.headerBytes + index * (isShortLeaf ? Self.shortEntryBytes : Self.entryBytes)
    func word(_ position: Int) -> Int32 {
      Int32(bigEndian: bytes.loadUnaligned(fromByteOffset: start + position * 4, as: Int32.self))
    }
    guard !isShortLeaf else {
      let point = GridBox(south: word(1), north: word(1), west: word(2), east: word(2))
      return NodeEntry(
        id: word(0), box: point, best: word(0), worst: word(0), address: RecordAddress(rawValue: word(3)))
    }
    let box = GridBox(south: word(2), north: word(3), west: word(4), east: word(5))
    return NodeEntry(id: word(1), box: box, best: word(6), worst: word(7))
  }

  /// An entry of a leaf of packed articles, with the address of its record.
  ///
  /// An R*Tree's entry has no field for that. So a leaf has the number of its first block, and an entry's `worst`
  /// exceeds its `best` by how far its address lies beyond the start of that block.
  @inline(__always)
  func article(_ index: Int, inLeaf number: Int32) -> NodeEntry {
    var entry = self[index]
    if !isShortLeaf { entry.address = RecordAddress(block: number, index: Int(entry.worst &- entry.best)) }
    return entry
  }

  /// A leaf without some entries, in the format that it had.
  func bytes(without ids: Set<Int32>) -> [UInt8] {
    let others = (0..<count).map { self[$0] }.filter { !ids.contains($0.id) }
    return isShortLeaf ? Self.shortLeaf(of: others) : Self.node(of: others, depth: 0)
  }

  static func shortLeaf(of entries: [NodeEntry]) -> [UInt8] {
    var words = [Int32(bitPattern: UInt32(shortLeafMark) << 24 | UInt32(entries.count))]
    words.reserveCapacity(1 + entries.count * 4)
    for entry in entries {
      words.append(entry.id)
      words.append(entry.box.south)
      words.append(entry.box.west)
      words.append(entry.address.rawValue)
    }
    return bigEndianBytes(of: words)
  }

  static func node(of entries: [NodeEntry], depth: Int) -> [UInt8] {
    var words = [Int32](repeating: 0, count: (headerBytes + capacity * entryBytes) / 4)
    words[0] = Int32(depth << 16 | entries.count)
    for (index, entry) in entries.enumerated() {
      let box = entry.box
      // The id has 64 bits, of which the upper half stays zero.
      let fields = SIMD8(0, entry.id, box.south, box.north, box.west, box.east, entry.best, entry.worst)
      for position in fields.indices { words[1 + index * fields.scalarCount + position] = fields[position] }
    }
    return bigEndianBytes(of: words)
  }

  private static func bigEndianBytes(of words: [Int32]) -> [UInt8] {
    words.map { $0.bigEndian }.withUnsafeBytes(Array.init)
  }
}

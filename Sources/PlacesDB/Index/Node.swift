/// One entry of an R*Tree node: an article, an area or a child node, with its box and its range of ranks.
struct NodeEntry {
  var id: Int32
  var box: GridBox
  var best: Int32
  var worst: Int32
}

/// The bytes of a node in SQLite's `_node` table: the tree's depth (in the root) and a count, then big-endian entries.
///
/// A group's tree also has short leaves, marked in the first byte, whose entries are an id, a latitude and a longitude.
enum NodeFormat {
  static let capacity = 51
  static let headerBytes = 4
  static let entryBytes = 32
  static let rootNumber: Int32 = 1

  private static let shortLeafMark: UInt8 = 0x80
  private static let shortEntryBytes = 12

  static func depth(of blob: UnsafeRawBufferPointer) -> Int { isShortLeaf(blob) ? 0 : Int(blob[0]) << 8 | Int(blob[1]) }

  @inline(__always)
  private static func isShortLeaf(_ blob: UnsafeRawBufferPointer) -> Bool { blob[0] == shortLeafMark }

  @inline(__always)
  private static func entryBytes(in blob: UnsafeRawBufferPointer) -> Int {
    isShortLeaf(blob) ? shortEntryBytes : entryBytes
  }

  /// `nil` unless the blob really holds that many entries.
  static func count(in blob: UnsafeRawBufferPointer) -> Int? {
    guard blob.count >= headerBytes else { return nil }
    let count = Int(blob[2]) << 8 | Int(blob[3])
    return count <= capacity && headerBytes + count * entryBytes(in: blob) <= blob.count ? count : nil
  }

  @inline(__always)
  static func entry(_ index: Int, in blob: UnsafeRawBufferPointer) -> NodeEntry {
    let start = headerBytes + index * entryBytes(in: blob)
    func word(_ position: Int) -> Int32 {
      Int32(bigEndian: blob.loadUnaligned(fromByteOffset: start + position * 4, as: Int32.self))
    }
    guard !isShortLeaf(blob) else {
      let box = GridBox(south: word(1), north: word(1), west: word(2), east: word(2))
      return NodeEntry(id: word(0), box: box, best: word(0), worst: word(0))
    }
    return NodeEntry(
      id: word(1), box: GridBox(south: word(2), north: word(3), west: word(4), east: word(5)), best: word(6),
      worst: word(7))
  }

  static func shortLeaf(of entries: [NodeEntry]) -> [UInt8] {
    var words: [Int32] = []
    words.reserveCapacity(entries.count * 3)
    for entry in entries {
      words.append(entry.id.bigEndian)
      words.append(entry.box.south.bigEndian)
      words.append(entry.box.west.bigEndian)
    }
    return words.withUnsafeBytes { [shortLeafMark, 0, 0, UInt8(entries.count)] + $0 }
  }

  static func blob(of entries: some Collection<NodeEntry>, depth: Int) -> [UInt8] {
    var blob = [UInt8](repeating: 0, count: headerBytes + capacity * entryBytes)
    blob[1] = UInt8(depth)
    blob[3] = UInt8(entries.count)
    blob.withUnsafeMutableBytes { blob in
      for (index, entry) in entries.enumerated() {
        let box = entry.box
        let words = SIMD8(0, entry.id, box.south, box.north, box.west, box.east, entry.best, entry.worst)
        for position in words.indices {
          blob.storeBytes(
            of: words[position].bigEndian, toByteOffset: headerBytes + index * entryBytes + position * 4, as: Int32.self
          )
        }
      }
    }
    return blob
  }
}

/// A decoded node: its entries best first, with each field in a column of its own. Its memory is a ``StoredNode``.
///
/// In a leaf of ranked points a box is a point and the rank is the id, so three columns stand for all seven.
struct Node {
  /// Beyond its entries, a column has zeros.
  static var columnLength: Int { 52 }
  private static let headerLength = 4

  private let words: UnsafeMutablePointer<Int32>

  static func length(compact: Bool) -> Int { headerLength + columnLength * (compact ? 3 : 7) }

  init(words: UnsafeMutablePointer<Int32>) { self.words = words }

  /// The memory has room for `length(compact:)` words, and `entries` fit a node.
  func fill(with entries: UnsafeMutableBufferPointer<NodeEntry>, height: Int, compact: Bool, origin: Int32) {
    words.initialize(repeating: 0, count: Self.length(compact: compact))
    words[0] = Int32(entries.count)
    words[1] = Int32(height)
    words[2] = compact ? 0 : 3
    words[3] = origin
    for index in entries.indices {
      let entry = entries[index]
      column(0)[index] = entry.box.south
      column(1)[index] = entry.box.west
      column(2)[index] = entry.best
      guard !compact else { continue }
      column(3)[index] = entry.box.north
      column(4)[index] = entry.box.east
      column(5)[index] = entry.worst
      column(6)[index] = entry.id
    }
  }

  var byteCount: Int { Self.length(compact: hasOnlyPoints) * 4 }
  var count: Int { Int(words[0]) }
  /// A multiple of four, so that a loop over it needs only vector instructions.
  var paddedCount: Int { (count &+ 3) & ~3 }
  /// A bit for each.
  var allEntries: UInt64 { (1 &<< count) &- 1 }
  var hasOnlyPoints: Bool { upperColumns == 0 }
  /// Zero for a leaf.
  var height: Int { Int(words[1]) }
  /// A hash of the entry that leads here.
  var origin: Int32 { words[3] }

  @inline(__always) private var upperColumns: Int { Int(words[2]) }
  @inline(__always) private func column(_ number: Int) -> UnsafeMutablePointer<Int32> {
    words + (Self.headerLength &+ number &* Self.columnLength)
  }

  @inline(__always) func best(_ index: Int) -> Int32 { column(2)[index] }

  @inline(__always)
  func box(_ index: Int) -> GridBox {
    GridBox(
      south: column(0)[index], north: column(upperColumns)[index], west: column(1)[index],
      east: column(upperColumns &+ 1)[index])
  }

  /// The box of an entry that is known to be a point.
  @inline(__always)
  func point(_ index: Int) -> GridBox {
    GridBox(south: column(0)[index], north: column(0)[index], west: column(1)[index], east: column(1)[index])
  }

  @inline(__always)
  subscript(index: Int) -> NodeEntry {
    NodeEntry(
      id: column(hasOnlyPoints ? 2 : 6)[index], box: box(index), best: best(index),
      worst: column(upperColumns &+ 2)[index])
  }

  /// A bit for each entry whose box overlaps the window.
  func entries(in window: GridWindow) -> UInt64 {
    let main = entries(overlapping: window.main)
    if window.otherWest == window.main.west, window.otherEast == window.main.east { return main }
    var other = window.main
    other.west = window.otherWest
    other.east = window.otherEast
    return main | entries(overlapping: other)
  }

  /// Branchless and a byte for each entry, so that the compiler vectorises it; a multiplication gathers the bits.
  private func entries(overlapping box: GridBox) -> UInt64 {
    let south = column(0)
    let west = column(1)
    let north = column(upperColumns)
    let east = column(upperColumns &+ 1)
    return withUnsafeTemporaryAllocation(of: UInt64.self, capacity: 7) { groups in
      groups[6] = 0
      let flags = UnsafeMutableRawBufferPointer(groups)
      for index in 0..<Self.columnLength {
        let rises: UInt8 = (south[index] <= box.north ? 1 : 0) & (north[index] >= box.south ? 1 : 0)
        let runs: UInt8 = (west[index] <= box.east ? 1 : 0) & (east[index] >= box.west ? 1 : 0)
        flags[index] = rises & runs
      }
      var bits: UInt64 = 0
      for group in 0..<7 { bits |= ((groups[group].littleEndian &* 0x0102_0408_1020_4080) >> 56) &<< (8 &* group) }
      return bits & allEntries
    }
  }
}

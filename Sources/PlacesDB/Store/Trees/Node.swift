/// A decoded node: its entries best first, with each field in a column of its own, so that they are tested together.
///
/// A node points into a ``NodeStorage``, and is valid while that lives. In a leaf of packed articles a box is a point and
/// the rank is the id, so four columns are enough.
struct Node {
  /// The capacity, rounded up to whole vectors. Beyond its entries, a column has zeros.
  static var columnLength: Int { 44 }
  /// The part of a leaf that a walk reads.
  static var searchedLeafByteCount: Int { length(isCompact: true) * 4 }

  private enum Column {
    static var south: Int { 0 }
    static var west: Int { 1 }
    static var best: Int { 2 }
    /// A record's address in a compact leaf, and otherwise the entry's id.
    static var link: Int { 3 }
    // The next three follow the order of the first three.
    static var north: Int { 4 }
    static var east: Int { 5 }
    static var worst: Int { 6 }
  }

  private static var headerLength: Int { 4 }

  private let words: UnsafeMutablePointer<Int32>

  fileprivate static func length(isCompact: Bool) -> Int { headerLength + columnLength * (isCompact ? 4 : 7) }

  /// The address is that of a node which is still alive.
  @inline(__always)
  init(at address: UnsafeRawPointer) {
    words = UnsafeMutablePointer(mutating: address.assumingMemoryBound(to: Int32.self))
  }

  var address: UnsafeRawPointer { UnsafeRawPointer(words) }
  var byteCount: Int { Self.length(isCompact: isCompact) * 4 }
  var count: Int { Int(words[0]) }
  /// A multiple of four, so that a loop over it needs only vector instructions.
  var paddedCount: Int { (count &+ 3) & ~3 }
  /// A bit for each entry.
  var allEntries: UInt64 { (1 &<< count) &- 1 }
  /// Whether the node is a leaf of packed articles.
  var isCompact: Bool { upperOffset == 0 }
  /// Zero for a leaf.
  var height: Int { Int(words[1]) }
  /// A hash of the path that leads here.
  var pathHash: Int32 { words[3] }

  /// How many columns lie between a lower bound and its upper one. In a compact leaf they are the same column.
  @inline(__always) private var upperOffset: Int { Int(words[2]) }

  @inline(__always) private func column(_ number: Int) -> UnsafeMutablePointer<Int32> {
    words + (Self.headerLength &+ number &* Self.columnLength)
  }

  @inline(__always) func best(_ index: Int) -> Int32 { column(Column.best)[index] }

  @inline(__always)
  func box(_ index: Int) -> GridBox {
    GridBox(
      south: column(Column.south)[index], north: column(Column.south &+ upperOffset)[index],
      west: column(Column.west)[index], east: column(Column.west &+ upperOffset)[index])
  }

  /// The box of an entry that is known to be a point.
  @inline(__always)
  func point(_ index: Int) -> GridBox {
    let latitude = column(Column.south)[index]
    let longitude = column(Column.west)[index]
    return GridBox(south: latitude, north: latitude, west: longitude, east: longitude)
  }

  /// The article of an entry of a compact leaf.
  @inline(__always)
  func candidate(_ index: Int) -> Candidate {
    Candidate(id: best(index), address: RecordAddress(rawValue: column(Column.link)[index]))
  }

  @inline(__always)
  subscript(index: Int) -> NodeEntry {
    let link = column(Column.link)[index]
    return NodeEntry(
      id: isCompact ? best(index) : link, box: box(index), best: best(index),
      worst: column(Column.best &+ upperOffset)[index], address: isCompact ? RecordAddress(rawValue: link) : .none)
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

  /// The test has no branch and gives a byte for each entry, so that the compiler vectorises it. A multiplication
  /// then gathers each eight bytes into eight bits.
  private func entries(overlapping box: GridBox) -> UInt64 {
    let south = column(Column.south)
    let west = column(Column.west)
    let north = column(Column.south &+ upperOffset)
    let east = column(Column.west &+ upperOffset)
    return withUnsafeTemporaryAllocation(of: UInt64.self, capacity: 6) { groups in
      groups[5] = 0
      let flags = UnsafeMutableRawBufferPointer(groups)
      for index in 0..<Self.columnLength {
        let inLatitude: UInt8 = (south[index] <= box.north ? 1 : 0) & (north[index] >= box.south ? 1 : 0)
        let inLongitude: UInt8 = (west[index] <= box.east ? 1 : 0) & (east[index] >= box.west ? 1 : 0)
        flags[index] = inLatitude & inLongitude
      }
      var bits: UInt64 = 0
      for group in 0..<6 { bits |= ((groups[group].littleEndian &* 0x0102_0408_1020_4080) >> 56) &<< (8 &* group) }
      return bits & allEntries
    }
  }

  fileprivate func fill(count: Int, height: Int, isCompact: Bool, pathHash: Int32, entry: (Int) -> NodeEntry) {
    words.initialize(repeating: 0, count: Self.length(isCompact: isCompact))
    words[0] = Int32(count)
    words[1] = Int32(height)
    words[2] = isCompact ? 0 : Int32(Column.north)
    words[3] = pathHash
    for index in 0..<count {
      let entry = entry(index)
      column(Column.south)[index] = entry.box.south
      column(Column.west)[index] = entry.box.west
      column(Column.best)[index] = entry.best
      column(Column.link)[index] = isCompact ? entry.address.rawValue : entry.id
      guard !isCompact else { continue }
      column(Column.north)[index] = entry.box.north
      column(Column.east)[index] = entry.box.east
      column(Column.worst)[index] = entry.worst
    }
  }
}

/// The memory of a ``Node``.
final class NodeStorage: ManagedBuffer<Void, Int32> {
  /// `hasRecords` says that the tree's leaves are packed articles.
  static func decode(_ blob: NodeBlob, numbered number: Int32, height: Int, hasRecords: Bool, pathHash: Int32)
    -> NodeStorage
  {
    let isCompact = hasRecords && height == 0
    let storage = unsafeDowncast(create(minimumCapacity: Node.length(isCompact: isCompact)) { _ in }, to: Self.self)
    let node = storage.node
    func fill(inOrder place: (Int) -> Int) {
      node.fill(count: blob.count, height: height, isCompact: isCompact, pathHash: pathHash) { index in
        isCompact ? blob.article(place(index), inLeaf: number) : blob[place(index)]
      }
    }
    fill { $0 }
    // The packer writes entries best first, but SQLite does not.
    if (0..<blob.count).dropFirst().contains(where: { node.best($0) < node.best($0 - 1) }) {
      let order = (0..<blob.count).sorted { blob[$0].best < blob[$1].best }
      fill { order[$0] }
    }
    return storage
  }

  var node: Node { withUnsafeMutablePointerToElements { Node(at: $0) } }
}

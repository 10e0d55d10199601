import PlacesDB

/// The least that a query of this index can cost: the same tree as plain arrays, with the records of a leaf together.
///
/// It measures each result's distance and copies its bytes out. Its loop has no SQLite, no code of the library, no
/// allocation and no check, and it cannot see a commit.
final class Limit {
  private typealias Word = Int32

  /// A node's entries that remain to be visited.
  private struct Open {
    var rank: Word
    var node: Word
    var entries: UInt64
  }

  /// What a record starts with. Its title, its description and all its other fields follow.
  private struct Head {
    let latitude: Double
    let longitude: Double
    let titleBytes: UInt16
    let descriptionBytes: UInt16
    let allBytes: UInt32
  }

  /// A leaf has the first four. A link is the place of a child in `nodes`, or of a record in `records`.
  private enum Column: Int { case south, west, rank, link, north, east }

  private static let columnLength = 52
  /// The count of entries, and whether it is a leaf.
  private static let headerLength = 2

  private let nodes: UnsafeMutableBufferPointer<Word>
  private let records: UnsafeMutableRawBufferPointer
  private let heap = UnsafeMutableBufferPointer<Open>.allocate(capacity: 1 << 20)
  private let output = UnsafeMutableRawBufferPointer.allocate(byteCount: 1 << 20, alignment: 8)
  private let root: Word

  /// The corpus must be packed, and have one wiki.
  init(_ corpus: Corpus) throws {
    var words: [Word] = []
    var bytes: [UInt8] = []
    /// `blob` is a row of SQLite's R*Tree, in which each entry is eight big-endian words.
    func copyNode(_ number: Word, height: Int?, from connection: Connection) throws -> Word {
      let blob = try connection.rows("SELECT data FROM packed_index_node WHERE nodeno = ?", number) { row in
        row.bytes(0).map { Array($0.bindMemory(to: Word.self).lazy.map(Word.init(bigEndian:))) } ?? []
      }[0]
      let height = height ?? Int(blob[0] >> 16)
      let count = Int(blob[0] & 0xffff)
      let start = words.count
      words += [Word(count), height == 0 ? 1 : 0] + repeatElement(0, count: Self.columnLength * (height == 0 ? 4 : 6))
      let entries = (0..<count).map { Array(blob.dropFirst(1 + $0 * 8).prefix(8)) }
      // A root's entries are not stored in the order of their ranks.
      for (index, entry) in entries.sorted(by: { $0[6] < $1[6] }).enumerated() {
        let link = try height == 0 ? Word(bytes.count) : copyNode(entry[1], height: height - 1, from: connection)
        if height == 0 { bytes += Self.bytes(of: corpus.articles[Int(entry[1]) - 1].record) }
        let values = [entry[2], entry[4], entry[6], link] + (height == 0 ? [] : [entry[3], entry[5]])
        for (column, value) in values.enumerated() {
          words[start + Self.headerLength + column * Self.columnLength + index] = value
        }
      }
      return Word(start)
    }
    root = try corpus.database.read { try copyNode(1, height: nil, from: $0.connection) }
    nodes = .allocate(capacity: words.count)
    _ = nodes.initialize(from: words)
    records = .allocate(byteCount: bytes.count, alignment: 8)
    records.copyBytes(from: bytes)
  }

  deinit {
    nodes.deallocate()
    records.deallocate()
    heap.deallocate()
    output.deallocate()
  }

  /// Without the thumbnail's address, which follows from the picture's name.
  private static func bytes(of record: ArticleRecord) -> [UInt8] {
    let numbers = [record.pageID, record.dim, record.links, record.languages, record.length, record.wikidata]
    let texts = [record.title, record.description, record.type, record.image].compactMap { $0 }.joined()
    let rest = Array(texts.utf8) + numbers.map { Word(clamping: $0 ?? 0) }.withUnsafeBytes(Array.init)
    let head = Head(
      latitude: record.coordinate.latitude, longitude: record.coordinate.longitude,
      titleBytes: UInt16(record.title.utf8.count), descriptionBytes: UInt16(record.description?.utf8.count ?? 0),
      allBytes: UInt32(MemoryLayout<Head>.size + rest.count))
    return withUnsafeBytes(of: head, Array.init) + rest
  }

  func glance(at circle: Circle) -> Glance {
    guard let start = output.baseAddress.map(UnsafeRawPointer.init) else { return Glance() }
    let end = start + copyResults(of: LimitWindow(circle.center, radius: circle.radius))
    var glance = Glance()
    var result = start
    while result < end {
      let record = result + MemoryLayout<Double>.size
      let head = record.loadUnaligned(as: Head.self)
      let title = record + MemoryLayout<Head>.size
      glance.read(UnsafeRawBufferPointer(start: title, count: Int(head.titleBytes)))
      glance.read(UnsafeRawBufferPointer(start: title + Int(head.titleBytes), count: Int(head.descriptionBytes)))
      glance.read(latitude: head.latitude, longitude: head.longitude)
      result = record + Int(head.allBytes)
    }
    return glance
  }

  /// Writes each result's distance and record to `output`, and returns how many bytes that took.
  private func copyResults(of window: LimitWindow) -> Int {
    guard let records = records.baseAddress, let output = output.baseAddress else { return 0 }
    var openCount = 0
    var found = 0
    var written = 0
    enter(root, in: window, &openCount)
    while openCount > 0, found < Suite.limit {
      let node = heap[0].node
      let index = takeFirst(&openCount)
      let link = column(.link, of: node)[index]
      guard nodes[Int(node) &+ 1] == 1 else {
        let mayTouch = window.mayTouch(
          south: column(.south, of: node)[index], north: column(.north, of: node)[index],
          west: column(.west, of: node)[index], east: column(.east, of: node)[index])
        if mayTouch { enter(link, in: window, &openCount) }
        continue
      }
      let south = column(.south, of: node)[index]
      let west = column(.west, of: node)[index]
      guard window.mayTouch(south: south, north: south, west: west, east: west) else { continue }
      let head = records.loadUnaligned(fromByteOffset: Int(link), as: Head.self)
      let meters = window.meters(toLatitude: head.latitude, longitude: head.longitude)
      guard meters <= window.radius else { continue }
      output.storeBytes(of: meters, toByteOffset: written, as: Double.self)
      (output + written + 8).copyMemory(from: records + Int(link), byteCount: Int(head.allBytes))
      written &+= 8 &+ Int(head.allBytes)
      found &+= 1
    }
    return written
  }

  @inline(__always)
  private func column(_ column: Column, of node: Word) -> UnsafeMutableBufferPointer<Word> {
    UnsafeMutableBufferPointer(
      rebasing: nodes[(Int(node) &+ Self.headerLength &+ column.rawValue &* Self.columnLength)...])
  }

  private func enter(_ node: Word, in window: LimitWindow, _ openCount: inout Int) {
    let isLeaf = nodes[Int(node) &+ 1] == 1
    let south = column(.south, of: node)
    let west = column(.west, of: node)
    let north = isLeaf ? south : column(.north, of: node)
    let east = isLeaf ? west : column(.east, of: node)
    let entries = withUnsafeTemporaryAllocation(of: UInt64.self, capacity: 7) { groups in
      groups[6] = 0
      let flags = UnsafeMutableRawBufferPointer(groups)
      for index in 0..<Self.columnLength {
        flags[index] = window.overlaps(south: south[index], north: north[index], west: west[index], east: east[index])
      }
      let bits = (0..<7).reduce(0 as UInt64) { $0 | ((groups[$1] &* 0x0102_0408_1020_4080) >> 56) &<< (8 &* $1) }
      return bits & ((1 &<< nodes[Int(node)]) &- 1)
    }
    guard entries != 0 else { return }
    let open = Open(rank: column(.rank, of: node)[entries.trailingZeroBitCount], node: node, entries: entries)
    var hole = openCount
    while hole > 0, open.rank < heap[(hole &- 1) >> 1].rank {
      heap[hole] = heap[(hole &- 1) >> 1]
      hole = (hole &- 1) >> 1
    }
    heap[hole] = open
    openCount &+= 1
  }

  /// Returns the index of the best entry in the first open node, and moves on from it.
  @inline(__always)
  private func takeFirst(_ openCount: inout Int) -> Int {
    var open = heap[0]
    let index = open.entries.trailingZeroBitCount
    open.entries &= open.entries &- 1
    if open.entries == 0 {
      openCount &-= 1
      open = heap[openCount]
    } else {
      open.rank = column(.rank, of: open.node)[open.entries.trailingZeroBitCount]
    }
    var hole = 0
    var child = 1
    while child < openCount {
      if child &+ 1 < openCount, heap[child &+ 1].rank < heap[child].rank { child &+= 1 }
      guard heap[child].rank < open.rank else { break }
      heap[hole] = heap[child]
      hole = child
      child = 2 &* child &+ 1
    }
    heap[hole] = open
    return index
  }
}

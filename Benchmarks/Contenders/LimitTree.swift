import PlacesDB

/// The packed index of a corpus as plain arrays, with the records of a leaf together.
final class LimitTree {
  typealias Word = Int32

  /// What a record starts with. Its title, its description and all its other fields follow.
  struct Head {
    let latitude: Double
    let longitude: Double
    let titleBytes: UInt16
    let descriptionBytes: UInt16
    let allBytes: UInt32
  }

  /// A count of entries and a height, then a column for each field. A leaf has only the first four.
  struct Node {
    static var headerLength: Int { 2 }
    static var columnLength: Int { 44 }
    static var leafLength: Int { headerLength + 4 * columnLength }
    static var branchLength: Int { headerLength + 6 * columnLength }

    let words: UnsafePointer<Word>

    var count: Word { words[0] }
    var height: Word { words[1] }
    var south: UnsafePointer<Word> { column(0) }
    var west: UnsafePointer<Word> { column(1) }
    var rank: UnsafePointer<Word> { column(2) }
    /// The place of a child in `nodes`, or of a record in `records`.
    var link: UnsafePointer<Word> { column(3) }
    var north: UnsafePointer<Word> { column(height == 0 ? 0 : 4) }
    var east: UnsafePointer<Word> { column(height == 0 ? 1 : 5) }

    @inline(__always)
    private func column(_ number: Int) -> UnsafePointer<Word> {
      words + (Self.headerLength &+ number &* Self.columnLength)
    }
  }

  /// The root comes first.
  let nodes: UnsafeMutablePointer<Word>
  let records: UnsafeMutableRawPointer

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
      words += repeatElement(0, count: height == 0 ? Node.leafLength : Node.branchLength)
      words[start] = Word(count)
      words[start + 1] = Word(height)
      let entries = (0..<count).map { Array(blob.dropFirst(1 + $0 * 8).prefix(8)) }
      // A root's entries are not stored in the order of their ranks.
      for (index, entry) in entries.sorted(by: { $0[6] < $1[6] }).enumerated() {
        let link = try height == 0 ? Word(bytes.count) : copyNode(entry[1], height: height - 1, from: connection)
        if height == 0 { bytes += Self.bytes(of: corpus.articles[Int(entry[1]) - 1].record) }
        let values = [entry[2], entry[4], entry[6], link] + (height == 0 ? [] : [entry[3], entry[5]])
        for (column, value) in values.enumerated() {
          words[start + Node.headerLength + column * Node.columnLength + index] = value
        }
      }
      return Word(start)
    }
    _ = try corpus.database.read { try copyNode(1, height: nil, from: $0.connection) }
    nodes = .allocate(capacity: words.count)
    nodes.initialize(from: words, count: words.count)
    records = .allocate(byteCount: bytes.count, alignment: 8)
    records.copyMemory(from: bytes, byteCount: bytes.count)
  }

  deinit {
    nodes.deallocate()
    records.deallocate()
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
}

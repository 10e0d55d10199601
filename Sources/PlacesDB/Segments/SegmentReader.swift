/// Reads all ids of one token from an FTS5 table's own pages: see ``SegmentFormat``.
struct SegmentReader {
  private struct Extent {
    let segment: Int
    let firstPage: Int
    let lastPage: Int
  }

  private struct Page {
    let bytes: UnsafeRawBufferPointer
    let termOffsets: [Int]
    let footerOffset: Int

    init(_ bytes: UnsafeRawBufferPointer) throws {
      guard bytes.count >= SegmentFormat.pageHeaderBytes else { throw SegmentCursor.damage }
      self.bytes = bytes
      footerOffset = Int(bytes[2]) << 8 | Int(bytes[3])
      var footer = try SegmentCursor(bytes, from: footerOffset, to: bytes.count)
      var offsets: [Int] = []
      while !footer.isAtEnd { offsets.append(try (offsets.last ?? 0) &+ footer.varint()) }
      termOffsets = offsets
    }

    /// From `start` up to the term with this index, or to the footer.
    func cursor(from start: Int, beforeTerm index: Int) throws -> SegmentCursor {
      try SegmentCursor(bytes, from: start, to: index < termOffsets.count ? termOffsets[index] : footerOffset)
    }
  }

  private let table: String
  private let connection: Connection
  /// The oldest first.
  private var extents: [Extent] = []

  /// `nil` if a later SQLite has put the table in another format.
  init?(table: String, connection: Connection) throws {
    guard try connection.integer("SELECT v FROM \(table)_config WHERE k = 'version'") == SegmentFormat.version else {
      return nil
    }
    self.table = table
    self.connection = connection
    extents = try withRow(SegmentFormat.structureRow, Self.extents)
  }

  /// Leaves out the ids that the set has no room for.
  func addIDs(of token: String, to ids: IDSet.Builder) throws {
    let term = [SegmentFormat.termMark] + token.utf8.prefix(SegmentFormat.greatestTokenBytes)
    for extent in extents {
      let entry = try connection.integer(
        "SELECT pgno FROM \(table)_idx WHERE segid = ? AND term <= ? ORDER BY term DESC LIMIT 1", extent.segment, term)
      // A merge that is under way has taken the pages before the first.
      var number = max((entry ?? 0) >> 1, extent.firstPage)
      var goesOn = try number <= extent.lastPage && withPage(number, of: extent) { try find(term, on: $0, adding: ids) }
      while goesOn, number < extent.lastPage {
        number += 1
        goesOn = try withPage(number, of: extent) { page in
          try read(page.cursor(from: SegmentFormat.pageHeaderBytes, beforeTerm: 0), adding: ids)
          return page.termOffsets.isEmpty
        }
      }
    }
  }

  private static func extents(inStructure bytes: UnsafeRawBufferPointer) throws -> [Extent] {
    var cursor = try SegmentCursor(bytes, from: SegmentFormat.cookieBytes, to: bytes.count)
    let levelCount = try cursor.varint()
    // The numbers of segments and of writes, and in each level of those that are being merged, do not matter here.
    for _ in 0..<2 { _ = try cursor.varint() }
    var extents: [Extent] = []
    for _ in 0..<levelCount {
      _ = try cursor.varint()
      var level: [Extent] = []
      for _ in 0..<(try cursor.varint()) {
        level.append(try Extent(segment: cursor.varint(), firstPage: cursor.varint(), lastPage: cursor.varint()))
      }
      extents = level + extents
    }
    return extents
  }

  /// Says whether the term is the page's last, so that its ids may go on.
  private func find(_ wanted: [UInt8], on page: Page, adding ids: IDSet.Builder) throws -> Bool {
    var term: [UInt8] = []
    for (index, offset) in page.termOffsets.enumerated() {
      var cursor = try page.cursor(from: offset, beforeTerm: index + 1)
      let sharedCount = index == 0 ? 0 : try cursor.varint()
      guard sharedCount <= term.count else { throw SegmentCursor.damage }
      term.replaceSubrange(sharedCount..., with: try cursor.take(cursor.varint()))
      guard term == wanted else { continue }
      try read(cursor, adding: ids)
      return index == page.termOffsets.count - 1
    }
    return false
  }

  private func read(_ start: SegmentCursor, adding ids: IDSet.Builder) throws {
    var cursor = start
    var id = 0
    while !cursor.isAtEnd {
      id &+= try cursor.varint()
      if cursor.skipZero(), !cursor.skipZero() { ids.remove(id) } else { ids.insert(id) }
    }
  }

  private func withPage(_ number: Int, of extent: Extent, _ body: (Page) throws -> Bool) throws -> Bool {
    try withRow(SegmentFormat.row(ofPage: number, inSegment: extent.segment)) { try body(Page($0)) }
  }

  private func withRow<Value>(_ id: Int, _ body: (UnsafeRawBufferPointer) throws -> Value) throws -> Value {
    let select = try connection.prepare("SELECT block FROM \(table)_data WHERE id = ?", [id])
    guard let value = try select.firstRow({ try $0.bytes(0).map(body) }) ?? nil else { throw SegmentCursor.damage }
    return value
  }
}

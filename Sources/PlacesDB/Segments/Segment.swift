/// The pages of one FTS5 segment, made in memory on any thread: see ``SegmentFormat``.
struct Segment {
  /// A page on which a term starts.
  struct Entry {
    /// Enough of its first term to come after all before it.
    let key: [UInt8]
    let page: Int
    var skipList: [UInt8]?
  }

  /// As in FTS5, a list of ids must fill this many pages to be worth a skip list.
  private static let leastSkippedPageCount = 4
  private static let greatestVarintBytes = 8

  let rowCount: Int
  /// With those that a row has twice.
  let tokenCount: Int
  /// They are numbered from 1.
  private(set) var pages: [[UInt8]] = []
  private(set) var entries: [Entry] = []
  private var page = [UInt8](repeating: 0, count: SegmentFormat.pageHeaderBytes)
  private var footer: [UInt8] = []
  private var term: [UInt8] = []
  private var termOffset = 0

  init(rowCount: Int, tokenCount: Int) {
    self.rowCount = rowCount
    self.tokenCount = tokenCount
  }

  /// Tokens ascend, and each has at least one id.
  mutating func append(_ token: UnsafeRawBufferPointer, differences: SegmentCursor) throws {
    startTerm(of: token)
    var differences = differences
    var id = try differences.varint()
    page.append(varint: id)
    var skipList: [UInt8] = []
    var skippedID = 0
    let firstPage = pages.count + 1
    while !differences.isAtEnd {
      let difference = try differences.varint()
      id &+= difference
      if hasRoom(for: Self.greatestVarintBytes) {
        page.append(varint: difference)
        continue
      }
      endPage()
      page[1] = UInt8(SegmentFormat.pageHeaderBytes)
      page.append(varint: id)
      skipList.append(varint: id - skippedID)
      skippedID = id
    }
    guard pages.count - firstPage >= Self.leastSkippedPageCount else { return }
    // The zero says that it has no further level.
    var start: [UInt8] = [0]
    start.append(varint: firstPage + 1)
    entries[entries.count - 1].skipList = start + skipList
  }

  mutating func finish() { if page.count > SegmentFormat.pageHeaderBytes { endPage() } }

  private mutating func startTerm(of token: UnsafeRawBufferPointer) {
    if !hasRoom(for: token.count + 2 * Self.greatestVarintBytes) { finish() }
    let sharedCount = term.isEmpty ? 0 : 1 + zip(term.dropFirst(), token).lazy.prefix { $0 == $1 }.count { _ in true }
    term.removeAll(keepingCapacity: true)
    term.append(SegmentFormat.termMark)
    term.append(contentsOf: token)
    let isFirst = footer.isEmpty
    if isFirst { entries.append(Entry(key: pages.isEmpty ? [] : Array(term[...sharedCount]), page: pages.count + 1)) }
    footer.append(varint: page.count - termOffset)
    termOffset = page.count
    if !isFirst { page.append(varint: sharedCount) }
    let rest = term.dropFirst(isFirst ? 0 : sharedCount)
    page.append(varint: rest.count)
    page.append(contentsOf: rest)
  }

  @inline(__always)
  private func hasRoom(for count: Int) -> Bool { page.count &+ footer.count &+ count <= SegmentFormat.pageBytes }

  private mutating func endPage() {
    page[2] = UInt8(page.count >> 8)
    page[3] = UInt8(page.count & 0xff)
    page += footer
    pages.append(page)
    page = Array(repeating: 0, count: SegmentFormat.pageHeaderBytes)
    page.reserveCapacity(SegmentFormat.pageBytes)
    footer.removeAll(keepingCapacity: true)
    termOffset = 0
  }
}

extension [UInt8] {
  @inline(__always)
  mutating func append(varint number: Int) { SegmentFormat.write(varint: number) { append($0) } }
}

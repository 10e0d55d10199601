/// How FTS5 lays out a table without positions in `_data` and `_idx`: version 4 of the format that SQLite's
/// `fts5_index.c` describes. Going through SQL instead costs forty times as much for each id.
///
/// A segment is a run of pages with terms in order, each followed by its ids: the first as it is, and the others as
/// differences. A page starts with the offsets of its first id, if that comes before any term, and of its footer, which
/// has the offsets of its terms. A page's first term and first id are whole; a later term leaves out what it shares
/// with the one before. A zero after an id deletes it from older segments, and a second zero adds it again.
enum SegmentFormat {
  static let version = 4
  /// Those that fit eight bytes.
  static let ids = 1..<1 << 56
  static let pageBytes = 4050
  static let pageHeaderBytes = 4
  /// What stands before a token in its term.
  static let termMark = UInt8(ascii: "0")
  static let greatestTokenBytes = 32_768

  /// The row with the numbers of rows and of tokens, and the one that lists the segments by level, the newest first.
  static let totalsRow = 1
  static let structureRow = 10
  /// What the structure starts with, which ties it to the table's settings.
  static let cookieBytes = 4

  static func row(ofPage page: Int, inSegment segment: Int) -> Int { segment &<< 37 &+ page }

  /// A skip list gives the first id of each page that continues the last term of this one.
  static func row(ofSkipListAfter page: Int, inSegment segment: Int) -> Int {
    row(ofPage: page, inSegment: segment) + 1 << 36
  }

  /// Seven bits to a byte, the highest first. The number must be from zero to below 2⁵⁶.
  @inline(__always)
  static func write(varint number: Int, _ append: (UInt8) -> Void) {
    var shift = number < 0x80 ? 0 : (Int.bitWidth &- 1 &- number.leadingZeroBitCount) / 7 &* 7
    while shift > 0 {
      append(UInt8(truncatingIfNeeded: number &>> shift) | 0x80)
      shift &-= 7
    }
    append(UInt8(truncatingIfNeeded: number) & 0x7f)
  }
}

/// Reads numbers and bytes, and throws rather than pass the end.
struct SegmentCursor {
  private let bytes: UnsafeRawBufferPointer
  private var offset = 0

  init(_ bytes: UnsafeRawBufferPointer) { self.bytes = bytes }

  init(_ whole: UnsafeRawBufferPointer, from start: Int, to end: Int) throws {
    guard 0 <= start, start <= end, end <= whole.count else { throw Self.damage }
    bytes = UnsafeRawBufferPointer(rebasing: whole[start..<end])
  }

  static var damage: PlacesError { .damaged("a page of the text index is missing or malformed") }

  var isAtEnd: Bool { offset == bytes.count }

  /// Always from zero to below 2⁵⁶.
  @inline(__always)
  mutating func varint() throws -> Int {
    var number = 0
    while offset < bytes.count, number < 1 << 49 {
      let byte = bytes[offset]
      offset &+= 1
      number = number &<< 7 | Int(byte & 0x7f)
      if byte < 0x80 { return number }
    }
    throw Self.damage
  }

  mutating func take(_ count: Int) throws -> UnsafeRawBufferPointer {
    guard count <= bytes.count - offset else { throw Self.damage }
    offset += count
    return UnsafeRawBufferPointer(rebasing: bytes[offset - count..<offset])
  }

  /// Says whether there was one to pass over.
  @inline(__always)
  mutating func skipZero() -> Bool {
    guard offset < bytes.count, bytes[offset] == 0 else { return false }
    offset &+= 1
    return true
  }
}

/// The records of up to sixteen neighbouring articles of one wiki, in the bytes that the file holds.
///
/// A block never changes, so the cache and the answers of all threads share it. Its bytes are about 2 kB at most, unless it
/// has one long record, and a kept ``Article`` holds no other alive. docs/database.md specifies the bytes.
final class RecordBlock: ManagedBuffer<RecordBlock.Header, UInt8> {
  struct Header {
    let wiki: StoredWiki
    let byteCount: Int
    /// One for each record, or none.
    var labels: [Label] = []
  }

  /// A record's title and description as strings. Making them takes a third of a cached query.
  struct Label {
    let title: String
    let description: String?
  }

  /// The most records that a block holds, which is a power of two.
  static var capacity: Int { 16 }
  /// With its two strings.
  static var typicalLabelByteCount: Int { 170 }

  /// `nil` if the bytes are damaged, or are of none of the wikis.
  static func make(_ bytes: UnsafeRawBufferPointer, among wikis: [StoredWiki], withLabels: Bool = false)
    -> RecordBlock?
  {
    let directory = BlockDirectory(bytes)
    guard let wiki = wikis.first(where: { $0.id == directory.wikiID }), directory.count <= capacity,
      (0..<directory.count).allSatisfy({ directory.record($0)?.isSound != false })
    else { return nil }
    var header = Header(wiki: wiki, byteCount: bytes.count)
    if withLabels {
      header.labels = (0..<directory.count).map { index in
        let record = directory.record(index)
        return Label(title: record?[.title] ?? "", description: record?[.description])
      }
    }
    return make(bytes, header: header)
  }

  /// A block of the one record that `write` encodes.
  static func single(of wiki: StoredWiki, write: (RecordEncoder) throws -> Void) rethrows -> RecordBlock {
    let buffer = TextBuffer()
    BlockDirectory.append(wikiID: wiki.id, starts: [0], to: buffer)
    try write(RecordEncoder(output: buffer))
    return withExtendedLifetime(buffer) { make(buffer.bytes, header: Header(wiki: wiki, byteCount: buffer.count)) }
  }

  private static func make(_ bytes: UnsafeRawBufferPointer, header: Header) -> RecordBlock {
    let block = create(minimumCapacity: bytes.count) { _ in header }
    block.withUnsafeMutablePointerToElements {
      UnsafeMutableRawBufferPointer(start: $0, count: bytes.count).copyMemory(from: bytes)
    }
    return unsafeDowncast(block, to: RecordBlock.self)
  }

  // These go through the pointer because the `header` property would check for overlapping access.
  @inline(__always) var wiki: StoredWiki { withUnsafeMutablePointerToHeader { $0.pointee.wiki } }

  @inline(__always) var wikiIdentity: ObjectIdentifier {
    withUnsafeMutablePointerToHeader { ObjectIdentifier($0.pointee.wiki) }
  }

  @inline(__always) var hasLabels: Bool { withUnsafeMutablePointerToHeader { !$0.pointee.labels.isEmpty } }

  @inline(__always)
  func labelledTitle(_ index: Int) -> String { withUnsafeMutablePointerToHeader { $0.pointee.labels[index].title } }

  @inline(__always)
  func labelledDescription(_ index: Int) -> String? {
    withUnsafeMutablePointerToHeader { $0.pointee.labels[index].description }
  }

  /// Asks the processor for a record and its label. The block must be alive, and no reference to it is counted.
  @inline(__always)
  static func prefetchRecord(_ index: Int, ofBlockAt address: UnsafeRawPointer) {
    Unmanaged<RecordBlock>.fromOpaque(address).takeUnretainedValue().withUnsafeMutablePointers { header, bytes in
      let directory = BlockDirectory(UnsafeRawBufferPointer(start: bytes, count: header.pointee.byteCount))
      prefetch(bytes + (directory.record(index)?.start ?? 0), byteCount: 2 * cacheLineBytes)
      header.pointee.labels.withUnsafeBufferPointer { labels in
        if let first = labels.baseAddress { prefetch(first + index) }
      }
    }
  }

  /// What the block takes in memory.
  var byteCount: Int {
    withUnsafeMutablePointerToHeader { $0.pointee.byteCount + $0.pointee.labels.count * Self.typicalLabelByteCount }
  }

  @inline(__always)
  func withDirectory<Value>(_ body: (BlockDirectory) throws -> Value) rethrows -> Value {
    try withUnsafeMutablePointers { header, bytes in
      try body(BlockDirectory(UnsafeRawBufferPointer(start: bytes, count: header.pointee.byteCount)))
    }
  }
}

/// The start of a block: its wiki, its number of records, and where each starts.
struct BlockDirectory {
  let bytes: UnsafeRawBufferPointer

  @inline(__always)
  init(_ bytes: UnsafeRawBufferPointer) { self.bytes = bytes }

  static func byteCount(ofRecordCount count: Int) -> Int { 5 &+ 2 &* count }

  /// The starts count from the end of the directory. A record that has been removed has none, and is written as zero.
  static func append(wikiID: Int, starts: [Int?], to buffer: TextBuffer) {
    buffer.append(littleEndian: UInt32(clamping: wikiID))
    buffer.append(littleEndian: UInt8(starts.count))
    let length = byteCount(ofRecordCount: starts.count)
    for start in starts { buffer.append(littleEndian: UInt16(start.map { length + $0 } ?? 0)) }
  }

  var wikiID: Int { number(UInt32.self, at: 0) }
  @inline(__always) var count: Int { number(UInt8.self, at: 4) }

  /// `nil` if the block has no such record.
  @inline(__always)
  func record(_ index: Int) -> RecordView? {
    let start = index < count ? number(UInt16.self, at: Self.byteCount(ofRecordCount: index)) : 0
    return start == 0 ? nil : RecordView(bytes: bytes, start: start)
  }

  @inline(__always)
  private func number<Number: FixedWidthInteger & BitwiseCopyable>(_ type: Number.Type, at offset: Int) -> Int {
    var reader = ByteReader(bytes, from: offset)
    return Int(reader.fixed(type))
  }
}

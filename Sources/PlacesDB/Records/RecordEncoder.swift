/// Writes the bytes that ``RecordView`` reads.
struct RecordEncoder {
  /// A record's texts as UTF-8 that someone else owns.
  struct Texts {
    var title: UnsafeRawBufferPointer?
    var description: UnsafeRawBufferPointer?
    var type: UnsafeRawBufferPointer?
    var image: UnsafeRawBufferPointer?
    var thumbnail: UnsafeRawBufferPointer?

    @inline(__always)
    var byteCount: Int {
      let words = (title?.count ?? 0) + (description?.count ?? 0) + (type?.count ?? 0)
      return words + (image?.count ?? 0) + (thumbnail?.count ?? 0)
    }
  }

  /// All but the texts themselves: the head, and thirteen numbers and lengths of at most ten bytes.
  private static let greatestOverhead = MemoryLayout<RecordHead>.size + 13 * 10

  private let start: UnsafeMutableRawPointer
  private var count = MemoryLayout<RecordHead>.size
  private var knownNumbers: UInt8 = 0

  /// The bytes are valid only within `body`.
  @inline(__always)
  static func withEncoded<Result>(
    _ head: RecordHead, _ numbers: RecordNumbers, _ texts: Texts, _ body: (UnsafeRawBufferPointer) throws -> Result
  ) rethrows -> Result {
    try withUnsafeTemporaryAllocation(byteCount: greatestOverhead + texts.byteCount, alignment: 8) { room in
      guard let start = room.baseAddress else { preconditionFailure("a record is never empty") }
      var encoder = RecordEncoder(start: start)
      encoder.encode(head, numbers, texts)
      return try body(UnsafeRawBufferPointer(start: start, count: encoder.count))
    }
  }

  /// The same, from strings.
  static func withEncoded<Result>(
    _ head: RecordHead, _ record: ArticleRecord, _ body: (UnsafeRawBufferPointer) throws -> Result
  ) rethrows -> Result {
    let strings = [record.title, record.description, record.type, record.image, record.thumbnail]
    let byteCount = strings.reduce(0) { $0 + ($1?.utf8.count ?? 0) }
    return try withUnsafeTemporaryAllocation(byteCount: byteCount + 1, alignment: 1) { room in
      var rest = room
      func copy(_ text: String?) -> UnsafeRawBufferPointer? {
        guard var text else { return nil }
        let copied = UnsafeMutableRawBufferPointer(rebasing: rest.prefix(text.utf8.count))
        text.withUTF8 { copied.copyMemory(from: UnsafeRawBufferPointer($0)) }
        rest = UnsafeMutableRawBufferPointer(rebasing: rest.dropFirst(copied.count))
        return UnsafeRawBufferPointer(copied)
      }
      let texts = Texts(
        title: copy(record.title), description: copy(record.description), type: copy(record.type),
        image: copy(record.image), thumbnail: copy(record.thumbnail))
      return try withEncoded(head, RecordNumbers(of: record), texts, body)
    }
  }

  private mutating func encode(_ head: RecordHead, _ numbers: RecordNumbers, _ texts: Texts) {
    append(number: numbers.pageID)
    append(number: numbers.wikidata)
    append(number: numbers.dim)
    append(number: numbers.links)
    append(number: numbers.languages)
    append(number: numbers.length)
    append(number: numbers.fetchedAt?.milliseconds)
    append(number: numbers.popularity.map { Int(truncatingIfNeeded: $0.bitPattern) })
    var head = head
    head.knownNumbers = knownNumbers
    head.textStart = UInt8(count)
    start.storeBytes(of: head, as: RecordHead.self)

    append(text: texts.title)
    append(text: texts.description)
    append(text: texts.type)
    append(text: texts.image)
    guard let address = texts.thumbnail else { return append(text: nil) }
    withUnsafeTemporaryAllocation(byteCount: address.count + 1, alignment: 1) { room in
      append(text: AddressShorthand.abbreviate(address, ofFile: texts.image, into: room))
    }
  }

  @inline(__always)
  private mutating func append(number: Int?) {
    knownNumbers = knownNumbers >> 1 | (number == nil ? 0 : 0x80)
    if let number { append(varint: number) }
  }

  @inline(__always)
  private mutating func append(text: UnsafeRawBufferPointer?) {
    append(varint: text.map { $0.count + 1 } ?? 0)
    guard let text, let bytes = text.baseAddress else { return }
    (start + count).copyMemory(from: bytes, byteCount: text.count)
    count += text.count
  }

  @inline(__always)
  private mutating func append(varint number: Int) {
    var rest = UInt(bitPattern: number)
    repeat {
      let byte = UInt8(truncatingIfNeeded: rest) & 0x7f | (rest > 0x7f ? 0x80 : 0)
      start.storeBytes(of: byte, toByteOffset: count, as: UInt8.self)
      count &+= 1
      rest >>= 7
    } while rest != 0
  }
}

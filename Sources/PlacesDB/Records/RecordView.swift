/// The part of a record that every query reads, at a fixed place.
struct RecordHead: BitwiseCopyable {
  let latitude: Double
  let longitude: Double
  let score: Double
  var rowID: Int32
  private var kindCode: UInt8 = 0
  private var sourceCode: UInt8 = 0
  /// A bit for each of the ``RecordNumbers``, from the lowest.
  var knownNumbers: UInt8 = 0
  var textStart: UInt8 = 0

  @inline(__always)
  init(rowID: Int, coordinate: Coordinate, score: Double, kind: ArticleKind?, givenBy source: GivenKind.Source?) {
    latitude = coordinate.latitude
    longitude = coordinate.longitude
    self.score = score
    self.rowID = Int32(clamping: rowID)
    set(kind, givenBy: source)
  }

  @inline(__always)
  mutating func set(_ kind: ArticleKind?, givenBy source: GivenKind.Source?) {
    kindCode = kind?.code ?? 0
    sourceCode = source == nil || kind == nil ? 0 : source == .table ? 1 : 2
  }

  var coordinate: Coordinate { Coordinate(validLatitude: latitude, longitude: longitude) }
  var kind: ArticleKind? { kindCode == 0 ? nil : ArticleKind(code: Int(kindCode)) }
  var kindSource: GivenKind.Source? { sourceCode == 0 ? nil : sourceCode == 1 ? .table : .twin }
}

/// The numbers that a record may have, in the order of their bytes.
package struct RecordNumbers {
  package var pageID: Int?
  package var wikidata: Int?
  package var dim: Int?
  package var links: Int?
  package var languages: Int?
  package var length: Int?
  package var fetchedAt: Timestamp?
  package var popularity: Double?
}

extension RecordNumbers {
  init(of record: ArticleRecord) {
    self.init(
      pageID: record.pageID, wikidata: record.wikidata, dim: record.dim, links: record.links,
      languages: record.languages, length: record.length, fetchedAt: record.fetchedAt, popularity: record.popularity)
  }
}

/// Reads an article from bytes that someone else owns, decoding only what is asked for.
///
/// After the head come the known numbers, seven bits to a byte, and then the texts, each after its length plus one, or
/// a zero if it is unknown. Only ``RecordEncoder`` writes such bytes and no database holds them, so none is checked.
struct RecordView {
  enum Text: Int { case title, description, type, image, thumbnail }

  private struct Cursor {
    var position: UnsafeRawPointer

    @inline(__always)
    mutating func varint() -> Int {
      var number = 0
      var shift = 0
      while true {
        let byte = position.load(as: UInt8.self)
        position += 1
        number |= Int(byte & 0x7f) &<< shift
        if byte < 0x80 { return number }
        shift &+= 7
      }
    }

    @inline(__always)
    mutating func text() -> UnsafeRawBufferPointer? {
      let length = varint() &- 1
      guard length >= 0 else { return nil }
      defer { position += length }
      return UnsafeRawBufferPointer(start: position, count: length)
    }
  }

  let start: UnsafeRawPointer

  @inline(__always) var head: RecordHead { start.loadUnaligned(as: RecordHead.self) }

  @inline(__always)
  var numbers: RecordNumbers {
    var cursor = Cursor(position: start + MemoryLayout<RecordHead>.size)
    var known = head.knownNumbers
    @inline(__always) func next() -> Int? {
      defer { known >>= 1 }
      return known & 1 == 1 ? cursor.varint() : nil
    }
    return RecordNumbers(
      pageID: next(), wikidata: next(), dim: next(), links: next(), languages: next(), length: next(),
      fetchedAt: next().map(Timestamp.init),
      popularity: next().map { Double(bitPattern: UInt64(truncatingIfNeeded: $0)) })
  }

  /// The thumbnail's are abbreviated.
  @inline(__always)
  func bytes(of text: Text) -> UnsafeRawBufferPointer? {
    var cursor = Cursor(position: start + Int(head.textStart))
    for _ in 0..<text.rawValue { _ = cursor.text() }
    return cursor.text()
  }

  @inline(__always)
  subscript(text: Text) -> String? {
    guard let bytes = bytes(of: text) else { return nil }
    guard text == .thumbnail else { return String(decoding: bytes, as: UTF8.self) }
    return AddressShorthand.expand(bytes, ofFile: self.bytes(of: .image))
  }

  var byteCount: Int {
    var cursor = Cursor(position: start + Int(head.textStart))
    for _ in 0...Text.thumbnail.rawValue { _ = cursor.text() }
    return cursor.position - start
  }

  var record: ArticleRecord {
    let head = head
    let numbers = numbers
    return ArticleRecord(
      pageID: numbers.pageID, title: self[.title] ?? "", coordinate: head.coordinate, description: self[.description],
      type: self[.type], dim: numbers.dim, links: numbers.links, popularity: numbers.popularity,
      languages: numbers.languages, length: numbers.length, wikidata: numbers.wikidata, thumbnail: self[.thumbnail],
      image: self[.image], fetchedAt: numbers.fetchedAt,
      givenKind: head.kindSource.flatMap { source in head.kind.map { GivenKind($0, from: source) } })
  }
}

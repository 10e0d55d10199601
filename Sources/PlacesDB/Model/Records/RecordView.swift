/// Reads an article from its record, decoding only what is asked for. docs/database.md specifies the bytes.
///
/// The view does not own the bytes. They may be damaged, which gives wrong values and never a read outside them.
struct RecordView {
  /// A record's texts, in the order of their bytes.
  enum Field: Int, CaseIterable { case title, description, type, image, thumbnail }

  /// A text in two pieces: its own bytes, and an ending that it shares with an earlier record of the block.
  struct Text {
    let own: UnsafeRawBufferPointer
    var shared = UnsafeRawBufferPointer(start: nil, count: 0)

    @inline(__always)
    var string: String {
      guard !shared.isEmpty else { return String(decoding: own, as: UTF8.self) }
      return String(unsafeUninitializedCapacity: own.count &+ shared.count) { buffer in
        UnsafeMutableRawBufferPointer(buffer).copyMemory(from: own)
        UnsafeMutableRawBufferPointer(rebasing: UnsafeMutableRawBufferPointer(buffer)[own.count...])
          .copyMemory(from: shared)
        return own.count &+ shared.count
      }
    }
  }

  /// The bits of a record's first byte.
  enum Flag {
    /// The position is two doubles, since the grid of 10⁻⁷ degrees would round it.
    static var exactPosition: UInt8 { 1 }
    static var kindFromTable: UInt8 { 2 }
    static var kindFromEnglish: UInt8 { 4 }
    static var personalPlace: UInt8 { 8 }
    static var personalDescription: UInt8 { 16 }
  }

  /// The flags, the kind, and the mask of known numbers.
  static var headByteCount: Int { 3 }

  /// All of the block, or the record alone if it shares nothing.
  let bytes: UnsafeRawBufferPointer
  let start: Int

  /// Whether the position and the kind are valid values. The other fields need no check.
  var isSound: Bool {
    let position = coordinate
    return abs(position.latitude) <= 90 && abs(position.longitude) <= 180 && headByte(1) <= ArticleKind.allCases.count
  }

  @inline(__always)
  var coordinate: Coordinate {
    var reader = ByteReader(bytes, from: start &+ Self.headByteCount)
    guard hasExactPosition else {
      let units = SIMD2(reader.fixed(Int32.self), reader.fixed(Int32.self))
      let degrees = SIMD2<Double>(units) / 1e7
      return Coordinate(validLatitude: degrees[0], longitude: degrees[1])
    }
    return Coordinate(
      validLatitude: Double(bitPattern: reader.fixed(UInt64.self)),
      longitude: Double(bitPattern: reader.fixed(UInt64.self)))
  }

  var kind: ArticleKind? { headByte(1) == 0 ? nil : ArticleKind(code: Int(headByte(1))) }

  var kindSource: GivenKind.Source? {
    headByte(0) & Flag.kindFromTable != 0 ? .table : headByte(0) & Flag.kindFromEnglish != 0 ? .translation : nil
  }

  var personalPart: PersonalPart? {
    if headByte(0) & Flag.personalPlace != 0 { return .place }
    return headByte(0) & Flag.personalDescription != 0 ? .description : nil
  }

  var head: RecordHead {
    RecordHead(coordinate: coordinate, kind: kind, kindSource: kindSource, personalPart: personalPart)
  }

  var numbers: RecordNumbers {
    var reader = reader(after: Field.allCases.count)
    var known = headByte(2)
    @inline(__always) func next() -> Int? {
      defer { known >>= 1 }
      return known & 1 == 1 ? reader.varint() : nil
    }
    var numbers = RecordNumbers(
      pageID: next(), wikidata: next(), dim: next(), links: next(), languages: next(), length: next(),
      fetchedAt: next().map(Timestamp.init))
    let popularity = known & 1 == 1 ? Double(bitPattern: reader.fixed(UInt64.self)) : nil
    numbers.popularity = popularity?.isFinite == true ? popularity : nil
    return numbers
  }

  /// Returns a text field. The thumbnail is in ``ThumbnailShorthand``.
  @inline(__always)
  func text(_ field: Field) -> Text? {
    var reader = reader(after: field.rawValue)
    return text(at: &reader, maySharePart: field == .description)
  }

  /// The bytes of a text that shares nothing, as every one but a description in a block does.
  @inline(__always)
  func bytes(of field: Field) -> UnsafeRawBufferPointer? { text(field)?.own }

  @inline(__always)
  subscript(field: Field) -> String? { text(field)?.string }

  /// Where a text starts, as an offset in `bytes`.
  func offset(of field: Field) -> Int { reader(after: field.rawValue).offset }

  var thumbnailAddress: String? {
    guard let shorthand = bytes(of: .thumbnail) else { return nil }
    let address = TextBuffer()
    ThumbnailShorthand.expand(shorthand, ofFile: bytes(of: .image), into: address)
    return address.string
  }

  var record: ArticleRecord {
    let numbers = numbers
    return ArticleRecord(
      pageID: numbers.pageID, title: self[.title] ?? "", coordinate: coordinate, description: self[.description],
      type: self[.type], dim: numbers.dim, links: numbers.links, popularity: numbers.popularity,
      languages: numbers.languages, length: numbers.length, wikidata: numbers.wikidata, thumbnail: thumbnailAddress,
      image: self[.image], fetchedAt: numbers.fetchedAt,
      givenKind: kindSource.flatMap { source in kind.map { GivenKind($0, from: source) } }, personalPart: personalPart)
  }

  @inline(__always)
  private var hasExactPosition: Bool { headByte(0) & Flag.exactPosition != 0 }

  @inline(__always)
  private func headByte(_ index: Int) -> UInt8 {
    var reader = ByteReader(bytes, from: start &+ index)
    return reader.fixed(UInt8.self)
  }

  /// A reader that stands after the position and that many texts.
  @inline(__always)
  private func reader(after textCount: Int) -> ByteReader {
    var reader = ByteReader(bytes, from: start &+ Self.headByteCount &+ (hasExactPosition ? 16 : 8))
    for index in 0..<textCount { _ = text(at: &reader, maySharePart: index == Field.description.rawValue) }
    return reader
  }

  @inline(__always)
  private func text(at reader: inout ByteReader, maySharePart: Bool) -> Text? {
    let length = reader.varint() &- 1
    guard length >= 0 else { return nil }
    var text = Text(own: reader.take(length))
    let sharedLength = maySharePart ? reader.varint() : 0
    if sharedLength > 0 {
      var earlier = ByteReader(bytes, from: start &- reader.varint())
      text.shared = earlier.take(sharedLength)
    }
    return text
  }
}

/// The parts of a record that are neither numbers nor texts.
struct RecordHead {
  let coordinate: Coordinate
  var kind: ArticleKind?
  var kindSource: GivenKind.Source?
  let personalPart: PersonalPart?
}

/// UTF-8 that a record can be written from: a string, or the bytes of a row.
protocol UTF8Source {
  func withBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result
}

extension String: UTF8Source {}

extension UnsafeRawBufferPointer: UTF8Source {
  func withBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result { try body(self) }
}

struct RecordTexts<Text: UTF8Source> {
  let title: Text?
  let description: Text?
  let type: Text?
  let image: Text?
  /// In ``ThumbnailShorthand``.
  let thumbnail: Text?
}

/// Writes the bytes that ``RecordView`` reads.
struct RecordEncoder {
  let output: TextBuffer

  func append(_ record: ArticleRecord, kind: ArticleKind?) {
    let head = RecordHead(
      coordinate: record.coordinate, kind: kind, kindSource: record.givenKind?.source, personalPart: record.personalPart
    )
    let texts = RecordTexts(
      title: record.title, description: record.description, type: record.type, image: record.image,
      thumbnail: record.thumbnail.map { ThumbnailShorthand.abbreviating($0, ofFile: record.image) })
    append(head, record.numbers, texts)
  }

  func append<Text>(_ head: RecordHead, _ numbers: RecordNumbers, _ texts: RecordTexts<Text>) {
    let integers = [
      numbers.pageID, numbers.wikidata, numbers.dim, numbers.links, numbers.languages, numbers.length,
      numbers.fetchedAt?.milliseconds,
    ]
    var known: UInt8 = numbers.popularity == nil ? 0 : 0x80
    for (index, integer) in integers.enumerated() where integer != nil { known |= 1 << index }
    append(head, knownNumbers: known)
    append(text: texts.title)
    append(description: texts.description)
    append(text: texts.type)
    append(text: texts.image)
    append(text: texts.thumbnail)
    for case let integer? in integers { output.append(varint: integer) }
    if let popularity = numbers.popularity { output.append(littleEndian: popularity.bitPattern) }
  }

  /// Copies a record out of its block, with its description written out whole.
  func append(whole record: RecordView) {
    func append(description: UnsafeRawBufferPointer?) {
      let texts = RecordTexts(
        title: record.bytes(of: .title), description: description, type: record.bytes(of: .type),
        image: record.bytes(of: .image), thumbnail: record.bytes(of: .thumbnail))
      self.append(record.head, record.numbers, texts)
    }
    guard let pieces = record.text(.description), !pieces.shared.isEmpty else {
      return append(description: record.bytes(of: .description))
    }
    pieces.string.withBytes(append(description:))
  }

  /// Copies a record that stands alone, with another head. The last bytes of its description are those at `shared`.
  ///
  /// Returns where the description's own bytes now lie.
  func append(_ record: RecordView, head: RecordHead, sharing shared: Range<Int>) -> Range<Int> {
    let description = record.bytes(of: .description)
    let own = description.map { UnsafeRawBufferPointer(rebasing: $0.dropLast(shared.count)) }
    let distanceBack = output.count - shared.lowerBound
    append(head, knownNumbers: record.bytes[record.start + 2])
    append(text: record.bytes(of: .title))
    let ownRange = append(description: own, sharedCount: shared.count, distanceBack: distanceBack)
    output.append(bytes: UnsafeRawBufferPointer(rebasing: record.bytes[record.offset(of: .type)...]))
    return ownRange
  }

  private func append(_ head: RecordHead, knownNumbers: UInt8) {
    let degrees = SIMD2(head.coordinate.latitude, head.coordinate.longitude)
    let units = SIMD2(GridBox.units(degrees[0]), GridBox.units(degrees[1]))
    let isOnGrid = SIMD2<Double>(units) / 1e7 == degrees
    var flags = isOnGrid ? 0 : RecordView.Flag.exactPosition
    if head.kind != nil, head.kindSource == .table { flags |= RecordView.Flag.kindFromTable }
    if head.kind != nil, head.kindSource == .translation { flags |= RecordView.Flag.kindFromEnglish }
    if head.personalPart == .place { flags |= RecordView.Flag.personalPlace }
    if head.personalPart == .description { flags |= RecordView.Flag.personalDescription }
    output.append(littleEndian: flags)
    output.append(littleEndian: head.kind?.code ?? 0)
    output.append(littleEndian: knownNumbers)
    for axis in 0..<2 {
      // Adding zero turns minus zero into zero, as SQLite does in the row.
      isOnGrid ? output.append(littleEndian: units[axis]) : output.append(littleEndian: (degrees[axis] + 0).bitPattern)
    }
  }

  private func append(text: (some UTF8Source)?) {
    guard let text else { return output.append(varint: 0) }
    text.withBytes { bytes in
      output.append(varint: bytes.count + 1)
      output.append(bytes: bytes)
    }
  }

  @discardableResult
  private func append(description: (some UTF8Source)?, sharedCount: Int = 0, distanceBack: Int = 0) -> Range<Int> {
    append(text: description)
    guard let description else { return 0..<0 }
    let ownRange = output.count - description.withBytes(\.count)..<output.count
    output.append(varint: sharedCount)
    if sharedCount > 0 { output.append(varint: distanceBack) }
    return ownRange
  }
}

/// A Wikipedia article with a position. Whatever its source did not say is `nil`.
public struct Article: @unchecked Sendable, Hashable, Identifiable {
  /// What stands before the percent-encoded address of its page.
  @inlinable package static var appAddressStart: StaticString { "wikipedia://places?WMFArticleURL=" }

  /// The block never changes. Each property is decoded from it when it is read.
  private let block: RecordBlock
  private let packedRowID: Int32
  /// Where the record starts among the block's bytes.
  private let start: UInt16
  private let index: UInt8

  /// `nil` if the block has no such record.
  @inline(__always)
  init?(in block: RecordBlock, index: Int, rowID: Int) {
    guard let start = block.withDirectory({ $0.record(index)?.start }) else { return nil }
    self.block = block
    self.start = UInt16(truncatingIfNeeded: start)
    self.index = UInt8(truncatingIfNeeded: index)
    packedRowID = Int32(truncatingIfNeeded: rowID)
  }

  /// Makes the article of a block that holds a single record.
  init(alone block: RecordBlock, rowID: Int) {
    self.block = block
    start = UInt16(BlockDirectory.byteCount(ofRecordCount: 1))
    index = 0
    packedRowID = Int32(clamping: rowID)
  }

  package init(rowID: Int, storedWiki: StoredWiki, record: ArticleRecord, kind: ArticleKind?) {
    self.init(alone: RecordBlock.single(of: storedWiki) { $0.append(record, kind: kind) }, rowID: rowID)
  }

  /// Makes an article that no database holds, for a preview or a test.
  public init(
    title: String, coordinate: Coordinate, wiki: Wiki = Wiki(language: "en"), pageID: Int? = nil,
    description: String? = nil, type: String? = nil, kind: ArticleKind? = nil, links: Int? = nil,
    thumbnailURL: URL? = nil
  ) {
    var record = ArticleRecord(pageID: pageID, title: title, coordinate: coordinate)
    record.description = description
    record.type = type
    record.links = links
    record.thumbnail = thumbnailURL?.absoluteString
    self.init(rowID: 0, storedWiki: StoredWiki(id: 0, wiki: wiki), record: record, kind: kind)
  }

  /// The id of the article's row, which is valid only within the transaction that read it.
  package var rowID: Int { Int(packedRowID) }
  package var storedWiki: StoredWiki { block.wiki }
  /// Tells wikis apart without counting a reference that all threads share.
  package var wikiIdentity: ObjectIdentifier { block.wikiIdentity }
  package var record: ArticleRecord { read { $0.record } }

  /// The article's stable identity: its wiki and page id, or its title and position where it has no page id.
  public var id: ID {
    pageID.map { ID(wikiName: wiki.name, pageID: $0) } ?? ID(wikiName: wiki.name, title: title, coordinate: coordinate)
  }
  /// The wiki that the article belongs to.
  public var wiki: Wiki { block.wiki.wiki }
  /// The article's number on that wiki. Imported tables and the sample may lack one.
  public var pageID: Int? { numbers.pageID }
  /// The article's title, with spaces.
  public var title: String { block.hasLabels ? block.labelledTitle(Int(index)) : read { $0[.title] } ?? "" }

  /// The article's primary position.
  public var coordinate: Coordinate { read { $0.coordinate } }

  /// The article's short description.
  public var description: String? {
    block.hasLabels ? block.labelledDescription(Int(index)) : read { $0[.description] }
  }

  /// The type that Wikipedia gives its coordinates, such as `city` or `landmark`. Most have none: see ``kind``.
  public var type: String? { read { $0[.type] } }
  /// What the article is about, as far as its description, title and type tell.
  public var kind: ArticleKind? { read { $0.kind } }

  /// Roughly how far across the place is.
  public var dim: Distance? { numbers.dim.map { Distance(validMeters: Double(max(0, $0))) } }
  /// How many pages link to the article.
  public var links: Int? { numbers.links }
  /// The article's share of the wiki's page views.
  public var popularity: Double? { numbers.popularity }
  /// How many other languages have an article on the subject.
  public var languageCount: Int? { numbers.languages }
  /// The length of its source text, in bytes.
  public var length: Int? { numbers.length }
  /// The article's Wikidata id, such as `Q727`, which is the same in every language.
  public var wikidataID: String? { numbers.wikidata.map { "Q\($0)" } }
  /// Where its picture can be downloaded.
  public var thumbnailURL: URL? { thumbnailAddress.flatMap { URL(string: $0) } }
  /// When it was fetched, or the date of the dump that it came from.
  public var fetchedAt: Date? { numbers.fetchedAt?.date }
  /// What "top" orders by, from 0 to 13.
  public var score: Double { numbers.score }
  /// Whether it is model-written sample data, with an approximate position and an invented rank. Say so if you show it.
  public var isSample: Bool { block.wiki.isSample }

  /// The article's page on the web. A place that only a list has gives `nil`.
  public var url: URL? { hasPage ? URL(string: address) : nil }
  /// The link that opens it in the Places tab of Wikipedia's app, if it has a ``url``.
  public var appURL: URL? { hasPage ? URL(string: appAddress) : nil }
  /// The article's position as a `geo:` URI.
  public var geoURI: String { coordinate.geoURI }

  package var location: Location { Location(name: title, coordinate: coordinate) }
  package var address: String { wiki.address(ofTitle: title) }
  package var appAddress: String { "\(Self.appAddressStart)" + address.percentEncoded() }
  package var credit: String { block.wiki.credit }
  package var thumbnailAddress: String? { read { $0.thumbnailAddress } }
  var wikidataNumber: Int? { numbers.wikidata }
  /// Whether the other is this article, or one of another wiki with its Wikidata id.
  package func hasSameSubject(as other: Article) -> Bool {
    id == other.id || wiki.name != other.wiki.name && wikidataNumber != nil && wikidataNumber == other.wikidataNumber
  }

  package var numbers: RecordNumbers { read { $0.numbers } }

  /// Calls the body with all of the article's fields. They are valid only within the body, which must leave the scratch
  /// buffer alone.
  package func withFields(scratch: TextBuffer, _ body: (borrowing ArticleFields) -> Void) {
    read { body(ArticleFields($0, scratch: scratch)) }
  }

  /// Whether two values say the same about the same article.
  public static func == (left: Article, right: Article) -> Bool {
    if left.block === right.block, left.index == right.index { return true }
    return left.wiki == right.wiki && left.kind == right.kind && left.record == right.record
  }

  /// Hashes the article's identity.
  public func hash(into hasher: inout Hasher) { hasher.combine(id) }

  /// Whether this article comes before the other in the total order of "top".
  package func outranks(_ other: Article) -> Bool { RankedArticle(self) < RankedArticle(other) }

  /// Calls the body with a view of the article's record, which is valid only within the body.
  @inline(__always)
  func read<Value>(_ body: (RecordView) throws -> Value) rethrows -> Value {
    try block.withDirectory { try body(RecordView(bytes: $0.bytes, start: Int(start))) }
  }

  /// A copy of the article in a block of its own, where it shares no text and keeps no neighbour alive.
  var detached: Article {
    guard block.withDirectory(\.count) > 1 else { return self }
    return Article(alone: RecordBlock.single(of: storedWiki) { encoder in read(encoder.append(whole:)) }, rowID: rowID)
  }
}

extension Article: CustomDebugStringConvertible {
  /// What `print` shows of it, since ``description`` is Wikipedia's short description.
  public var debugDescription: String { "\(title) (\(wiki.name); \(coordinate))" }
}

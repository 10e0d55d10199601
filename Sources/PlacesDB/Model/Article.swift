/// A Wikipedia article with a position. Whatever its source did not say is `nil`.
public struct Article: @unchecked Sendable, Hashable, Identifiable {
  /// What stands before the percent-encoded address of its page.
  @inlinable package static var appAddressStart: StaticString { "wikipedia://places?WMFArticleURL=" }

  /// It never changes. Each property is decoded from it when it is read.
  private let storage: CompactRecord

  @inline(__always)
  init(_ storage: CompactRecord) { self.storage = storage }

  package init(rowID: Int, storedWiki: StoredWiki, record: ArticleRecord, score: Double, kind: ArticleKind?) {
    let head = RecordHead(
      rowID: rowID, coordinate: record.coordinate, score: score, kind: kind, givenBy: record.givenKind?.source)
    storage = RecordEncoder.withEncoded(head, record) { CompactRecord.make($0, of: storedWiki) }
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
    let score = record.score
    self.init(rowID: 0, storedWiki: StoredWiki(detached: wiki), record: record, score: score, kind: kind)
  }

  /// Valid only within the transaction that read it.
  package var rowID: Int { storage.key }
  package var storedWiki: StoredWiki { storage.wiki }
  /// Tells wikis apart without counting a reference that all threads share.
  package var wikiIdentity: ObjectIdentifier { storage.wikiIdentity }
  package var record: ArticleRecord { storage.read { $0.record } }

  /// The article's stable identity: its wiki and page id, or its title and position where it has no page id.
  public var id: ID {
    pageID.map { ID(wikiName: wiki.name, pageID: $0) } ?? ID(wikiName: wiki.name, title: title, coordinate: coordinate)
  }
  /// The wiki that it belongs to.
  public var wiki: Wiki { storage.wiki.wiki }
  /// Its number on that wiki. Imported tables and the sample may lack one.
  public var pageID: Int? { numbers.pageID }
  /// Its title, with spaces.
  public var title: String {
    // With this promise a caller need not retain the record around the call. The three usual properties make it.
    @_effects(releasenone) get { storage.title }
  }
  /// Its primary position.
  public var coordinate: Coordinate {
    @_effects(releasenone) get { storage.read { $0.head.coordinate } }
  }
  /// Its short description.
  public var description: String? {
    @_effects(releasenone) get { storage.description }
  }
  /// The type that Wikipedia gives its coordinates, such as `city` or `landmark`. Most have none: see ``kind``.
  public var type: String? { storage.read { $0[.type] } }
  /// What it is about, as far as its description, title and type tell.
  public var kind: ArticleKind? {
    if let stored = storage.read({ $0.head.kind }) { return stored }
    guard !storedWiki.storesKinds else { return nil }
    var rules = KindRules()
    return rules.kind(of: record, in: storedWiki)
  }
  /// Roughly how far across the place is.
  public var dim: Distance? { numbers.dim.map { Distance(validMeters: Double(max(0, $0))) } }
  /// How many pages link to it.
  public var links: Int? { numbers.links }
  /// Its share of the wiki's page views.
  public var popularity: Double? { numbers.popularity }
  /// How many other languages have an article on the subject.
  public var languageCount: Int? { numbers.languages }
  /// The length of its source text, in bytes.
  public var length: Int? { numbers.length }
  /// Its Wikidata id, such as `Q727`, which is the same in every language.
  public var wikidataID: String? { numbers.wikidata.map { "Q\($0)" } }
  /// Where its picture can be downloaded.
  public var thumbnailURL: URL? { thumbnailAddress.flatMap { URL(string: $0) } }
  /// When it was fetched, or the date of the dump that it came from.
  public var fetchedAt: Date? { numbers.fetchedAt?.date }
  /// What "top" orders by, from 0 to 13.
  public var score: Double { storage.read { $0.head.score } }
  /// Whether it is model-written sample data, with an approximate position and an invented rank. Say so if you show it.
  public var isSample: Bool { storage.wiki.isSample }

  /// Its page on the web. Only a damaged file gives `nil`.
  public var url: URL? { URL(string: address) }
  /// The link that opens it in the Places tab of Wikipedia's app. Only a damaged file gives `nil`.
  public var appURL: URL? { URL(string: appAddress) }
  /// Its position as a `geo:` URI.
  public var geoURI: String { coordinate.geoURI }

  package var location: Location { Location(name: title, coordinate: coordinate) }
  package var address: String { wiki.address(ofTitle: title) }
  package var appAddress: String { "\(Self.appAddressStart)" + address.percentEncoded() }
  package var credit: String { storage.wiki.credit }
  package var thumbnailAddress: String? { storage.read { $0[.thumbnail] } }
  var wikidataNumber: Int? { numbers.wikidata }
  package var numbers: RecordNumbers { storage.read { $0.numbers } }

  /// They are valid only within the body, which must leave the scratch buffer alone.
  package func withFields(scratch: TextBuffer, _ body: (borrowing ArticleFields) -> Void) {
    storage.read { body(ArticleFields($0, scratch: scratch)) }
  }

  /// Whether two values say the same about the same article.
  public static func == (left: Article, right: Article) -> Bool {
    left.storage === right.storage || left.wiki == right.wiki && left.record == right.record
  }

  /// Hashes the article's identity.
  public func hash(into hasher: inout Hasher) { hasher.combine(id) }

  /// The total order of "top". `RankedArticles` sorts by the same.
  package func outranks(_ other: Article) -> Bool {
    if score != other.score { return score > other.score }
    if languageCount ?? 0 != other.languageCount ?? 0 { return languageCount ?? 0 > other.languageCount ?? 0 }
    if length ?? 0 != other.length ?? 0 { return length ?? 0 > other.length ?? 0 }
    if pageID != other.pageID { return other.pageID.map { pageID ?? .max < $0 } ?? true }
    if wiki.name != other.wiki.name { return wiki.name < other.wiki.name }
    if !title.utf8.elementsEqual(other.title.utf8) { return title.utf8.lexicographicallyPrecedes(other.title.utf8) }
    return coordinate.precedes(other.coordinate)
  }
}

/// An article on its way into the file. Its bytes are valid while their owner lives, usually a ``StagedArticles``.
struct StagedArticle {
  /// The bytes of the article's record, with nothing before or after them.
  private let bytes: UnsafeRawBufferPointer
  /// The id of the row that the article replaces, or zero.
  let formerID: Int32
  var id: Int32
  let titleKey: Int32
  let wikiID: Int32
  /// The kind and its source start as the bytes have them. The bytes cannot change, so a later change is kept here.
  var kind: ArticleKind?
  var kindSource: GivenKind.Source?

  fileprivate init(_ bytes: UnsafeRawBufferPointer, title: String, wiki: StoredWiki, rowID: Int) {
    self.bytes = bytes
    formerID = Int32(clamping: rowID)
    id = formerID
    titleKey = Int32(FoldedText.key(of: title))
    wikiID = Int32(clamping: wiki.id)
    kind = view.kind
    kindSource = view.kindSource
  }

  /// The article must be alone in its block, and outlive this value.
  init(borrowing article: Article) {
    let bytes = article.read { UnsafeRawBufferPointer(rebasing: $0.bytes[$0.start...]) }
    self.init(bytes, title: article.title, wiki: article.storedWiki, rowID: article.rowID)
  }

  var view: RecordView { RecordView(bytes: bytes, start: 0) }

  var head: RecordHead {
    var head = view.head
    head.kind = kind
    head.kindSource = kindSource
    return head
  }

  @inline(__always)
  func prefetchBytes() { if let start = bytes.baseAddress { prefetch(start, byteCount: 3 * cacheLineBytes) } }
}

/// The articles of a rewrite as encoded records, with their kinds. All but the first batches lie in a temporary file.
///
/// The records are encoded in batches on a second thread, while the caller reads the next ones.
final class StagedArticles {
  private struct Incoming {
    let record: ArticleRecord
    let wiki: StoredWiki
    let formerID: Int?
  }

  private struct Batch {
    let articles: [StagedArticle]
    /// The owner of the articles' bytes: a buffer or a mapping of the temporary file.
    let storage: AnyObject
  }

  private static let batchSize = 8192
  private static let batchCountInMemory = 4

  private var incoming: [Incoming] = []
  private var preparing: Background<Batch>?
  private var file: TemporaryFile?
  private var storage: [AnyObject] = []
  /// The articles that have been encoded, indexed by the numbers that `add` returned.
  private var prepared: [StagedArticle] = []
  private var removals: [Bool] = []

  /// How many were added, which is the number of the next.
  var count: Int { removals.count }

  /// Stages a record, and returns the number by which it can be read or removed.
  @discardableResult
  func add(_ record: ArticleRecord, to wiki: StoredWiki, replacingRow formerID: Int? = nil) throws -> Int {
    guard count + 1 < ArticleColumns.firstRecentID else {
      throw PlacesError(.limitExceeded, "a database holds at most \(ArticleColumns.firstRecentID.grouped) articles")
    }
    if incoming.count == Self.batchSize { try startBatch() }
    incoming.append(Incoming(record: record, wiki: wiki, formerID: formerID))
    removals.append(false)
    return count - 1
  }

  func remove(_ number: Int) { removals[number] = true }

  func isRemoved(_ number: Int) -> Bool { removals[number] }

  func record(_ number: Int) throws -> ArticleRecord {
    // A table may repeat every row, and each must not start a batch of its own.
    let firstIncoming = count - incoming.count
    guard number < firstIncoming else { return incoming[number - firstIncoming].record }
    if number >= prepared.count { try collectBatch() }
    return prepared[number].view.record
  }

  func article(_ number: Int) throws -> StagedArticle {
    if number >= prepared.count { try settle() }
    return prepared[number]
  }

  /// Returns the articles that were not removed. None may be added or asked for after this.
  func finish() throws -> [StagedArticle] {
    try settle()
    defer { prepared = [] }
    return zip(prepared, removals).compactMap { article, isRemoved in isRemoved ? nil : article }
  }

  private func settle() throws {
    if !incoming.isEmpty { try startBatch() }
    try collectBatch()
  }

  private func startBatch() throws {
    try checkCancellation()
    try collectBatch()
    if storage.count >= Self.batchCountInMemory, file == nil { file = try TemporaryFile() }
    preparing = Background { [incoming, file] in try Self.prepare(incoming, spillingTo: file) }
    incoming = []
    incoming.reserveCapacity(Self.batchSize)
  }

  private func collectBatch() throws {
    guard let batch = try preparing?.wait() else { return }
    preparing = nil
    prepared.append(contentsOf: batch.articles)
    storage.append(batch.storage)
  }

  private static func prepare(_ batch: [Incoming], spillingTo file: TemporaryFile?) throws -> Batch {
    let buffer = TextBuffer()
    var rules = KindRules()
    let ranges = batch.map { article in
      let start = buffer.count
      RecordEncoder(output: buffer).append(article.record, kind: rules.kind(of: article.record, in: article.wiki))
      return start..<buffer.count
    }
    let mapping = try file?.appendMapped(buffer.bytes)
    let bytes = mapping?.bytes ?? buffer.bytes
    let articles = zip(batch, ranges).map { article, range in
      StagedArticle(
        UnsafeRawBufferPointer(rebasing: bytes[range]), title: article.record.title, wiki: article.wiki,
        rowID: article.formerID ?? 0)
    }
    return Batch(articles: articles, storage: mapping ?? buffer)
  }
}

/// An article that waits to be packed. Its bytes are valid while its ``StagedArticles`` lives.
struct StagedArticle {
  let view: RecordView
  let titleKey: Int32
  let wikiID: Int32
  /// These start as its bytes have them, which cannot be changed.
  var kind: ArticleKind?
  var kindSource: GivenKind.Source?

  /// The id of the row that it replaces.
  var formerID: Int? { view.head.rowID > 0 ? Int(view.head.rowID) : nil }
}

/// The articles of a rewrite in their compact form, with their scores and kinds. All but the first few thousand lie in
/// a temporary file.
///
/// They are prepared in batches on a second thread, while the caller reads the next ones.
final class StagedArticles {
  private struct Incoming {
    let record: ArticleRecord
    let wiki: StoredWiki
    let formerID: Int?
  }

  private struct Batch {
    let articles: [StagedArticle]
    /// Owns their bytes.
    let storage: AnyObject
  }

  private static let batchSize = 8192
  private static let batchCountInMemory = 4

  private var incoming: [Incoming] = []
  private var preparing: Background<Batch>?
  private var file: TemporaryFile?
  private var storage: [AnyObject] = []
  /// By number.
  private var prepared: [StagedArticle] = []
  private var removals: [Bool] = []

  /// How many were added, which is the number of the next.
  var count: Int { removals.count }

  /// Returns its number.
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

  /// Those that were not removed. None may be added or asked for after this.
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
    let offsets = batch.map { article in
      let record = article.record
      let head = RecordHead(
        rowID: article.formerID ?? 0, coordinate: record.coordinate, score: record.score,
        kind: rules.kind(of: record, in: article.wiki),
        givenBy: record.givenKind?.source)
      let offset = buffer.count
      RecordEncoder.withEncoded(head, record, buffer.append(bytes:))
      return offset
    }
    let mapping = try file?.appendMapped(buffer.bytes)
    guard let start = (mapping?.bytes ?? buffer.bytes).baseAddress else { preconditionFailure("a batch is empty") }
    let articles = zip(batch, offsets).map { article, offset in
      let view = RecordView(start: start + offset)
      return StagedArticle(
        view: view, titleKey: Int32(FoldedText.key(of: article.record.title)), wikiID: Int32(clamping: article.wiki.id),
        kind: view.head.kind, kindSource: view.head.kindSource)
    }
    return Batch(articles: articles, storage: mapping ?? buffer)
  }
}

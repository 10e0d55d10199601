/// An article that waits to be packed. Its bytes are valid while its ``StagedArticles`` lives.
struct StagedArticle {
  let view: RecordView
  let titleKey: Int32
  let wikiID: Int32
  /// These start as its bytes have them, which cannot be changed.
  var kind: ArticleKind?
  var kindSource: GivenKind.Source?
}

/// The articles of a rewrite in their compact form, with their scores and kinds. All but the first few thousand lie in
/// a temporary file.
///
/// They are prepared in batches on a second thread, while the caller reads the next ones.
final class StagedArticles {
  private struct Incoming {
    let record: ArticleRecord
    let wiki: StoredWiki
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
  /// By number. `nil` for one that was removed.
  private var prepared: [StagedArticle?] = []
  private var removedNumbers: [Int] = []
  private var count = 0

  /// Returns its number.
  func add(_ record: ArticleRecord, to wiki: StoredWiki) throws -> Int {
    guard count + 1 < ArticleColumns.firstRecentID else {
      throw PlacesError(.limitExceeded, "a database holds at most \(ArticleColumns.firstRecentID.grouped) articles")
    }
    if incoming.count == Self.batchSize { try startBatch() }
    incoming.append(Incoming(record: record, wiki: wiki))
    count += 1
    return count - 1
  }

  func remove(_ number: Int) { removedNumbers.append(number) }

  func record(_ number: Int) throws -> ArticleRecord? {
    if number >= prepared.count { try settle() }
    return prepared[number]?.view.record
  }

  /// Those that were not removed. None may be added or asked for after this.
  func finish() throws -> [StagedArticle] {
    try settle()
    for number in removedNumbers { prepared[number] = nil }
    defer { prepared = [] }
    return prepared.compactMap { $0 }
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
    prepared.append(contentsOf: batch.articles.lazy.map { $0 })
    storage.append(batch.storage)
  }

  private static func prepare(_ batch: [Incoming], spillingTo file: TemporaryFile?) throws -> Batch {
    let buffer = TextBuffer()
    var rules = KindRules()
    let offsets = batch.map { article in
      let record = article.record
      let head = RecordHead(
        rowID: 0, coordinate: record.coordinate, score: record.score, kind: rules.kind(of: record, in: article.wiki),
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

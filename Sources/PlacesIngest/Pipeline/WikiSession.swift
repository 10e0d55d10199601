import PlacesDB

/// One wiki during one ingest. It asks the wiki nothing until there is work to do.
final class WikiSession {
  static let detailsPerRequest = 50

  let name: String
  let source: any ArticleSource
  unowned let run: IngestRun
  private var stored: StoredWiki?
  private var isConnected = false

  init(name: String, source: any ArticleSource, run: IngestRun) throws {
    self.name = name
    self.source = source
    self.run = run
    stored = try run.database.read { $0.wiki(named: name) }
  }

  /// `nil` for the sample.
  var wikipedia: WikipediaSource? { source as? WikipediaSource }

  /// Whether the address could belong to another site than the stored one.
  var isNewAddress: Bool { stored?.api == nil || stored?.api != wikipedia?.api.endpoint.absoluteString }

  func connect() async throws {
    guard !isConnected else { return }
    if let wikipedia { run.warnOfMissingContact(for: wikipedia.api.endpoint) }
    let site = try await source.site(named: name)
    if stored == nil, name.count <= 3, site.host.hasSuffix(".wikipedia.org"), !site.host.hasPrefix(name + ".") {
      run.noteOnce(
        "The wiki at this address is \(site.host), but it is stored under the name '\(name)'.", remedy: .nameLanguage)
    }
    stored = try run.database.write {
      try $0.register(site, api: wikipedia?.api.endpoint.absoluteString, asSample: wikipedia == nil)
    }
    isConnected = true
  }

  func read<Result>(_ body: (Reader, StoredWiki) throws -> Result) throws -> Result {
    try run.database.read { try body($0, $0.stored(name)) }
  }

  func write(_ body: (Writer, StoredWiki) throws -> Void) throws {
    try run.database.write { try body($0, $0.reader.stored(name)) }
  }

  /// Fetches the details of up to 50 records and commits them, together with whatever `alongside` writes.
  func complete(
    _ records: [ArticleRecord], asking scope: DetailScope, alongside: (Writer, StoredWiki) throws -> Void = { _, _ in }
  ) async throws {
    try await connect()
    var details = try await source.details(of: records, asking: scope)
    // An empty answer can be a passing fault of the search backend.
    for _ in 0..<(scope == .ranking ? 0 : 2) {
      let pending = details.indices.filter { details[$0].recordAwaitingRank != nil }
      guard !pending.isEmpty else { break }
      let again = try await source.details(of: details.compactMap(\.recordAwaitingRank), asking: .ranking)
      for (index, detail) in zip(pending, again) { details[index] = detail }
    }
    var tally = run.summary
    try write { writer, wiki in
      for (asked, detail) in zip(records, details) {
        var isUnranked = false
        switch detail {
        case .gone:
          tally.removedCount += try writer.removeArticle(pageID: asked.pageID, in: wiki)
        case .found(var record, let isRankPending):
          if scope != .ranking {
            record.fetchedAt = run.now
            isUnranked = isRankPending
            tally.articleCount += 1
          }
          if record.links == nil {
            run.noteOnce("Some articles of '\(name)' have no link count, so they are ranked by their length instead.")
          }
          if let stored = try record.pageID.flatMap({ try writer.reader.article(pageID: $0, in: wiki) }),
            stored.record.hasBorrowedPageID(of: record)
          {
            try writer.releasePageID(of: stored)
            run.borrowerTitles.append(stored.title)
          }
          try writer.store(record, in: wiki)
        }
        if let pageID = asked.pageID { try writer.setUnranked(isUnranked, pageID: pageID, in: wiki) }
      }
      try alongside(writer, wiki)
    }
    run.summary = tally
  }

  /// The one more try for link counts that an earlier ingest could not get.
  func retryUnranked() async throws {
    for batch in try read({ try $0.unrankedArticles(in: $1) }).batches(of: Self.detailsPerRequest) {
      try await complete(batch.map(\.record), asking: .ranking)
    }
  }
}

import PlacesDB

/// One wiki during one ingest. It asks the wiki nothing until there is work to do.
final class WikiSession {
  let name: String
  let source: WikipediaSource
  unowned let run: IngestRun
  private(set) lazy var details = DetailFetcher(session: self)
  private(set) lazy var ranks = RankFetcher(session: self)
  private(set) lazy var introductions = IntroductionFetcher(session: self)
  /// Whether stored articles have been looked up in the search index, and found there.
  var hasSampledIndex = false
  private var stored: StoredWiki?
  private var isConnected = false

  init(name: String, source: WikipediaSource, run: IngestRun) throws {
    self.name = name
    self.source = source
    self.run = run
    stored = try run.database.read { $0.wiki(named: name) }
  }

  /// Whether the address could belong to another site than the stored one.
  var isNewAddress: Bool { stored?.api != source.api.endpoint.absoluteString }

  var ranksLabel: String { "the link counts of '\(name)'" }

  func label(_ subject: String) -> String { subject + (name == "en" ? "" : " (\(name))") }

  func connect() async throws {
    guard !isConnected else { return }
    run.warnOfContact(for: source.api.endpoint)
    let site = try await source.site(named: name)
    if stored == nil, name.count <= 3, site.host.hasSuffix(".wikipedia.org"),
      !site.isServed(by: name + ".wikipedia.org")
    {
      run.noteOnce(
        "The wiki at this address is \(site.host), but it is stored under the name '\(name)'.", remedy: .nameLanguage)
    }
    stored = try run.database.write { try $0.register(site, api: source.api.endpoint.absoluteString) }
    isConnected = true
  }

  /// Any number of pages, in the order given.
  func pages(withIDs ids: [Int], asking modules: PageModules) async throws -> [WikiPage] {
    var pages: [WikiPage] = []
    for batch in ids.batches(of: WikipediaSource.idsPerRequest) {
      try await connect()
      pages += try await source.pages(withIDs: batch, asking: modules)
    }
    return pages
  }

  func read<Result>(_ body: (Snapshot, StoredWiki) throws -> Result) throws -> Result {
    try run.database.read { try body($0, $0.stored(name)) }
  }

  func write<Result>(_ body: (Writer, StoredWiki) throws -> Result) throws -> Result {
    try run.database.write { try body($0, $0.snapshot.stored(name)) }
  }

  /// Changes articles in one transaction, and adds the changes to the run's tally once they are committed.
  func commit(_ body: (PageWriter) throws -> Void) throws {
    let done = try write { writer, wiki in
      let pages = PageWriter(writer, wiki: wiki, now: run.now, areFromTable: source.api.hasAnsweredFromTable)
      try body(pages)
      return pages
    }
    run.summary.articleCount += done.storedCount
    run.summary.removedCount += done.removedCount
    run.borrowerTitles += done.borrowerTitles
    run.hasChangedArticles = true
    if done.hasStoredWithoutLinks {
      run.noteOnce("Some articles of '\(name)' have no link count, so they are ranked by their length instead.")
    }
  }
}

import PlacesDB

/// Stores one wiki's introductions: from the search index's opening texts where those are as good, and otherwise from
/// TextExtracts, which gives only 20 to a request.
final class IntroductionFetcher {
  private static let batchSize = WikipediaSource.introductionsPerRequest
  /// Searching an area for its opening texts pays if this many introductions are wanted.
  private static let leastSearchedCount = 100

  private unowned let session: WikiSession
  /// By page id.
  private var openingTexts: [Int: OpeningText] = [:]
  /// The pages whose search document has come, with or without a usable opening text.
  private var seen: Set<Int> = []
  /// Whether the wiki's opening texts agree with its introductions. `nil` until some have been compared.
  private var trustsOpeningTexts: Bool?

  init(session: WikiSession) { self.session = session }

  /// `fetchesArticles` says that the pages are about to be fetched, which brings their opening texts.
  static func leastRequestCount(for ids: [Int], in area: Area?, fetchesArticles: Bool) -> Int {
    let count = ids.batches(of: batchSize).count
    return fetchesArticles || circleToSearch(for: ids.count, in: area) != nil ? min(count, 1) : count
  }

  func keepOpeningTexts(of pages: [WikiPage]) {
    guard session.source.asksForOpeningTexts else { return }
    for page in pages {
      guard let document = page.document else { continue }
      seen.insert(page.id)
      openingTexts[page.id] = document.openingText
    }
  }

  /// `ids` are pages, the best first, and `area` is where they lie if they are most of its best. `report` is given the share done.
  func fetch(_ ids: [Int], in area: Area?, reporting report: (Double) -> Void) async throws {
    if trustsOpeningTexts != false { try await searchForOpeningTexts(of: ids, in: area) }
    var done: Set<Int> = []
    let candidates = ids.filter { openingTexts[$0] != nil }
    if trustsOpeningTexts == nil, candidates.count > Self.batchSize {
      let sample = Array(candidates.prefix(Self.batchSize))
      guard let extracts = try await fetchExtracts(of: sample) else { return }
      judgeOpeningTexts(of: sample, by: extracts)
      done.formUnion(sample)
    }
    if trustsOpeningTexts == true {
      let taken = candidates.filter { !done.contains($0) }
      try store(taken.reduce(into: [:]) { $0[$1] = openingTexts[$1]?.text })
      done.formUnion(taken)
    }

    let batches = ids.filter { !done.contains($0) }.batches(of: Self.batchSize)
    session.run.warnOfPace(requestCount: batches.count, in: session)
    for (index, batch) in batches.enumerated() {
      report(Double(index) / Double(batches.count))
      guard try await fetchExtracts(of: batch) != nil else { return }
    }
  }

  /// What else lands in an opening text depends on the wiki's templates, so each wiki has to pass a trial.
  private func judgeOpeningTexts(of sample: [Int], by extracts: [Int: String]) {
    let agreeingCount = sample.count { openingTexts[$0]?.hasSameWords(as: extracts[$0] ?? "") == true }
    trustsOpeningTexts = agreeingCount >= sample.count - 1
    session.source.asksForOpeningTexts = trustsOpeningTexts == true
  }

  private static func circleToSearch(for wantedCount: Int, in area: Area?) -> Circle? {
    guard let area, wantedCount >= leastSearchedCount else { return nil }
    let plan = SweepPlan(over: area, patches: [])
    return plan.isMostlyInArea ? plan.circle : nil
  }

  /// For articles that an earlier ingest stored. The search gives the best first, so it can stop when few are left.
  private func searchForOpeningTexts(of ids: [Int], in area: Area?) async throws {
    var wanted = Set(ids).subtracting(seen)
    guard let circle = Self.circleToSearch(for: wanted.count, in: area) else { return }
    try await session.connect()
    var next: Int? = 0
    while let offset = next, wanted.count > Self.batchSize, let window = try await window(of: circle, at: offset) {
      keepOpeningTexts(of: window.pages)
      let countBefore = wanted.count
      wanted = wanted.filter { !seen.contains($0) }
      next = countBefore - wanted.count > Self.batchSize ? window.nextOffset : nil
    }
  }

  /// `nil` if the search fails, since TextExtracts works without it.
  private func window(of circle: Circle, at offset: Int) async throws -> SearchWindow? {
    do {
      return try await session.source.window(of: circle, at: offset, withDetails: true)
    } catch is PlacesError {
      return nil
    }
  }

  /// Stores the introductions and returns them by page id, or `nil` if the wiki gives none.
  private func fetchExtracts(of ids: [Int]) async throws -> [Int: String]? {
    try await session.connect()
    guard let extracts = try await session.source.introductions(of: ids) else {
      session.run.noteOnce("The wiki '\(session.name)' has no TextExtracts extension, so it gives no introductions.")
      return nil
    }
    // A page that came without the field has said nothing, and is asked about again next time.
    try store(extracts.filter { ids.contains($0.key) })
    return extracts
  }

  private func store(_ texts: [Int: String]) throws {
    try session.write { writer, wiki in
      for (pageID, text) in texts {
        try writer.store(introduction: text, pageID: pageID, in: wiki, at: session.run.now)
      }
    }
    session.run.summary.introductionCount += texts.values.count { !$0.isEmpty }
  }
}

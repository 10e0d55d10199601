import PlacesDB

/// One call of `Ingester.ingest`: plans the jobs, runs each, and keeps the tally.
final class IngestRun {
  /// An area to fetch, unless it is covered already, and the text and pictures to add to it.
  private struct Work {
    let jobs: [Job]
    let session: WikiSession
    let articles: AreaIngest?
    let extras: [ExtrasIngest]

    var weight: Double { (articles?.weight ?? 0) + Double(extras.count) * IngestRun.extrasWeight + 0.01 }
  }

  private static let extrasWeight = 4.0

  let database: PlacesDatabase
  let start: Timestamp
  var summary = IngestSummary()
  /// Of the imported places that had the page id of another article.
  var borrowerTitles: [String] = []
  var hasChangedArticles = false

  private let ingester: Ingester
  private let request: IngestRequest
  private let clock: any IngestClock
  private let client: WebClient
  private let progress: (IngestProgress) -> Void
  private let notice: (Notice) -> Void
  private var given: Set<String> = []
  private var hasWarnedOfPace = false
  /// The span of the whole that the current step takes up, and the most that has been reported.
  private var stepStart = 0.0
  private var stepShare = 0.0
  private var reached = 0.0

  init(
    _ ingester: Ingester, request: IngestRequest, progress: @escaping (IngestProgress) -> Void,
    notice: @escaping (Notice) -> Void
  ) {
    self.ingester = ingester
    self.request = request
    self.progress = progress
    self.notice = notice
    database = ingester.database
    clock = ingester.configuration.pacer.clock
    start = Timestamp(clock.now)
    client = WebClient(ingester.configuration, notice: notice)
  }

  /// Saved articles are no area: nothing is listed for them, and no job is stored.
  private var isOfAreas: Bool { request.savedFilter == nil }

  var now: Timestamp { Timestamp(clock.now) }

  func run() async throws -> IngestSummary {
    let jobs = try database.write(request.jobs)
    summary.areaCount = isOfAreas ? jobs.count : 0
    let sessions = try jobs.map(\.wikiName).distinct { $0 }.map { name in
      try WikiSession(name: name, source: ingester.source(for: name, client: client), run: self)
    }
    var works: [Work] = []
    for session in sessions {
      try await attempt("the wiki '\(session.name)'", in: session) {
        // Only a wiki that has answered gets its jobs stored, or a mistyped language would fail every later ingest.
        if session.isNewAddress { try await session.connect() }
        works += try plan(remember(jobs.filter { $0.wikiName == session.name }), in: session)
      }
    }
    summary.hasReachedWiki = !works.isEmpty || jobs.isEmpty
    try warnOfPace(of: works)

    for session in sessions where works.contains(where: { $0.session === session }) {
      try await attempt(session.ranksLabel, in: session, session.ranks.retryUnranked)
    }
    var finished: [Job] = []
    let totalWeight = works.map(\.weight).reduce(0, +)
    for work in works where try await perform(work, totalWeight: totalWeight) { finished += work.jobs }
    try conclude(works.flatMap(\.jobs), finished: finished, in: sessions)
    return summary
  }

  private func plan(_ jobs: [Job], in session: WikiSession) throws -> [Work] {
    func work(_ jobs: [Job], articles: AreaIngest?) -> Work {
      let extras = jobs.compactMap {
        ExtrasIngest($0, only: request.savedFilter, freshness: freshness(of: $0), in: session)
      }
      return Work(jobs: jobs, session: session, articles: articles, extras: extras)
    }
    guard isOfAreas else { return [work(jobs, articles: nil)] }
    session.source.asksForOpeningTexts = jobs.contains { $0.introductions > 0 }
    let covered = try session.read { snapshot, wiki in
      try jobs.filter {
        try snapshot.coverage.enclosingPatch(of: $0.area, in: wiki, where: freshness(of: $0).includes) != nil
      }
    }
    let coveredAreas = Set(covered.map(\.area))
    let groups = try JobGroup.all(jobs.filter { !coveredAreas.contains($0.area) }) { freshness(of: $0).since }
    return covered.map { work([$0], articles: nil) }
      + groups.map { work($0.jobs, articles: AreaIngest($0, freshness: freshness(of: $0.jobs[0]), in: session)) }
  }

  /// Says whether all of it succeeded.
  private func perform(_ work: Work, totalWeight: Double) async throws -> Bool {
    func step(_ label: String, weight: Double, _ body: () async throws -> Void) async throws -> Bool {
      stepStart += stepShare
      stepShare = weight / totalWeight
      guard try await attempt(label, in: work.session, body) else { return false }
      report(label, fraction: 1)
      return true
    }
    let label = work.articles?.label ?? work.session.label(work.jobs[0].label)
    var hasSucceeded = try await step(label, weight: (work.articles?.weight ?? 0) + 0.01) {
      try await work.articles?.run()
      if work.articles == nil, isOfAreas { summary.completeAreaCount += 1 }
    }
    for extras in work.extras where hasSucceeded {
      hasSucceeded = try await step(extras.label, weight: Self.extrasWeight, extras.run)
    }
    return hasSucceeded
  }

  private func conclude(_ jobs: [Job], finished: [Job], in sessions: [WikiSession]) throws {
    try database.write { writer in
      if hasChangedArticles { try writer.removeUnusedPictures() }
      // Only an interrupted refresh is resumed. After one that fell short, the next must still see what has changed.
      if request.refreshes, isOfAreas { try jobs.forEach(writer.endRefresh) }
      guard !summary.shortfalls.contains(where: { $0.cause.code == .unavailable }) else { return }
      for session in sessions where !finished.contains(where: { $0.wikiName == session.name }) {
        try writer.forgetIfUnused(wikiNamed: session.name)
      }
    }
    if let first = borrowerTitles.first { notice(.borrowedPageIDs(count: borrowerTitles.count, first: first)) }
    try database.repack(ifRecentExceeds: 0, share: 0.02)
    summary.requestCount = client.requestCount
  }

  /// `fraction` is of the current step.
  func report(_ subject: String, stage: IngestProgress.Stage = .articles, fraction: Double) {
    reached = max(reached, min(1, stepStart + stepShare * fraction))
    progress(IngestProgress(stage, subject: subject, fraction: reached, articleCount: summary.articleCount))
  }

  func noteOnce(_ message: String, remedy: Remedy? = nil) {
    if given.insert(message).inserted { notice(Notice(message, remedy: remedy)) }
  }

  func fallShort(_ subject: String, _ cause: PlacesError) {
    summary.shortfalls.append(IngestSummary.Shortfall(subject: subject, cause: cause))
  }

  /// Says whether the work succeeded. A wiki's fault is a shortfall; anything else ends the run.
  @discardableResult
  private func attempt(_ subject: String, in session: WikiSession, _ work: () async throws -> Void) async throws -> Bool
  {
    do {
      try await work()
      return true
    } catch let error as PlacesError where [.unavailable, .refused, .limitExceeded].contains(error.code) {
      session.source.batchSize.undoUnconfirmedShrinking()
      fallShort(subject, error)
      return false
    }
  }

  private func remember(_ jobs: [Job]) throws -> [Job] {
    try database.write { writer in
      try jobs.map { job in
        var job = job
        job.introductions = request.introductions > 0 ? request.introductions : job.introductions
        job.pictures = request.pictures > 0 ? request.pictures : job.pictures
        job.refreshSince = request.refreshes ? start : nil
        return try isOfAreas ? writer.remember(job) : job
      }
    }
  }

  private func freshness(of job: Job) -> Freshness {
    if request.refreshes, let since = job.refreshSince { return Freshness(since: since, clock: clock) }
    return Freshness(since: request.maximumAge.map { Timestamp(start.date - $0 / .seconds(1)) }, clock: clock)
  }

  private func warnOfPace(of works: [Work]) throws {
    var seconds = 0.0
    for work in works where work.session.source.api.pace.interval > 0 {
      let extrasCounts = try work.extras.map { try $0.leastRequestCount(fetchesArticles: work.articles != nil) }
      let count = try extrasCounts.reduce(work.articles?.leastRequestCount() ?? 0, +)
      seconds += Double(count) * work.session.source.api.pace.interval
    }
    warnOfPace(seconds: seconds)
  }

  func warnOfPace(requestCount: Int, in session: WikiSession) {
    warnOfPace(seconds: Double(requestCount) * session.source.api.currentPace.interval)
  }

  private func warnOfPace(seconds: Double) {
    guard seconds > 3600, !hasWarnedOfPace else { return }
    hasWarnedOfPace = true
    noteOnce(
      "At the allowed pace this will take some \((seconds / 3600).plainText(decimals: 1)) hours or more. "
        + "For large areas Wikimedia asks that you import its dumps.", remedy: .useDumps)
  }

  func warnOfContact(for endpoint: URL) {
    let configuration = ingester.configuration
    guard endpoint.isWikimedia else { return }
    if !configuration.hasContact, configuration.contact?.isEmpty == false {
      noteOnce(
        "Wikimedia does not recognise that contact, and so allows \(Int(Pace.anonymousRate)) requests a minute. It takes "
          + "an email address with a letter between the @ and the next dot, an https:// address, or [[User:Name]].",
        remedy: .giveContact)
    } else if !configuration.hasContact {
      noteOnce(
        "Without a contact Wikimedia allows \(Int(Pace.anonymousRate)) requests a minute. With your email address or "
          + "web page it allows \(Int(Pace.identifiedRate)).", remedy: .giveContact)
    } else if configuration.hasExampleContact {
      noteOnce(
        "That contact is an example, and everyone who gives it shares one allowance of requests. Wikimedia wants your own.",
        remedy: .giveContact)
    }
  }
}

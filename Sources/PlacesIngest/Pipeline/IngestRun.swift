import PlacesDB

/// One call of `Ingester.ingest`: plans the jobs, runs each, and keeps the tally.
final class IngestRun {
  let database: PlacesDatabase
  let clock: any IngestClock
  var summary = IngestSummary()
  /// Of the imported places that had the page id of another article.
  var borrowerTitles: [String] = []

  private let ingester: Ingester
  private let request: IngestRequest
  private let isSample: Bool
  private let client: WebClient
  private let progress: (IngestProgress) -> Void
  private let notice: (Notice) -> Void
  private var given: Set<String> = []
  /// The span of the whole that the current job takes up, and the most that has been reported.
  private var jobStart = 0.0
  private var jobShare = 0.0
  private var reached = 0.0

  init(
    _ ingester: Ingester, request: IngestRequest, isSample: Bool = false,
    progress: @escaping (IngestProgress) -> Void = { _ in },
    notice: @escaping (Notice) -> Void = { _ in }
  ) {
    self.ingester = ingester
    self.request = request
    self.isSample = isSample
    self.progress = progress
    self.notice = notice
    database = ingester.database
    clock = ingester.configuration.clock
    client = WebClient(ingester.configuration, pacer: ingester.pacer, notice: notice)
  }

  var now: Timestamp { Timestamp(clock.now) }

  func run() async throws -> IngestSummary {
    let start = now
    let jobs = try database.write(request.jobs)
    summary.areaCount = jobs.count
    let sessions = try jobs.map(\.wikiName).distinct { $0 }.map { name in
      try WikiSession(
        name: name, source: isSample ? SampleSource() : ingester.source(for: name, client: client), run: self)
    }
    var tasks: [AreaIngest] = []
    for session in sessions {
      try await attempt("the wiki '\(session.name)'") {
        // Only a wiki that has answered gets its jobs stored, or a mistyped language would fail every later ingest.
        if session.isNewAddress { try await session.connect() }
        for job in try remember(jobs.filter { $0.wikiName == session.name }, at: start) {
          tasks.append(try AreaIngest(job, since: freshness(of: job, at: start), in: session))
        }
      }
    }
    summary.hasReachedWiki = !tasks.isEmpty
    warnOfPace(tasks)

    for session in sessions where tasks.contains(where: { $0.session === session }) {
      try await attempt("the link counts of '\(session.name)'", session.retryUnranked)
    }
    var finished: [Job] = []
    let totalWeight = tasks.map(\.weight).reduce(0, +)
    for task in tasks {
      jobStart += jobShare
      jobShare = task.weight / totalWeight
      if try await attempt(task.label, task.run) { finished.append(task.job) }
    }
    // After an outage the refresh stays open, so that the same request does not fetch the finished areas again.
    if !summary.shortfalls.contains(where: { $0.cause.code == .unavailable }) {
      try database.write { writer in
        if request.refreshes { try finished.forEach(writer.endRefresh) }
        for session in sessions where !finished.contains(where: { $0.wikiName == session.name }) {
          try writer.forgetIfUnused(wikiNamed: session.name)
        }
      }
    }
    if let first = borrowerTitles.first { notice(.borrowedPageIDs(count: borrowerTitles.count, first: first)) }
    try database.repack(ifRecentExceeds: 0, share: 0.02)
    summary.requestCount = client.requestCount
    return summary
  }

  /// `fraction` is of the current job.
  func report(_ activity: String, fraction: Double) {
    reached = max(reached, min(1, jobStart + jobShare * fraction))
    progress(IngestProgress(activity: activity, fraction: reached, articleCount: summary.articleCount))
  }

  func noteOnce(_ message: String, remedy: Remedy? = nil) {
    if given.insert(message).inserted { notice(Notice(message, remedy: remedy)) }
  }

  func fallShort(_ subject: String, _ cause: PlacesError) {
    summary.shortfalls.append(IngestSummary.Shortfall(subject: subject, cause: cause))
  }

  /// Says whether the work succeeded. A wiki's fault is a shortfall; anything else ends the run.
  @discardableResult
  private func attempt(_ subject: String, _ work: () async throws -> Void) async throws -> Bool {
    do {
      try await work()
      return true
    } catch let error as PlacesError where [.unavailable, .refused, .limitExceeded].contains(error.code) {
      fallShort(subject, error)
      return false
    }
  }

  private func remember(_ jobs: [Job], at start: Timestamp) throws -> [Job] {
    guard !isSample else { return jobs }
    return try database.write { writer in
      try jobs.map { job in
        var job = job
        job.introductions = request.introductions > 0 ? request.introductions : job.introductions
        job.pictures = request.pictures > 0 ? request.pictures : job.pictures
        job.refreshSince = request.refreshes ? start : nil
        return try writer.remember(job)
      }
    }
  }

  /// Whatever was fetched before this is fetched again.
  private func freshness(of job: Job, at start: Timestamp) -> Timestamp {
    if request.refreshes, let since = job.refreshSince { return since }
    return request.maximumAge.map { Timestamp(start.date - $0 / .seconds(1)) } ?? .distantPast
  }

  private func warnOfPace(_ tasks: [AreaIngest]) {
    let seconds = tasks.map { Double($0.leastRequestCount) * ($0.session.wikipedia?.api.pace.interval ?? 0) }.reduce(
      0, +)
    guard seconds > 3600 else { return }
    noteOnce(
      "At the allowed pace this will take at least \((seconds / 3600).plainText(decimals: 1)) hours. "
        + "For large areas Wikimedia asks that you import its dumps.", remedy: .useDumps)
  }

  func warnOfMissingContact(for endpoint: URL) {
    guard endpoint.isWikimedia, !ingester.configuration.hasContact else { return }
    noteOnce(
      "Without a contact Wikimedia allows \(Int(Pace.anonymousRate)) requests a minute. With your email address or "
        + "web page it allows \(Int(Pace.identifiedRate)): \(Int(Pace.identifiedRate / Pace.anonymousRate)) times as fast.",
      remedy: .giveContact)
  }
}

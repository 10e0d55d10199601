import PlacesDB

/// Fetches one area from one wiki.
///
/// Listed articles queue up for their details, fifty to a request. What a listing proves waits behind them, and is
/// committed with the last of them, so that coverage never runs ahead of the articles.
final class AreaIngest {
  private struct Proof {
    let patch: Patch
    /// It may be recorded when this many queued articles are stored.
    let queuedCount: Int
  }

  private struct QueuedArticle {
    let record: ArticleRecord
    /// Whether a listing should have had it and did not.
    let isUnlisted: Bool
  }

  /// In empty country the queue fills slowly, and a kill should not cost more listings than this.
  private static let greatestProofBacklog = 8

  let job: Job
  let session: WikiSession
  private let since: Timestamp
  private var tiles: [Tile] = []
  private var queue: [QueuedArticle] = []
  private var queuedPages: Set<Int> = []
  private var queuedCount = 0
  private var storedCount = 0
  private var proofs: [Proof] = []
  /// A request for each tile that is still open, and for the details and extras of the articles that are known.
  private(set) var leastRequestCount = 0

  init(_ job: Job, since: Timestamp, in session: WikiSession) throws {
    self.job = job
    self.since = since
    self.session = session
    let known = try patches(near: job.area.shape.bounds)
    leastRequestCount = try extras?.leastRequestCount() ?? 0
    guard !known.contains(where: { $0.state == .complete && $0.encloses(job.area) }) else { return }
    tiles = Tile.covering(job.area)
    let open =
      try known.isEmpty
      ? tiles.count : tiles.count { try GapFinder(patches(near: $0.box), over: job.area).gap(in: $0.box) != nil }
    let stale = try session.read { try $0.best(100_000, in: job.area, of: $1) }.count { !isFresh($0) }
    leastRequestCount += open + stale / WikiSession.detailsPerRequest
  }

  var label: String { job.label + (session.name == "en" ? "" : " (\(session.name))") }
  /// Its share of the run's work, for the progress bar.
  var weight: Double { Double(tiles.count) + (extras == nil ? 0.01 : 4) }

  private var extras: ExtrasIngest? {
    guard job.introductions > 0 || job.pictures > 0, let wikipedia = session.wikipedia else { return nil }
    return ExtrasIngest(job: job, label: label, since: since, session: session, wikipedia: wikipedia)
  }

  func run() async throws {
    let articleShare = Double(tiles.count) / weight
    var oldest = session.run.now
    var holes = [Patch]()
    for (index, tile) in tiles.enumerated() {
      var planner = ProbePlanner(tile, of: job.area, patches: try patches(near: tile.box) + proofs.map(\.patch))
      while let probe = try planner.nextProbe() {
        let done = Double(index) + tile.share(of: job.area, under: planner.patches)
        let report = { [self] in session.run.report(label, fraction: articleShare * done / Double(tiles.count)) }
        report()
        try await session.connect()
        let date = session.run.now
        let listing = try await session.source.listing(around: probe)
        try enqueue(listing, proving: planner.add(listing, from: probe, at: date))
        try await flush(all: proofs.count >= Self.greatestProofBacklog, reporting: report)
      }
      oldest =
        planner.patches.filter { $0.fetchedAt < oldest && $0.overlaps(job.area) }.map(\.fetchedAt).min() ?? oldest
      holes += try planner.holes()
    }
    try await flush(all: true) {}
    try conclude(holes: holes, oldest: oldest)
    try await extras?.run { activity, done in
      session.run.report(activity, fraction: articleShare + (1 - articleShare) * done)
    }
    session.run.report(label, fraction: 1)
  }

  private func conclude(holes: [Patch], oldest: Timestamp) throws {
    let spots = holes.map { $0.shapes[$0.shapes.count - min(2, $0.shapes.count)] }.distinct { $0 }
    for spot in spots {
      let cause =
        spot.enclosingCircle.radius > 100
        ? "the wiki cannot search this close to the pole"
        : "more articles share the spot \(spot.enclosingCircle.center) than the wiki can list"
      session.run.fallShort(label, PlacesError(.limitExceeded, cause + ", so coverage there is partial"))
    }
    guard spots.isEmpty else { return }
    session.run.summary.completeAreaCount += 1
    if !tiles.isEmpty, session.wikipedia != nil {
      try session.write { try $0.recordWhole(job.area, fetchedAt: oldest, in: $1) }
    }
  }

  /// What need not be asked for again.
  private func patches(near box: BoundingBox) throws -> [Patch] {
    try session.read { try $0.patches(near: box, in: $1) }.filter { $0.fetchedAt >= since && $0.state != .thinned }
  }

  private func isFresh(_ article: Article) -> Bool { article.record.fetchedAt.map { $0 >= since } ?? false }

  private func enqueue(_ listing: Listing, proving patch: Patch) throws {
    session.run.summary.skippedCount += listing.skippedCount
    try session.read { reader, wiki in
      for listed in listing.records {
        let stored = try listed.pageID.flatMap { try reader.article(pageID: $0, in: wiki) }
        let old = stored?.record.hasBorrowedPageID(of: listed) == true ? nil : stored
        guard job.area.contains(listed.coordinate) || old.map({ job.area.contains($0.coordinate) }) == true else {
          continue
        }
        if let old, isFresh(old), old.coordinate == listed.coordinate, old.title == listed.title { continue }
        var record = old?.record ?? listed
        record.title = listed.title
        record.coordinate = listed.coordinate
        record.type = listed.type
        record.dim = listed.dim
        add(record, isUnlisted: false)
      }
      guard since > .distantPast, patch.state == .complete else { return }
      // An imported row without a page id stays: the wiki cannot be asked about it.
      let pages = Set(listing.records.map(\.pageID) + [nil])
      for old in try reader.best(.max, in: patch.shapes[0], of: wiki)
      where !isFresh(old) && !pages.contains(old.pageID) && job.area.contains(old.coordinate) {
        add(old.record, isUnlisted: true)
      }
    }
    proofs.append(Proof(patch: patch, queuedCount: queuedCount))
  }

  private func add(_ record: ArticleRecord, isUnlisted: Bool) {
    guard queuedPages.insert(record.pageID ?? record.title.hashValue).inserted else { return }
    queue.append(QueuedArticle(record: record, isUnlisted: isUnlisted))
    queuedCount += 1
  }

  private func flush(all: Bool, reporting report: () -> Void) async throws {
    while queue.count >= (all ? 1 : WikiSession.detailsPerRequest) {
      let batch = queue.prefix(WikiSession.detailsPerRequest)
      storedCount += batch.count
      try await session.complete(
        batch.map(\.record), asking: batch.contains(where: \.isUnlisted) ? .allAndPosition : .all,
        alongside: recordProofs)
      queue.removeFirst(batch.count)
      report()
    }
    if proofs.contains(where: { $0.queuedCount <= storedCount }) { try session.write(recordProofs) }
    try session.run.database.repack(ifRecentExceeds: 10_000, share: 0.25)
  }

  private func recordProofs(_ writer: Writer, _ wiki: StoredWiki) throws {
    while let proof = proofs.first, proof.queuedCount <= storedCount {
      proofs.removeFirst()
      if !wiki.isSample { try writer.record(proof.patch, in: wiki) }
    }
  }
}

import PlacesDB

/// Takes in the listings of one area, and fetches the details of the articles that are wanted.
///
/// What a listing proves waits behind its articles and is committed with the last of them, so that coverage never runs
/// ahead of the articles.
final class FetchQueue {
  private struct Proof {
    let patch: Patch
    /// The proof may be recorded when this many queued articles are stored.
    let queuedCount: Int
  }

  /// In empty country the queue fills slowly, and a kill should not cost more listings than this.
  private static let maximumProofBacklog = 8

  let area: Area
  let freshness: Freshness
  let session: WikiSession
  private let audit: IndexAudit
  private var queue: [ArticleRecord] = []
  private var queuedPages: Set<Int?> = []
  private var storedCount = 0
  private var proofs: [Proof] = []
  /// What was listed from a table. That proves nothing, so only this ingest goes by it.
  private var unrecorded: [Patch] = []

  init(for area: Area, freshness: Freshness, in session: WikiSession) {
    self.area = area
    self.freshness = freshness
    self.session = session
    audit = IndexAudit(of: area, in: session)
  }

  /// What need not be listed again, whether or not it is committed yet.
  func patches(near box: BoundingBox) throws -> [Patch] {
    try session.read { try $0.coverage.patches(near: box, in: $1) }.filter(freshness.includes) + unrecorded
      + proofs.map(\.patch)
  }

  /// Those that belong to the area, or did, and that are not stored as they are listed.
  func wanted(among listed: [ArticleRecord]) throws -> [ArticleRecord] {
    try session.read { snapshot, wiki in
      try listed.filter { record in
        guard let pageID = record.pageID, !queuedPages.contains(pageID), !session.details.isSettled(pageID) else {
          return false
        }
        guard let old = try snapshot.articles.withPageID(pageID, in: wiki), !old.record.hasBorrowedPageID(of: record)
        else {
          return area.contains(record.coordinate)
        }
        let isCurrent = freshness.includes(old) && old.coordinate == record.coordinate && old.title == record.title
        return !isCurrent && (area.contains(record.coordinate) || area.contains(old.coordinate))
      }
    }
  }

  /// Queues the listing's articles. `circle` is what was listed.
  func add(_ listing: Listing, of circle: Circle, reporting report: () -> Void) async throws {
    session.run.summary.skippedCount += listing.skippedCount
    var listed = circle
    if case .complete(let radius) = listing.proof { listed = Circle(center: circle.center, radius: radius) }
    try await fetchDiscs(of: listing, in: listed, reporting: report)
    try await session.details.fetchInBatches(listing.otherIDs, in: area)
    let rest = try wanted(among: listing.records)
    queue += rest
    queuedPages.formUnion(rest.map(\.pageID))
  }

  /// Queues the patch that a listing stands for, after that listing was added. Throws if it is shown to be wrong.
  func add(_ patch: Patch, from listing: Listing, reporting report: () -> Void = {}) async throws {
    if patch.state == .complete, let circle = patch.shapes[0].circle {
      try await voidListings(ifMissing: audit.check(listing, of: circle, isRefreshing: freshness.isRefreshing))
    } else {
      try await fetchStaleArticles(in: patch, besides: listing)
    }
    // The index will catch up with a miscount, so the spot stays open for the next ingest.
    if listing.proof != .miscounted { proofs.append(Proof(patch: patch, queuedCount: storedCount + queue.count)) }
    try await flush(all: proofs.count >= Self.maximumProofBacklog, reporting: report)
  }

  /// Commits what is left, after the area's last listing. Throws if its listings together are shown to be wrong.
  func finish() async throws {
    try await voidListings(ifMissing: audit.conclude())
    try await flush()
  }

  func flush(all: Bool = true, reporting report: () -> Void = {}) async throws {
    while queue.count >= (all ? 1 : WikipediaSource.idsPerRequest) {
      let batch = Array(queue.prefix(WikipediaSource.idsPerRequest))
      storedCount += batch.count
      try await session.details.fetch(batch.compactMap(\.pageID), listed: batch, in: area, alongside: recordProofs)
      queue.removeFirst(batch.count)
      report()
    }
    if proofs.contains(where: { $0.queuedCount <= storedCount }) { try session.write(recordProofs) }
    try session.run.database.repack(ifRecentExceeds: 10_000, share: 0.25)
  }

  /// Where many wanted articles lie together with no others among them, one search fetches them all.
  private func fetchDiscs(of listing: Listing, in listed: Circle, reporting report: () -> Void) async throws {
    let source = session.source
    guard source.backend != .database, listing.proof != .polar else { return }
    let unasked = try wanted(among: listing.records).compactMap(\.pageID).filter {
      !session.details.hasAsked(about: $0)
    }
    var packing = DiscPacking(listing.records, in: listed, wanting: Set(unasked))
    while let size = source.batchSize.pageCount, let disc = packing.takeDisc(holdingAtMost: min(size, source.rowLimit))
    {
      guard let window = try await source.window(of: disc, at: 0, withDetails: true), window.hasDetails else { return }
      try await session.details.store(window.pages, listed: listing.records, in: area)
      report()
    }
  }

  /// Where the wiki cannot list everything, only their ids can bring the other stored articles up to date.
  private func fetchStaleArticles(in patch: Patch, besides listing: Listing) async throws {
    let stale = try session.read { try $0.best(.max, in: patch.shapes[0], of: $1) }
      .filter { $0.fetchedAt != nil && !freshness.includes($0) && patch.contains($0.coordinate) }
    try await session.details.fetchInBatches(Set(stale.compactMap(\.pageID)).subtracting(listing.pageIDs), in: area)
  }

  /// If the wiki's search lacks a part of its pages, nothing that it listed of the area can be trusted.
  private func voidListings(ifMissing missing: [WikiPage]) async throws {
    guard let first = missing.first else { return }
    proofs = []
    try session.write { try $0.removePieces(of: area, fetchedSince: session.run.start, in: $1) }
    try await flush()
    throw PlacesError(
      .unavailable,
      "the wiki's search leaves out \(missing.count.counting("article")) that the wiki has, first "
        + "'\(first.title)', so its listing proves nothing")
  }

  private func recordProofs(_ writer: Writer, _ wiki: StoredWiki) throws {
    while let proof = proofs.first, proof.queuedCount <= storedCount {
      proofs.removeFirst()
      if session.source.api.hasAnsweredFromTable {
        unrecorded.append(proof.patch)
        try writer.markHoldsTable(wiki)
      } else {
        try writer.record(proof.patch, in: wiki)
      }
    }
  }
}

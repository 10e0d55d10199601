import PlacesDB

/// Asks again for the ranks that came back empty, and tells an unindexed page from a search engine that is down.
final class RankFetcher {
  private static let retryCount = 2
  private static let witnessCount = 3

  private unowned let session: WikiSession
  /// Pages that have no document in a search engine that is up: they are not indexed, or not under their title.
  private(set) var unindexed: Set<Int> = []
  private var isDown = false
  private var hasReportedOutage = false

  init(session: WikiSession) { self.session = session }

  /// Gives the pages of one answer the ranks that it lacks, as far as they can be had.
  func complete(_ pages: inout [WikiPage]) async throws {
    var isUp = pages.contains { $0.document != nil }
    if isUp { isDown = false }
    for batch in pages.indices.filter({ pages[$0].awaitsRank }).batches(of: WikipediaSource.idsPerRequest) {
      guard !isDown else { return }
      for _ in 0..<Self.retryCount {
        let pending = batch.filter { pages[$0].awaitsRank }
        let again = try await session.pages(withIDs: pending.map { pages[$0].id }, asking: .ranking)
        for (index, page) in zip(pending, again) { pages[index].add(page) }
      }
      isUp = isUp || batch.contains { pages[$0].document != nil }
      let unranked = batch.map { pages[$0] }.filter(\.awaitsRank).map(\.id)
      if !isUp, !unranked.isEmpty { isUp = try await isEngineUp(despite: unranked) }
      if isUp { unindexed.formUnion(unranked) }
    }
  }

  /// The one more try for the ranks that an earlier ingest could not get. An outage does not use it up.
  func retryUnranked() async throws {
    let unranked = try session.read { try $0.articles.unranked(in: $1) }.compactMap(\.pageID)
    for batch in unranked.batches(of: WikipediaSource.idsPerRequest) {
      let pages = try await session.pages(withIDs: batch, asking: .ranking)
      let stillUnranked = pages.filter(\.awaitsRank).map(\.id)
      let isEmpty = !stillUnranked.isEmpty && pages.allSatisfy { $0.document == nil }
      if isEmpty, try await !isEngineUp(despite: stillUnranked) { return }
      unindexed.formUnion(stillUnranked)
      let hasCounts = try pages.contains { $0.document?.links != nil } || self.hasCounts()
      try session.commit { writer in
        for page in pages {
          try writer.update(page, working: hasCounts ? [.links] : [])
          try writer.writer.setUnranked(false, pageID: page.id, in: writer.wiki)
        }
      }
    }
  }

  /// Whether the wiki has given link counts before.
  func hasCounts() throws -> Bool { try !witnesses().isEmpty }

  /// An empty rank looks the same whatever its cause, so pages that are known to have one are asked about.
  private func isEngineUp(despite unranked: [Int]) async throws -> Bool {
    let witnesses = try witnesses()
    // One page alone shows no outage.
    guard Set(witnesses + unranked).count > 1 else { return true }
    isDown = try await session.pages(withIDs: witnesses, asking: .ranking).allSatisfy { $0.document == nil }
    if isDown, !hasReportedOutage {
      hasReportedOutage = true
      let cause = "the wiki's search engine gives none at present, so some articles are ranked by their length"
      session.run.fallShort(session.ranksLabel, PlacesError(.unavailable, cause))
    }
    return !isDown
  }

  private func witnesses() throws -> [Int] {
    let best = try session.read { try $0.best(500, in: .world, of: $1) }
    return Array(best.filter { $0.links != nil && $0.fetchedAt != nil }.compactMap(\.pageID).prefix(Self.witnessCount))
  }
}

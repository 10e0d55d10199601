import PlacesDB

/// Watches one area's listings for signs that the wiki's search index has lost a shard, of which no answer warns.
///
/// The sign is a stored article that the wiki still has and the index lacks. Single pages do drop out of a healthy
/// index, as after an undelete, so only their share tells the two apart.
final class IndexAudit {
  /// Stored articles that the index should have, by page id, and those of them that it lacks.
  private struct Tally {
    var expected: Set<Int> = []
    var missing: Set<Int> = []

    var isMissingMany: Bool { missing.count > max(Listing.fewCount, expected.count / 25) }
    /// A small area has too few articles to lose many.
    var isMissingAThird: Bool { missing.count > 1 && missing.count * 3 >= expected.count }
  }

  private static let sampleSize = WikipediaSource.idsPerRequest

  private let area: Area
  private let session: WikiSession
  private var hasSeenListing = false
  /// The articles on ground that an earlier ingest covered, over all listings so far.
  private var coveredTally = Tally()
  private var kept: [WikiPage] = []

  init(of area: Area, in session: WikiSession) {
    self.area = area
    self.session = session
  }

  /// Asks about the stored articles that a complete listing lacks. Each is moved, removed or kept on the wiki's word.
  ///
  /// - Returns: The pages that show the listing to be wrong, or none.
  func check(_ listing: Listing, of circle: Circle, isRefreshing: Bool) async throws -> [WikiPage] {
    hasSeenListing = true
    let stored = try session.read { try $0.best(.max, in: Area(circle), of: $1) }.filter {
      area.contains($0.coordinate)
    }
    let listed = listing.pageIDs
    // An imported row is asked about only by a refresh, and not even then without a page id.
    let unlisted = stored.filter { $0.fetchedAt != nil || isRefreshing }.compactMap(\.pageID).filter {
      !listed.contains($0)
    }
    let missing = try await session.details.locate(unlisted: unlisted, in: circle)
    let missingIDs = Set(missing.map(\.id))

    // What was stored since the shard went has no page of that shard. Counted together, it would hide the loss.
    let covered = Set(try idsCoveredEarlier(of: stored))
    let others = Set(stored.compactMap(\.pageID)).subtracting(covered)
    let tallies = [covered, others].map { Tally(expected: $0, missing: missingIDs.intersection($0)) }
    guard !tallies.contains(where: \.isMissingMany) else { return missing }

    coveredTally.expected.formUnion(covered)
    coveredTally.missing.formUnion(missingIDs.intersection(covered))
    kept += missing
    if !missing.isEmpty { try await session.details.store(missing, in: area) }
    return []
  }

  /// Judges the area's listings together, and tells the user of the articles that were kept.
  ///
  /// - Returns: The pages that show the listings to be wrong, or none.
  func conclude() async throws -> [WikiPage] {
    let kept = kept.distinct(by: \.id)
    guard !coveredTally.isMissingAThird else { return kept }
    if hasSeenListing, coveredTally.expected.count < Self.sampleSize {
      let missing = try await missingElsewhere()
      guard missing.isEmpty else { return missing }
    }
    if let first = kept.first {
      session.run.noteOnce(
        "Kept \(kept.count.counting("article")) that the wiki '\(session.name)' still has but its search leaves out, "
          + "first '\(first.title)'.")
    }
    return []
  }

  /// New ground has no stored articles to miss, so some from other areas are looked up in the index, once in a run.
  private func missingElsewhere() async throws -> [WikiPage] {
    guard !session.hasSampledIndex, session.source.backend != .database else { return [] }
    let ranked = try session.read { try $0.best(10 * Self.sampleSize, in: .world, of: $1) }.filter { $0.links != nil }
    let ids = try idsCoveredEarlier(of: ranked)
    guard ids.count > Listing.fewCount else { return [] }
    let spread = stride(from: 0, to: ids.count, by: max(1, ids.count / Self.sampleSize)).map { ids[$0] }
    let pages = try await session.pages(withIDs: Array(spread.prefix(Self.sampleSize)), asking: .ranking)
    let missing = pages.filter(\.awaitsRank)
    // If no page has a document, the fault is with the module that shows them.
    if missing.count > Listing.fewCount, pages.contains(where: { $0.document != nil }) { return missing }
    session.hasSampledIndex = true
    return []
  }

  /// The page ids of the articles that the wiki has confirmed, on ground that was complete before this ingest began.
  private func idsCoveredEarlier(of articles: [Article]) throws -> [Int] {
    let isEarlier = { [start = session.run.start] (patch: Patch) in patch.fetchedAt < start }
    return try session.read { snapshot, wiki in
      try articles.filter { $0.fetchedAt != nil }
        .filter { try snapshot.coverage.hasCompletePatch(containing: $0.coordinate, in: wiki, where: isEarlier) }
        .compactMap(\.pageID)
    }
  }
}

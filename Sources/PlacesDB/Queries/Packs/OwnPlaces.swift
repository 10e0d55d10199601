/// Tells the user's own places, which a pack leaves out, from the articles that it is cut for.
///
/// Where the user's tables are all that there is, they are all that a pack can be meant for, and so count as articles.
struct OwnPlaces {
  private let snapshot: Snapshot
  private let hasPageIDs: Bool
  /// The ids of the wikis that have pages from an ingest, a dump or a copy of the wiki's data.
  private let publicWikiIDs: Set<Int>

  init(among wikis: [StoredWiki], in snapshot: Snapshot) throws {
    self.snapshot = snapshot
    hasPageIDs = try wikis.contains(where: snapshot.articles.hasPageIDs)
    publicWikiIDs = Set(try wikis.filter { try $0.hasCoverage || snapshot.articles.hasPublicPages(in: $0) }.map(\.id))
  }

  func contains(_ article: Article) throws -> Bool {
    let record = article.record
    let wiki = article.storedWiki
    guard record.pageID != nil else { return hasPageIDs }
    guard !record.isConfirmed, publicWikiIDs.contains(wiki.id) else { return false }
    // Where the wiki was asked and did not confirm a row, the row is no article, whichever table it came from.
    return try record.personalPart == .place
      || snapshot.coverage.hasCompletePatch(containing: record.coordinate, in: wiki) { _ in true }
  }

  /// Whether every row of the wiki is an own place. Then even its name is left out.
  func isAllOwn(_ wiki: StoredWiki) throws -> Bool {
    try hasPageIDs && !wiki.hasCoverage && !snapshot.articles.hasPageIDs(in: wiki)
  }
}

/// Tells the user's own places, which a pack leaves out, from the articles that it is cut for.
///
/// Once anything has been fetched, every row that no wiki has confirmed is an own place. Until then the user's tables
/// are all that a pack can be meant for, and those of their rows that look most like a wiki's count as articles.
struct OwnPlaces {
  private let hasFetchedPages: Bool
  private let hasPageIDs: Bool
  /// The ids of the wikis with rows from a table that measures its pages, as a copy of the wiki's data does.
  private let measuredWikiIDs: Set<Int>
  private let snapshot: Snapshot

  init(among wikis: [StoredWiki], in snapshot: Snapshot) throws {
    self.snapshot = snapshot
    hasFetchedPages = try wikis.contains(where: \.hasCoverage) || wikis.contains(where: snapshot.articles.hasConfirmed)
    hasPageIDs = try hasFetchedPages || wikis.contains(where: snapshot.articles.hasPageIDs)
    measuredWikiIDs = hasFetchedPages ? [] : Set(try wikis.filter(snapshot.articles.hasMeasuredPages).map(\.id))
  }

  /// Whether the articles are rows of the user's tables.
  var areTablesPacked: Bool { !hasFetchedPages }

  func contains(_ article: Article) -> Bool {
    let numbers = article.numbers
    if hasFetchedPages { return !numbers.isConfirmed }
    if numbers.pageID == nil { return hasPageIDs }
    return measuredWikiIDs.contains(article.storedWiki.id) && article.read { $0.personalPart } == .place
  }

  /// Whether every row of the wiki is an own place. Then even its name is left out.
  func isAllOwn(_ wiki: StoredWiki) throws -> Bool {
    if hasFetchedPages { return try !wiki.hasCoverage && !snapshot.articles.hasConfirmed(in: wiki) }
    return try hasPageIDs && !snapshot.articles.hasPageIDs(in: wiki)
  }
}

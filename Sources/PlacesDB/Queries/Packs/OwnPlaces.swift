/// Tells the user's own places, which a pack leaves out, from the articles that it is cut for.
struct OwnPlaces {
  /// Which rows count as the articles. Every other row is an own place.
  private enum Articles {
    /// Something was fetched, so they are the rows that a wiki has confirmed.
    case confirmed
    /// Nothing was fetched, so they are the rows of a table that is a copy of the wiki's data.
    case copied
    /// The database is the sample or a single table, so a pack can only be meant for all of its rows.
    case all
  }

  private let articles: Articles
  private let snapshot: Snapshot

  init(among wikis: [StoredWiki], in snapshot: Snapshot) throws {
    self.snapshot = snapshot
    if try wikis.contains(where: \.hasCoverage) || wikis.contains(where: snapshot.articles.hasConfirmed) {
      articles = .confirmed
    } else if try wikis.allSatisfy(\.isSample) || snapshot.isSingleTable() {
      articles = .all
    } else {
      articles = .copied
    }
  }

  /// Whether a pack has all rows, with the kinds that their table gave them.
  var isEmpty: Bool { articles == .all }

  func contains(_ article: Article) -> Bool {
    switch articles {
    case .confirmed: !article.numbers.isConfirmed
    case .copied: article.pageID == nil || article.read { $0.personalPart } == .place
    case .all: false
    }
  }

  /// Whether every row of the wiki is an own place. Then even its name is left out.
  func isAllOwn(_ wiki: StoredWiki) throws -> Bool {
    switch articles {
    case .confirmed: try !wiki.hasCoverage && !snapshot.articles.hasConfirmed(in: wiki)
    case .copied: try !snapshot.articles.hasMeasuredPages(in: wiki)
    case .all: false
    }
  }
}

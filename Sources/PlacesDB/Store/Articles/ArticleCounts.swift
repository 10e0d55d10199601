/// How many of a wiki's articles there are, and how many have each thing.
struct ArticleCounts {
  var all = 0
  var withLinks = 0
  var withPopularity = 0
  var withLanguageCount = 0
  var withLength = 0
  var withIntroduction = 0
  var withPicture = 0
}

/// Keeps the wikis' counts until the file changes, since counting reads every article.
package final class ArticleCountCache: Sendable {
  private struct Entry {
    weak var state: FileState?
    var countsByWikiID: [Int: ArticleCounts] = [:]
  }

  private let entry = Locked(Entry())

  package init() {}

  /// A wiki's counts. The lock is held while counting, so that simultaneous callers share one pass over the table.
  func counts(of wiki: StoredWiki, in snapshot: Snapshot) throws -> ArticleCounts {
    try entry.withLock { entry in
      let state = snapshot.state
      if entry.state !== state { entry = Entry(state: state) }
      let counts = try entry.countsByWikiID[wiki.id] ?? snapshot.articles.counts(in: wiki)
      entry.countsByWikiID[wiki.id] = counts
      return counts
    }
  }
}

extension ArticleTable {
  /// How many articles were packed last time. Some may have changed or gone since.
  package var packedCount: Int { wikis.map(\.packedIDs.count).reduce(0, +) }

  func recentCount() throws -> Int {
    try connection.integer("SELECT count(*) FROM article WHERE id >= ?", ArticleColumns.firstRecentID) ?? 0
  }

  func count() throws -> Int { try connection.integer("SELECT count(*) FROM article") ?? 0 }

  package func hasAny(in wiki: StoredWiki) throws -> Bool {
    try connection.integer("SELECT 1 FROM article WHERE wiki = ?", wiki.id) != nil
  }

  /// Counts a wiki's articles, which reads every row.
  func counts(in wiki: StoredWiki) throws -> ArticleCounts {
    let counts = try connection.rows(
      """
      SELECT count(*), count(links), count(popularity), count(languages), count(length),
        (SELECT count(*) FROM introduction JOIN article USING (wiki, page_id) WHERE wiki = ?1 AND text != ''),
        sum(EXISTS (SELECT 1 FROM picture) AND thumbnail_url IN (SELECT url FROM picture WHERE media_type NOT NULL))
      FROM article WHERE wiki = ?1
      """, wiki.id
    ) { row in
      ArticleCounts(
        all: row.int(0) ?? 0, withLinks: row.int(1) ?? 0, withPopularity: row.int(2) ?? 0,
        withLanguageCount: row.int(3) ?? 0, withLength: row.int(4) ?? 0, withIntroduction: row.int(5) ?? 0,
        withPicture: row.int(6) ?? 0)
    }
    return counts.first ?? ArticleCounts()
  }
}

/// How far the table's ids reach. Some below may be vacant.
struct IDExtent {
  /// One more than the last packed id.
  let packedEnd: Int
  let recentCount: Int

  var count: Int { packedEnd + recentCount }
}

extension Connection {
  /// How far the ids of the `article` table reach. Finding that reads no more than two rows.
  func idExtent() throws -> IDExtent {
    let first = ArticleColumns.firstRecentID
    let lastPacked = try integer("SELECT max(id) FROM article WHERE id < ?", first) ?? 0
    let lastRecent = try integer("SELECT max(id) FROM article WHERE id >= ?", first) ?? first - 1
    return IDExtent(packedEnd: max(0, lastPacked) + 1, recentCount: min(lastRecent - first, first) + 1)
  }
}

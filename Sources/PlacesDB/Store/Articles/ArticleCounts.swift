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

/// How much of the file an area's articles take.
struct AreaShare {
  var articleCount = 0
  var byteCount = 0
}

/// The bytes that articles take.
private struct ArticleSizes {
  /// Of an article's row, its record and its part of the indexes, on average.
  let usual: Int
  /// Of its text and its picture, by its row id.
  let ofContent: [Int: Int]
}

/// Keeps the wikis' counts until the file changes, since counting reads every article.
package final class ArticleCountCache: Sendable {
  private struct Entry {
    weak var state: FileState?
    var countsByWikiID: [Int: ArticleCounts] = [:]
    var sharesByWikiID: [Int: [Area: AreaShare]] = [:]
    var sizes: ArticleSizes?
  }

  private let entry = Locked(Entry())

  package init() {}

  /// A wiki's counts. The lock is held while counting, so that simultaneous callers share one pass over the table.
  func counts(of wiki: StoredWiki, in snapshot: Snapshot) throws -> ArticleCounts {
    try withEntry(for: snapshot) { entry in
      let counts = try entry.countsByWikiID[wiki.id] ?? snapshot.articles.counts(in: wiki)
      entry.countsByWikiID[wiki.id] = counts
      return counts
    }
  }

  /// What a wiki's articles in an area take. `visit` must hand over each of them, and is called only if that is not known.
  func share(of area: Area, in wiki: StoredWiki, in snapshot: Snapshot, visit: ((Article) -> Void) throws -> Void)
    throws
    -> AreaShare
  {
    try withEntry(for: snapshot) { entry in
      if let known = entry.sharesByWikiID[wiki.id]?[area] { return known }
      let sizes = try entry.sizes ?? snapshot.articles.sizes()
      entry.sizes = sizes
      var share = AreaShare()
      try visit { article in
        share.articleCount += 1
        share.byteCount += sizes.usual + (sizes.ofContent[article.rowID] ?? 0)
      }
      entry.sharesByWikiID[wiki.id, default: [:]][area] = share
      return share
    }
  }

  private func withEntry<Value>(for snapshot: Snapshot, _ body: (inout Entry) throws -> Value) rethrows -> Value {
    try entry.withLock { entry in
      if entry.state !== snapshot.state { entry = Entry(state: snapshot.state) }
      return try body(&entry)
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

  package func hasMore(than count: Int, in wiki: StoredWiki) throws -> Bool {
    try connection.integer("SELECT 1 FROM article WHERE wiki = ? LIMIT 1 OFFSET ?", wiki.id, count) != nil
  }

  package func hasAny(in wiki: StoredWiki) throws -> Bool {
    try connection.integer("SELECT 1 FROM article WHERE wiki = ?", wiki.id) != nil
  }

  fileprivate func sizes() throws -> ArticleSizes {
    var ofContent: [Int: Int] = [:]
    try connection.prepare(
      """
      SELECT a.id, length(CAST(text AS BLOB)) FROM introduction CROSS JOIN article a USING (wiki, page_id)
      UNION ALL
      SELECT a.id, length(data) FROM article a CROSS JOIN picture ON url = thumbnail_url WHERE EXISTS (SELECT 1 FROM picture)
      """
    ).forEachRow { ofContent[$0.int(0) ?? 0, default: 0] += $0.int(1) ?? 0 }
    let rest = try connection.integer(
      """
      SELECT (page_count - freelist_count) * page_size - (SELECT ifnull(sum(length(data)), 0) FROM picture)
        - (SELECT ifnull(sum(length(CAST(text AS BLOB))), 0) FROM introduction)
      FROM pragma_page_count, pragma_freelist_count, pragma_page_size
      """)
    return ArticleSizes(usual: try max(0, rest ?? 0) / max(1, count()), ofContent: ofContent)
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

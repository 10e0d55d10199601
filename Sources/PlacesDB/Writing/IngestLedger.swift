// What ingests leave in the file besides articles and coverage.

/// What one ingest asked for, in one wiki.
package struct Job: Sendable, Hashable {
  package var wikiName: String
  package var area: Area
  package var name: String?
  /// For how many of the best articles.
  package var introductions = 0
  package var pictures = 0
  /// When the unfinished refresh began.
  package var refreshSince: Timestamp?

  package init(wikiName: String, area: Area, name: String?) {
    self.wikiName = wikiName
    self.area = area
    self.name = name
  }

  package var label: String { name ?? area.circle?.center.description ?? area.description }
}

extension Reader {
  package func jobs() throws -> [Job] {
    try connection.rows("SELECT wiki_name, area, name, extracts, thumbnails, refresh_since FROM job ORDER BY id") {
      row in
      var job = Job(wikiName: row.text(0) ?? "", area: try shapes(ofArea: row.int(1))[0], name: row.text(2))
      job.introductions = row.int(3) ?? 0
      job.pictures = row.int(4) ?? 0
      job.refreshSince = row.timestamp(5)
      return job
    }
  }

  package func hasIntroduction(_ article: Article, since: Timestamp) throws -> Bool {
    try connection.integer(
      "SELECT 1 FROM introduction WHERE wiki = ? AND page_id = ? AND fetched_at >= ?", article.storedWiki.id,
      article.pageID,
      since
    ) != nil
  }

  /// A picture's address always gives the same bytes, so only a failure grows stale.
  package func hasTriedPicture(at address: String, since: Timestamp) throws -> Bool {
    try connection.integer(
      "SELECT 1 FROM picture WHERE url = ? AND (media_type IS NOT NULL OR fetched_at >= ?)", address, since) != nil
  }
}

extension Writer {
  /// Adds the job, or merges it with the stored one: extras stay unless given, and a refresh begun this week keeps its date.
  package func remember(_ job: Job) throws -> Job {
    let merged = try connection.rows(
      """
      INSERT INTO job (wiki_name, area, name, extracts, thumbnails, refresh_since) VALUES (?, ?, ?, ?, ?, ?)
      ON CONFLICT (area, wiki_name) DO UPDATE SET name = coalesce(?3, name), extracts = iif(?4 > 0, ?4, extracts),
        thumbnails = iif(?5 > 0, ?5, thumbnails),
        refresh_since = iif(?6 IS NULL OR ?6 - refresh_since < 7 * 86400000, refresh_since, ?6)
      RETURNING extracts, thumbnails, refresh_since
      """, job.wikiName, AreaColumns.store([job.area], in: connection), job.name, job.introductions, job.pictures,
      job.refreshSince
    ) { row in
      var merged = job
      merged.introductions = row.int(0) ?? 0
      merged.pictures = row.int(1) ?? 0
      merged.refreshSince = row.timestamp(2)
      return merged
    }
    return merged.first ?? job
  }

  package func endRefresh(of job: Job) throws {
    try connection.run(
      "UPDATE job SET refresh_since = NULL WHERE wiki_name = ? AND area = ?", job.wikiName,
      AreaColumns.store([job.area], in: connection))
  }

  /// `condition` is the library's own SQL. Returns whether there were any.
  @discardableResult
  func forgetJobs(where condition: String, _ arguments: any SQLValue...) throws -> Bool {
    var areas: [Int?] = []
    try connection.prepare("DELETE FROM job WHERE \(condition) RETURNING area", arguments).forEachRow {
      areas.append($0.int(0))
    }
    for id in areas { try AreaColumns.release(id, in: connection) }
    return !areas.isEmpty
  }

  package func setUnranked(_ isUnranked: Bool, pageID: Int, in wiki: StoredWiki) throws {
    try connection.run(
      isUnranked
        ? "INSERT OR IGNORE INTO unranked VALUES (?, ?)" : "DELETE FROM unranked WHERE wiki = ? AND page_id = ?",
      wiki.id, pageID)
  }

  /// Empty text records that the article has none, unless some is known.
  package func store(introduction: String, pageID: Int, in wiki: StoredWiki, at date: Timestamp) throws {
    try connection.run(
      """
      INSERT INTO introduction VALUES (?, ?, ?, ?)
      ON CONFLICT (wiki, page_id) DO UPDATE SET fetched_at = ?3, text = iif(?4 = '', text, ?4)
      """, wiki.id, pageID, date, introduction)
  }

  /// `nil` records that the address gives no usable picture.
  package func store(picture: Picture?, from address: String, at date: Timestamp) throws {
    try connection.run(
      "INSERT OR REPLACE INTO picture VALUES (?, ?, ?, ?, ?, ?, ?)", address, date, picture?.mediaType, picture?.author,
      picture?.licence, picture?.filePage?.absoluteString, picture.map { [UInt8]($0.data) })
  }
}

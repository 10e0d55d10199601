/// What one ingest asked for, in one wiki.
package struct Job: Sendable, Hashable {
  package var wikiName: String
  package var area: Area
  package var name: String?
  /// For how many of the best articles.
  package var introductions = 0
  package var pictures = 0
  /// When the refresh began that is running or was interrupted.
  package var refreshSince: Timestamp?

  package init(wikiName: String, area: Area, name: String?) {
    self.wikiName = wikiName
    self.area = area
    self.name = name
  }

  package var label: String { name ?? area.circle?.center.description ?? area.description }
}

/// What ingests, dumps and packs leave in the file besides articles and coverage, so that they can be repeated or skipped.
package struct IngestLedger: SnapshotTable {
  let snapshot: Snapshot

  /// The tables of the wiki's last dump. Empty unless that dump was of this date.
  package func dumpTables(dated date: Timestamp, in wiki: StoredWiki) throws -> Set<String> {
    let names = try connection.rows(
      "SELECT table_name FROM placesdb_dump WHERE wiki = ? AND dumped_at = ?", wiki.id, date
    ) { $0.text(0) ?? "" }
    return Set(names)
  }

  func hasInstalledPack(_ fingerprint: Int) throws -> Bool {
    try connection.integer("SELECT 1 FROM placesdb_pack WHERE fingerprint = ?", fingerprint) != nil
  }

  /// The boxes of the installed packs that were cut after a date.
  func boxes(ofPacksCutAfter date: Timestamp) throws -> [BoundingBox] {
    try connection.rows("SELECT west, south, east, north FROM placesdb_pack WHERE cut_at > ? AND west NOT NULL", date) {
      try BoundingBox(
        west: $0.double(0) ?? 0, south: $0.double(1) ?? 0, east: $0.double(2) ?? 0, north: $0.double(3) ?? 0)
    }
  }

  package func jobs() throws -> [Job] {
    try connection.rows("SELECT wiki_name, area, name, extracts, thumbnails, refresh_since FROM job ORDER BY id") {
      row in
      var job = Job(
        wikiName: row.text(0) ?? "", area: try snapshot.coverage.shapes(ofArea: row.int(1))[0], name: row.text(2))
      job.introductions = row.int(3) ?? 0
      job.pictures = row.int(4) ?? 0
      job.refreshSince = row.timestamp(5)
      return job
    }
  }
}

extension Writer {
  /// Adds the job, or merges it with the stored one. Extras stay unless they are given, and a refresh that began this
  /// week keeps its date.
  package func remember(_ job: Job) throws -> Job {
    let merged = try connection.rows(
      """
      INSERT INTO job (wiki_name, area, name, extracts, thumbnails, refresh_since) VALUES (?, ?, ?, ?, ?, ?)
      ON CONFLICT (area, wiki_name) DO UPDATE SET name = coalesce(?3, name), extracts = iif(?4 > 0, ?4, extracts),
        thumbnails = iif(?5 > 0, ?5, thumbnails),
        refresh_since = iif(?6 IS NULL OR ?6 - refresh_since BETWEEN 0 AND 7 * 86400000, refresh_since, ?6)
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

  /// Removes the jobs that meet a condition, which must be the library's own SQL. Returns whether there were any.
  @discardableResult
  func forgetJobs(where condition: String, _ arguments: any SQLValue...) throws -> Bool {
    var areas: [Int?] = []
    try connection.prepare("DELETE FROM job WHERE \(condition) RETURNING area", arguments).forEachRow {
      areas.append($0.int(0))
    }
    for id in areas { try AreaColumns.release(id, in: connection) }
    return !areas.isEmpty
  }

  func forget(_ job: Job) throws {
    try forgetJobs(where: "wiki_name = ? AND area = ?", job.wikiName, AreaColumns.store([job.area], in: connection))
  }

  /// Returns whether any ingest had asked for the area.
  func forgetJobs(over area: Area) throws -> Bool {
    try forgetJobs(where: "area = ?", AreaColumns.store([area], in: connection))
  }

  func recordInstalledPack(_ fingerprint: Int, cutAt date: Timestamp, box: BoundingBox?) throws {
    try connection.run(
      "INSERT OR IGNORE INTO placesdb_pack VALUES (?, ?, ?, ?, ?, ?)", fingerprint, date, box?.west, box?.south,
      box?.east, box?.north)
  }

  /// Call it when articles are removed, so that any pack can bring them back.
  func forgetInstalledPacks() throws { try connection.execute("DELETE FROM placesdb_pack") }

  package func record(dumpTables names: [String], dated date: Timestamp, in wiki: StoredWiki) throws {
    try connection.run("DELETE FROM placesdb_dump WHERE wiki = ? AND dumped_at != ?", wiki.id, date)
    for name in names {
      try connection.run("INSERT OR IGNORE INTO placesdb_dump VALUES (?, ?, ?)", wiki.id, name, date)
    }
  }

  package func setUnranked(_ isUnranked: Bool, pageID: Int, in wiki: StoredWiki) throws {
    try connection.run(
      isUnranked
        ? "INSERT OR IGNORE INTO unranked VALUES (?, ?)" : "DELETE FROM unranked WHERE wiki = ? AND page_id = ?",
      wiki.id, pageID)
  }
}

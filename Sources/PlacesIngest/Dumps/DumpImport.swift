import PlacesCommon
import PlacesDB

extension PlacesDatabase {
  /// Loads a whole wiki from a folder of Wikimedia's SQL dumps, all or nothing, and records the world as covered.
  ///
  /// `geo_tags` and `page` are required; `page_props`, `redirect`, `langlinks`, `linktarget` and `pagelinks` are used if
  /// present.
  /// Stored articles that the dump lacks are removed, but not your own places, nor what was fetched after its date.
  /// A dump that would remove most of them is refused, and so is one dated in the future. The call blocks, and stops if
  /// its task is cancelled.
  ///
  /// - Parameters:
  ///   - folder: Where the dump's files are.
  ///   - mayRemoveMost: Whether to import the dump even if it lacks most of the wiki's stored articles.
  ///   - progress: Called as the work goes on.
  /// - Returns: What was imported.
  /// - Throws: If a file is missing or damaged, or the dump is refused.
  @discardableResult
  public func importDump(
    from folder: URL, mayRemoveMost: Bool = false, progress: @escaping (IngestProgress) -> Void = { _ in }
  ) throws -> ImportSummary {
    try importDump(DumpFolder(path: folder.path), mayRemoveMost: mayRemoveMost, progress: progress)
  }

  package func importDump(
    _ folder: DumpFolder, mayRemoveMost: Bool, now: Date = Date(), progress: @escaping (IngestProgress) -> Void
  ) throws -> ImportSummary {
    try folder.date.map { try Self.checkDumpDate($0, now: now) }
    let joined = try DumpJoin.read(folder, progress: progress)
    guard let date = folder.date ?? joined.completionDate else {
      throw PlacesError(
        .invalidInput,
        "the dump does not say when it was made; put its date in the file names, as in enwiki-20260101-page.sql.gz")
    }
    try Self.checkDumpDate(date, now: now)
    let articleCount = joined.articles.entries.count
    progress(IngestProgress(.indexing, fraction: DumpReader.share, articleCount: articleCount))
    return try write { writer in
      let merge = try DumpMerge(of: folder, dated: Timestamp(date), now: Timestamp(now), with: writer)
      try merge.store(joined.articles, mayRemoveMost: mayRemoveMost)
      return ImportSummary(
        wikiName: merge.wiki.wiki.name, articleCount: articleCount, removedCount: merge.removedCount,
        notices: joined.notices(about: folder) + merge.notices)
    }
  }

  /// Such a dump would outrank all that is fetched until that day.
  private static func checkDumpDate(_ date: Date, now: Date) throws {
    guard date > now else { return }
    throw PlacesError(
      .invalidInput,
      "the dump is dated \(date.dayText), but today is \(now.dayText); check its file names and this machine's clock")
  }
}

extension DumpJoin.Outcome {
  fileprivate func notices(about folder: DumpFolder) -> [String] {
    var notices: [String] = []
    if !folder.has(.pageProps) {
      notices.append("Without page_props there are no descriptions, Wikidata ids or pictures.")
    } else if !folder.hasDescriptions {
      notices.append("Only English Wikipedia's dumps have descriptions. For these articles, an ingest adds them.")
    }
    if articles.linkCounts == nil {
      let absent = [DumpTable.linktarget, .pagelinks].filter { !folder.has($0) }.map(\.rawValue)
      let signals = folder.has(.langlinks) ? "their number of languages and their length" : "their length"
      notices.append(
        "Without \(absent.joined(separator: " and ")) there are no link counts, so articles are ranked by \(signals).")
    }
    if !folder.has(.redirect) {
      let links = articles.linkCounts == nil ? "" : ", and links that reach an article through one are not counted"
      notices.append("Without redirect there are no other names\(links).")
    }
    if skippedCount > 0 {
      notices.append("Skipped \(skippedCount.counting("coordinate")): not on Earth, missing or out of range.")
    }
    return notices
  }
}

import PlacesDB

/// What an import did.
public struct ImportSummary: Sendable {
  /// The name of the wiki that the articles went to.
  public let wikiName: String
  /// How many articles the input held.
  public let articleCount: Int
  /// How many stored articles a newer dump no longer has.
  public let removedCount: Int
  /// What the user should know, such as what a missing optional file costs.
  public let notices: [String]
}

extension PlacesDatabase {
  /// Loads a table of articles, all or nothing: CSV or TSV, perhaps gzipped.
  ///
  /// The header needs `title`, `lat` and `lon`, and may have `page_id`, `description`, `type`, `dim`, `links`,
  /// `popularity`, `length`, `wikidata` and `kind`. A row updates the stored row of the same place, which has two of its
  /// page id, title and position, but never renames or moves an article that was fetched. Any other row is a new place.
  /// The call blocks, and stops if its task is cancelled.
  @discardableResult
  public func importTable(at file: URL, language: String = "en", progress: (IngestProgress) -> Void = { _ in }) throws
    -> ImportSummary
  {
    try importTable(TableFile(path: file.path), language: language, progress: progress)
  }

  /// `merge` is for tests and benchmarks, which choose the way themselves.
  package func importTable(
    _ file: TableFile, language: String, merge: ((Writer) throws -> any ArticleMerge)? = nil,
    progress: (IngestProgress) -> Void
  ) throws -> ImportSummary {
    // A short table is read whole before the file is locked, and then its length chooses the way.
    let shortCount = try file.rowCount(upTo: Writer.maximumUpdateCount)
    guard shortCount != 0 else {
      try Wiki.validate(name: language)
      return ImportSummary(
        wikiName: language, articleCount: 0, removedCount: 0,
        notices: ["The table has no rows, so nothing was changed."])
    }
    return try write { writer in
      let wiki = try writer.register(writer.snapshot.wiki(named: language)?.wiki ?? .wikimedia(language: language))
      let merge = try merge?(writer) ?? writer.merge(recordCount: shortCount)
      var tally = ImportTally()
      // A few rows on top of many are the user's additions, whatever their columns.
      let isAddition = try shortCount.map { try writer.snapshot.articles.hasMore(than: $0, in: wiki) } == true
      while var row = try file.next() {
        if isAddition { row.record.personalPart = .place }
        tally.count(row, isFirst: try merge.add(row.record, to: wiki))
        guard tally.articleCount & 0x3fff == 0 else { continue }
        progress(
          IngestProgress(
            .reading, subject: file.name, fraction: 0.4 * file.fractionRead, articleCount: tally.articleCount))
      }
      progress(IngestProgress(.indexing, fraction: 0.4, articleCount: tally.articleCount))
      try writer.markHoldsTable(wiki)
      try merge.finish { stored, incoming in
        var record = incoming
        // Coverage vouches for what was fetched, so a table cannot rename or move it.
        if stored.record.isConfirmed {
          record = incoming.withoutOwnNumbers
          let isOverruled = record != incoming || record.title != stored.title || record.coordinate != stored.coordinate
          if isOverruled { tally.overruledCount += 1 }
          guard record.title == stored.title else { return nil }
          record.pageID = stored.pageID
          record.coordinate = stored.coordinate
          // A type may be any text, and nothing would keep the user's out of a pack.
          record.type = nil
        }
        tally.count(change: stored.record, to: record)
        record.fillGaps(from: stored.record)
        return record
      }
      try writer.markIfSingleTable(wiki, articleCount: tally.articleCount)
      return ImportSummary(
        wikiName: language, articleCount: tally.articleCount, removedCount: 0,
        notices: merge.separations.notices + tally.notices + file.notices)
    }
  }
}

private struct ImportTally {
  private(set) var articleCount = 0
  var overruledCount = 0
  private var withLinksCount = 0
  private var repeatCount = 0
  private var firstRepeatLine = 0
  /// The former titles of the places that were renamed, or moved farther than a correction, by their page ids.
  private var changedTitles: [String] = []

  mutating func count(change old: ArticleRecord, to new: ArticleRecord) {
    let isFar = old.coordinate.meters(to: new.coordinate) > ArticleRecord.articleReach
    if isFar || old.title != new.title { changedTitles.append(old.title) }
  }

  mutating func count(_ row: TableFile.Entry, isFirst: Bool) {
    if row.record.links != nil { withLinksCount += 1 }
    guard !isFirst else {
      articleCount += 1
      return
    }
    if repeatCount == 0 { firstRepeatLine = row.line }
    repeatCount += 1
  }

  var notices: [String] {
    var notices: [String] = []
    if repeatCount > 0 {
      notices.append(
        "\(repeatCount.counting("row")) took the place of an earlier row of the same place, first on line \(firstRepeatLine)."
      )
    }
    if overruledCount > 0 {
      notices.append(
        "\(overruledCount.counting("fetched article")) kept the wiki's title, position and numbers, not the table's.")
    }
    if let first = changedTitles.min() {
      notices.append(
        "By their page ids, the rows renamed or moved \(changedTitles.count.counting("place")), first '\(first)'.")
    }
    if withLinksCount < articleCount {
      notices.append(
        "\((articleCount - withLinksCount).counting("row")) came without links; such articles are ranked by their length instead."
      )
    }
    return notices
  }
}

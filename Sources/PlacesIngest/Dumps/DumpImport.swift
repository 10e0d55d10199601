import PlacesDB

extension PlacesDatabase {
  /// Loads a whole wiki from a folder of Wikimedia's SQL dumps, all or nothing, and records the world as covered.
  ///
  /// `geo_tags` and `page` are required; `page_props`, `linktarget`, `pagelinks` and `redirect` are used if present.
  /// Stored articles that the dump lacks are removed, but whatever was fetched after the dump's date is kept.
  /// A dump that would remove most of them is refused. The call blocks, and stops if its task is cancelled.
  @discardableResult
  public func importDump(from folder: URL, progress: @escaping (IngestProgress) -> Void = { _ in }) throws
    -> ImportSummary
  {
    try importDump(from: folder, mayRemoveMost: false, progress: progress)
  }

  /// The same, for a user who knows that the dump lacks most of the wiki's stored articles.
  @discardableResult
  public func importDump(from folder: URL, mayRemoveMost: Bool, progress: @escaping (IngestProgress) -> Void = { _ in })
    throws -> ImportSummary
  {
    try importDump(DumpFolder(path: folder.path), mayRemoveMost: mayRemoveMost, progress: progress)
  }

  package func importDump(_ folder: DumpFolder, mayRemoveMost: Bool, progress: @escaping (IngestProgress) -> Void)
    throws -> ImportSummary
  {
    var join = try DumpJoin(folder, progress: progress)
    let articleCount = join.records.count
    guard let date = (folder.date ?? join.completionDate).map(Timestamp.init) else {
      throw PlacesError(
        .invalidInput,
        "the dump does not say when it was made; put its date in the file names, as in enwiki-20260101-page.sql.gz")
    }
    progress(
      IngestProgress(activity: "building the indexes", fraction: DumpReader.share, articleCount: articleCount))
    var storedCount = 0
    var removedCount = 0
    var borrowerTitles: [String] = []
    try write { writer in
      let wiki = try writer.register(folder.wiki)
      let hasNewerAreas = try writer.reader.patches(near: .world, in: wiki).contains { $0.fetchedAt > date }
      /// There the file knows better than the dump, also about which articles no longer exist.
      func isNewer(at point: Coordinate) throws -> Bool {
        try hasNewerAreas
          && writer.reader.patches(containing: point, in: wiki).contains {
            $0.state == .complete && $0.fetchedAt > date
          }
      }
      let rewrite = try ArticleRewrite(writer)
      for var record in join.takeRecords() where try !isNewer(at: record.coordinate) {
        record.fetchedAt = date
        try rewrite.add(record, to: wiki)
      }
      try rewrite.finish { old, new in
        guard old.storedWiki.id == wiki.id else { return .keep }
        storedCount += 1
        if let new, old.record.hasBorrowedPageID(of: new) {
          borrowerTitles.append(old.title)
          return .separate
        }
        if try old.record.fetchedAt ?? date > date || isNewer(at: old.coordinate) {
          return .keep
        }
        guard var record = new else {
          removedCount += 1
          return .drop
        }
        record.fillGaps(from: old.record)
        if folder.paths[.pageProps] != nil, let new {
          // Only English Wikipedia keeps its descriptions in its own tables; the others' come from Wikidata.
          record.description = new.description ?? (wiki.wiki.name == "en" ? nil : old.description)
          record.wikidata = new.wikidata
          if new.image == nil {
            record.image = nil
            record.thumbnail = nil
          }
        }
        return .replace(record)
      }
      guard mayRemoveMost || removedCount * 2 <= storedCount else {
        let reason =
          "the dump lacks \(removedCount.grouped) of the \(storedCount.counting("article")) stored for '\(wiki.wiki.name)', so it may be incomplete; nothing was changed"
        throw PlacesError(.conflict, reason).suggesting(.insist)
      }
      // An older dump must not backdate a newer one's coverage.
      if try writer.reader.coveredSince(.world, in: writer.reader.stored(wiki.wiki.name)) ?? date <= date {
        try writer.recordWhole(.world, fetchedAt: date, now: Timestamp(Date()), in: wiki)
      }
    }
    let borrowing = borrowerTitles.prefix(1).map {
      Notice.borrowedPageIDs(count: borrowerTitles.count, first: $0).message
    }
    return ImportSummary(
      wikiName: folder.wiki.name, articleCount: articleCount, removedCount: removedCount,
      notices: join.notices(about: folder) + borrowing)
  }
}

extension DumpJoin {
  fileprivate func notices(about folder: DumpFolder) -> [String] {
    let absent = [DumpTable.linktarget, .pagelinks].filter { folder.paths[$0] == nil }.map(\.rawValue).joined(
      separator: " and ")
    return [
      folder.paths[.pageProps] == nil
        ? "Without page_props there are no descriptions, Wikidata ids or picture names." : nil,
      hasLinks ? nil : "Without \(absent) there are no link counts, so articles are ranked by their length.",
      hasLinks && folder.paths[.redirect] == nil
        ? "Without redirect, links that reach an article through a redirect are not counted." : nil,
      skippedCount > 0 ? "Skipped \(skippedCount.counting("coordinate")): not on Earth, missing or out of range." : nil,
    ].compactMap { $0 }
  }
}

import PlacesDB

/// Brings one wiki's stored articles up to a dump, within one transaction. What was fetched after the dump stays,
/// and so do the user's own places.
final class DumpMerge {
  let wiki: StoredWiki
  private(set) var removedCount = 0
  private(set) var notices: [String] = []

  private let folder: DumpFolder
  private let date: Timestamp
  private let now: Timestamp
  private let writer: Writer
  private let hasNewerAreas: Bool
  private var storedCount = 0
  /// The page ids that the dump has no say in.
  private var passedOver: Set<Int> = []

  init(of folder: DumpFolder, dated date: Timestamp, now: Timestamp, with writer: Writer) throws {
    self.folder = folder
    self.date = date
    self.now = now
    self.writer = writer
    wiki = try writer.register(folder.wiki)
    hasNewerAreas = try writer.snapshot.coverage.patches(near: .world, in: wiki).contains {
      $0.fetchedAt.isNewer(than: date, now: now)
    }
  }

  func store(_ articles: DumpArticles, mayRemoveMost: Bool) throws {
    let rewrite = ArticleRewrite(writer)
    for index in articles.entries.indices {
      guard var record = articles.record(at: index), try !isInNewerArea(record.coordinate) else {
        passedOver.insert(articles.entries[index].pageID)
        continue
      }
      record.fetchedAt = date
      record.addressPicture(on: wiki.wiki)
      try rewrite.add(record, to: wiki)
    }
    try rewrite.finish(deciding: decide)
    notices = rewrite.separations.notices
    guard mayRemoveMost || removedCount * 2 <= storedCount else {
      let reason =
        "the dump lacks \(removedCount.grouped) of the \(storedCount.counting("article")) stored for "
        + "'\(wiki.wiki.name)', so it may be incomplete; nothing was changed"
      throw PlacesError(.conflict, reason).suggesting(.insist)
    }
    try storeOtherNames(of: articles)
    try writer.removeUnusedPictures()
    // An older dump must not backdate a newer one's coverage.
    guard try writer.snapshot.coverage.worldDate(of: writer.snapshot.stored(wiki.wiki.name), now: now) ?? date <= date
    else {
      return
    }
    try writer.recordWhole(.world, fetchedAt: date, now: now, in: wiki)
    try writer.record(dumpTables: folder.paths.keys.map(\.rawValue), dated: date, in: wiki)
  }

  private func decide(old: Article, new: ArticleRecord?) throws -> ArticleRewrite.Decision {
    guard old.storedWiki.id == wiki.id else { return .keep }
    // The user's own place changes only by turning out to be one of the wiki's articles.
    guard old.record.isConfirmed else { return new.map { .replace(merging($0, over: old.record)) } ?? .keep }
    storedCount += 1
    if try old.record.fetchedAt?.isNewer(than: date, now: now) == true || isInNewerArea(old.coordinate) {
      if let pageID = old.pageID { passedOver.insert(pageID) }
      return .keep
    }
    guard let new else {
      removedCount += 1
      return old.record.ownRemainder.map(ArticleRewrite.Decision.replace) ?? .drop
    }
    return .replace(merging(new, over: old.record))
  }

  /// Only a table that the dump has can say that something is gone.
  private func merging(_ new: ArticleRecord, over old: ArticleRecord) -> ArticleRecord {
    var record = new
    // The exact address of the same picture is better than the wiki's redirect to it.
    if new.image == old.image, old.thumbnail != nil { record.thumbnail = nil }
    record.fillGaps(from: old.withoutOwnNumbers)
    record.type = new.type
    record.dim = new.dim
    guard folder.has(.pageProps) else { return record }
    if folder.hasDescriptions {
      record.description = new.description
      record.personalPart = nil
      record.keepOwnDescription(of: old)
    }
    record.wikidata = new.wikidata
    if new.image == nil {
      record.image = nil
      record.thumbnail = nil
    }
    return record
  }

  /// There the file knows better than the dump, also about which articles no longer exist.
  private func isInNewerArea(_ point: Coordinate) throws -> Bool {
    guard hasNewerAreas else { return false }
    return try writer.snapshot.coverage.hasCompletePatch(containing: point, in: wiki) {
      $0.fetchedAt.isNewer(than: date, now: now)
    }
  }

  private func storeOtherNames(of articles: DumpArticles) throws {
    let hadNames = try writer.snapshot.otherNames.hasAny(in: wiki)
    try writer.rewriteOtherNames { store in
      guard folder.has(.redirect) else { return }
      for (index, entry) in articles.entries.enumerated() where hadNames || entry.lastRedirect != nil {
        if !passedOver.contains(entry.pageID) { try store(articles.otherNames(at: index), entry.pageID, wiki) }
      }
    }
  }
}

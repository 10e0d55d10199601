/// Brings a database up to a pack, within one transaction. Of the two, whichever was fetched later has the say.
struct PackMerge {
  /// Is told how far the work has come, and throws to stop it.
  typealias Reporter = (IngestProgress.Stage, _ fraction: Double, _ articleCount: Int) throws -> Void

  /// A pack may lack this many articles more than it has before it is taken for a bad one.
  private static let removalAllowance = 100
  private static let articlesPerReport = 512

  private(set) var summary = InstallSummary()
  /// The rows of a table have no dates, so of two packs of them the one that was cut later has the say.
  let cutAt: Timestamp
  private(set) var boxOfUndatedRows: BoundingBox?
  private let pack: Snapshot
  private let writer: Writer
  private let now: Timestamp
  /// The pack's patches, by the id of its wiki. A date in the future came from a wrong clock, and counts as now.
  private var patches: [Int: [Patch]] = [:]
  private var hasOrphanedPicture = false

  private var stored: Snapshot { writer.snapshot }

  init(of pack: Snapshot, now: Timestamp, with writer: Writer) throws {
    self.pack = pack
    self.writer = writer
    self.now = now
    // Packs are sealed by the system's clock, which `now` need not follow.
    cutAt = try min(PackSeal.dateOfCutting(pack) ?? .distantPast, Timestamp(Date()))
    for original in pack.wikis {
      try writer.adopt(original)
      patches[original.id] = try pack.coverage.patches(near: .world, in: original).map { patch in
        Patch(shapes: patch.shapes, state: patch.state, fetchedAt: min(patch.fetchedAt, now))
      }
    }
  }

  mutating func run(mayRemoveMost: Bool, report: Reporter) throws {
    let total = try pack.articles.count()
    let gone = try pack.wikis.flatMap(articlesThatAreGone)
    guard mayRemoveMost || gone.count <= total + Self.removalAllowance else {
      let reason =
        "the pack has \(total.counting("article")) but would remove \(gone.count.grouped); nothing was changed"
      throw PlacesError(.conflict, reason).suggesting(.insist)
    }
    let newIDs = try idsOfNewArticles { try report(.articles, 0.2 + 0.1 * $0, 0) }
    for article in gone { try notePicture(of: article) }
    try writer.batchingIndexChanges {
      for article in gone { _ = try writer.removeArticle(pageID: article.pageID, in: article.storedWiki) }
    }
    summary.removedCount = gone.count
    summary.articleCount = newIDs.count
    summary.knownCount = total - newIDs.count
    if !newIDs.isEmpty { try merge(newIDs) { try report(.articles, 0.3 + 0.1 * $0, newIDs.count) } }
    try copyContent(ofNew: newIDs) { try report(.introductions, 0.8 + 0.2 * $0, newIDs.count) }
    if hasOrphanedPicture { try writer.removeUnusedPictures() }
    for original in pack.wikis {
      for patch in patches[original.id] ?? [] { try writer.install(patch, now: now, in: stored.stored(original.name)) }
    }
  }

  /// The stored articles that the pack lacks, on ground that it has fetched whole and later.
  private func articlesThatAreGone(from original: StoredWiki) throws -> [Article] {
    let selector = try ArticleSelector(Filter(), in: WikiSelection([original.name], in: stored))
    var gone: [Article] = []
    for patch in patches[original.id] ?? [] where patch.state == .complete {
      try checkCancellation()
      try RankSearch(selector, in: patch.shapes[0].shape).run(limit: .max) { hit in
        let article = hit.article
        let numbers = article.numbers
        guard let pageID = numbers.pageID, numbers.fetchedAt?.isNoOlder(than: patch.fetchedAt, now: now) == false,
          patch.contains(article.coordinate), try pack.articles.withPageID(pageID, in: original) == nil,
          try !isFetched(article.coordinate, since: patch.fetchedAt, of: original)
        else { return }
        gone.append(article)
      }
    }
    return gone.distinct(by: \.rowID)
  }

  /// The row ids in the pack of the articles that the database does not know better.
  private mutating func idsOfNewArticles(report: (Double) throws -> Void) throws -> Set<Int> {
    var ids: Set<Int> = []
    var replaced: [Article] = []
    var undated: [Coordinate] = []
    let newerPacks = try stored.ledger.boxes(ofPacksCutAfter: cutAt)
    try forEachArticle(report: report) { article, wiki in
      let record = self.record(of: article)
      guard let pageID = record.pageID, let date = record.fetchedAt else {
        undated.append(record.coordinate)
        let isOutdated = newerPacks.contains { $0.contains(record.coordinate) }
        if try !isOutdated || stored.articles.samePlace(as: record, in: wiki) == nil { ids.insert(article.rowID) }
        return
      }
      let old = try stored.articles.withPageID(pageID, in: wiki).flatMap { $0.numbers.isConfirmed ? $0 : nil }
      let oldDate = old?.numbers.fetchedAt
      let isSettled = oldDate?.isNoOlder(than: date, now: now) == true
      if isSettled, old?.coordinate == record.coordinate { return }
      // An ingest that finds an article where it was does not fetch it again, so the position may be newer than the row.
      let listed = max(date, try dateOfGround(at: record.coordinate, in: article.storedWiki) ?? date)
      guard oldDate?.isNoOlder(than: listed, now: now) != true,
        try !isFetched(record.coordinate, since: listed, of: article.storedWiki)
      else { return }
      ids.insert(article.rowID)
      if let old, old.thumbnailAddress != record.thumbnail { replaced.append(old) }
    }
    for article in replaced { try notePicture(of: article) }
    boxOfUndatedRows = BoundingBox(around: undated)
    return ids
  }

  private mutating func merge(_ ids: Set<Int>, report: (Double) throws -> Void) throws {
    let merge = try writer.merge(recordCount: ids.count)
    var tableWikis: [StoredWiki] = []
    let measuredWikis = try [pack, stored].flatMap { file in
      try boxOfUndatedRows == nil ? [] : file.wikis.filter(file.articles.hasMeasuredPages).map(\.name)
    }
    try forEachArticle(report: report) { article, wiki in
      guard ids.contains(article.rowID) else { return }
      var record = self.record(of: article)
      if !record.isConfirmed, !wiki.isSample, !tableWikis.contains(wiki) { tableWikis.append(wiki) }
      // Such a place is its publisher's, and their next pack may change it. Among a copy of the wiki's data it stays
      // marked, or it would pass for a part of that.
      if record.personalPart == .place, record.pageID == nil || !measuredWikis.contains(wiki.name) {
        record.personalPart = nil
      }
      _ = try merge.add(record, to: wiki)
    }
    try tableWikis.forEach(writer.markHoldsTable)
    try merge.finish { old, new in new.installed(over: old.record) }
    summary.notices = merge.separations.notices
  }

  /// An article that is now the pack's, or was fetched at the same time, gets the pack's text, names and picture.
  private func copyContent(ofNew ids: Set<Int>, report: (Double) throws -> Void) throws {
    let hasTraces = try stored.savedTraces.hasAny()
    try forEachArticle(report: report) { article, wiki in
      guard let pageID = article.pageID, let date = dateOfFetching(article),
        try ids.contains(article.rowID) || stored.articles.withPageID(pageID, in: wiki)?.numbers.fetchedAt == date
      else { return }
      for part in try writer.copyContent(of: article, from: pack, to: wiki) where hasTraces {
        try writer.mark(part, ofPages: [pageID], in: wiki, asForSaved: false)
      }
    }
  }

  /// Calls the body with each of the pack's articles, and the database's wiki for it.
  private func forEachArticle(report: (Double) throws -> Void, _ body: (Article, StoredWiki) throws -> Void) throws {
    let total = Double(max(1, pack.state?.ids.count ?? 0))
    var count = 0
    try pack.articles.forEachArticle { article, _ in
      if count.isMultiple(of: Self.articlesPerReport) { try report(min(1, Double(count) / total)) }
      count += 1
      try body(article, stored.stored(article.storedWiki.name))
    }
  }

  /// One of the pack's articles as it is to be stored.
  private func record(of article: Article) -> ArticleRecord {
    var record = article.record
    record.fetchedAt = dateOfFetching(article)
    return record
  }

  private func dateOfFetching(_ article: Article) -> Timestamp? { article.numbers.fetchedAt.map { min($0, now) } }

  /// When the pack's source last listed the articles at a point.
  private func dateOfGround(at point: Coordinate, in original: StoredWiki) throws -> Timestamp? {
    try pack.coverage.patches(near: BoundingBox(point), in: original).filter { $0.contains(point) }
      .map { min($0.fetchedAt, now) }.max()
  }

  /// Whether the database has all of the articles at a point as of that date or later.
  private func isFetched(_ point: Coordinate, since date: Timestamp, of original: StoredWiki) throws -> Bool {
    try stored.coverage.hasCompletePatch(containing: point, in: stored.stored(original.name)) {
      $0.fetchedAt.isNoOlder(than: date, now: now)
    }
  }

  /// Finding unused pictures reads every article, so it is done only if one may have lost its article.
  private mutating func notePicture(of article: Article) throws {
    if !hasOrphanedPicture { hasOrphanedPicture = try stored.pictures.areStored(for: [article])[0] }
  }
}

extension Writer {
  /// Adds one of a pack's wikis. One that the database has keeps its own licence and address.
  fileprivate func adopt(_ original: StoredWiki) throws {
    if original.isSample, try snapshot.wikis.contains(where: { try !$0.isSample && isInUse($0) }) {
      throw PlacesError(.conflict, "the pack is of the sample, which cannot be stored beside real articles")
    }
    if let own = snapshot.wiki(named: original.name), own.wiki.isSameSite(as: original.wiki),
      own.isSample == original.isSample
    {
      return
    }
    try register(original.wiki, asSample: original.isSample)
  }
}

extension ArticleRecord {
  /// What a stored row becomes under this record of a pack, or `nil` if it stays as it is.
  fileprivate func installed(over old: ArticleRecord) -> ArticleRecord? {
    var record = self
    guard isConfirmed else {
      // A pack that was cut from a table is installed as that table, but changes nothing of the user's or the wiki's.
      guard !old.isConfirmed, old.personalPart != .place else { return nil }
      record.fillGaps(from: old)
      record.keepOwnDescription(of: old)
      return record
    }
    if description == nil, let text = old.description, !old.isConfirmed || old.personalPart != nil {
      record.description = text
      record.personalPart = .description
    }
    record.keepOwnDescription(of: old)
    if old.givenKind?.source == .table { record.givenKind = old.givenKind }
    return record
  }
}

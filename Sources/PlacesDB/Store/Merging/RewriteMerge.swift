/// Stages the stored articles of a rewrite, each merged with the new record of the same place.
struct RewriteMerge {
  /// A stored row or a staged record that may be paired by its title.
  private struct Namesake {
    /// The wiki and the title's key.
    let key: Int
    /// The row's id, or the record's number.
    let number: Int
  }

  private(set) var separations: Separations
  private let writer: Writer
  private let staged: StagedArticles
  private let keys: [Int: IncomingKeys]
  /// Staged records from this number on are stored articles, or new records that lost their page id.
  private let incomingCount: Int
  /// The keys of the new records' titles, once a row has needed them.
  private var incomingTitles: IntMap?
  private var waitingRows: [Namesake] = []
  private var restagedNumbers: [Int] = []
  private var borrowerRowIDs: Set<Int> = []

  init(_ staged: StagedArticles, keys: [Int: IncomingKeys], separations: Separations, writer: Writer) {
    self.staged = staged
    self.keys = keys
    self.separations = separations
    self.writer = writer
    incomingCount = staged.count
  }

  mutating func run(deciding decide: ArticleRewrite.Decider) throws {
    try writer.snapshot.articles.forEachArticle { stored, titleKey in
      if let number = try numberWithPageID(of: stored) { return try stage(stored, with: number, deciding: decide) }
      let key = Self.key(wikiID: stored.storedWiki.id, titleKey: titleKey ?? 0)
      guard try isIncomingTitle(key) else { return try stage(stored, with: nil, deciding: decide) }
      waitingRows.append(Namesake(key: key, number: stored.rowID))
    }
    if !waitingRows.isEmpty { try pairByTitle(deciding: decide) }
  }

  /// The new record that has the row's page id and is the same place. If it is another place, one of them loses the id.
  private mutating func numberWithPageID(of stored: Article) throws -> Int? {
    guard let number = stored.pageID.flatMap({ keys[stored.storedWiki.id]?.byPageID[$0] }) else { return nil }
    let new = try staged.record(number)
    if try writer.snapshot.articles.isSamePlace(stored, asRecordWithItsPageID: new) { return number }
    if !stored.record.isConfirmed {
      separations.borrowerTitles.append(stored.title)
      borrowerRowIDs.insert(stored.rowID)
    } else {
      separations.borrowerTitles.append(new.title)
      staged.remove(number)
      restagedNumbers.append(try staged.add(new.withoutPageID, to: stored.storedWiki))
    }
    return nil
  }

  private mutating func pairByTitle(deciding decide: ArticleRewrite.Decider) throws {
    let unpaired = (Array(0..<incomingCount) + restagedNumbers).filter { !staged.isRemoved($0) }
    let records = try namesakes(numbered: unpaired).sorted { $0.key < $1.key }
    var rows = waitingRows.sorted { $0.key < $1.key }[...]
    while let key = rows.first?.key {
      try checkCancellation()
      let group = rows.prefix { $0.key == key }
      rows.removeFirst(group.count)
      let articles = try group.compactMap { try writer.snapshot.articles.withRowID($0.number) }
      let numbers = records[records.partitionPoint { $0.key < key }...].prefix { $0.key == key }.map(\.number)
      let pairing = NamesakePairing(stored: articles.map(record), incoming: try numbers.map(staged.record))
      for (stored, index) in zip(articles, pairing.incomingIndexes) {
        try stage(stored, with: index.map { numbers[$0] }, deciding: decide)
      }
      separations.namesakeTitles += pairing.doubtfulTitles
    }
  }

  private func stage(_ stored: Article, with number: Int?, deciding decide: ArticleRewrite.Decider) throws {
    let old = record(of: stored)
    let isReleased = old.pageID != stored.pageID
    let shown =
      isReleased
      ? Article(rowID: stored.rowID, storedWiki: stored.storedWiki, record: old, kind: stored.kind)
      : stored
    let merged: ArticleRecord
    switch try decide(shown, number.map(staged.record)) {
    case .drop: return
    case .keep:
      merged = old
      if isReleased { try writer.moveSavedEntry(of: stored, to: merged) }
    case .replace(let record):
      merged = record
      try writer.moveSavedEntry(of: stored, to: merged)
    }
    number.map(staged.remove)
    try staged.add(merged, to: stored.storedWiki, replacingRow: stored.rowID)
  }

  /// A stored row's record, without its page id if another place has taken that.
  private func record(of stored: Article) -> ArticleRecord {
    !borrowerRowIDs.isEmpty && borrowerRowIDs.contains(stored.rowID) ? stored.record.withoutPageID : stored.record
  }

  private mutating func isIncomingTitle(_ key: Int) throws -> Bool {
    if incomingTitles == nil {
      var titles = IntMap()
      for record in try namesakes(numbered: 0..<incomingCount) { titles.set(record.number, for: record.key) }
      incomingTitles = titles
    }
    return incomingTitles?[key] != nil
  }

  private func namesakes(numbered numbers: some Sequence<Int>) throws -> [Namesake] {
    try numbers.map { number in
      let article = try staged.article(number)
      return Namesake(key: Self.key(wikiID: Int(article.wikiID), titleKey: Int(article.titleKey)), number: number)
    }
  }

  private static func key(wikiID: Int, titleKey: Int) -> Int { wikiID << 32 | titleKey & 0xffff_ffff }
}

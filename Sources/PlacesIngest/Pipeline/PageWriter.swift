import PlacesDB

/// Applies what a wiki says of its pages to the stored articles, within one transaction, and counts what changed.
final class PageWriter {
  let writer: Writer
  let wiki: StoredWiki
  private let now: Timestamp
  private(set) var storedCount = 0
  private(set) var removedCount = 0
  private(set) var goneIDs: [Int] = []
  private(set) var hasStoredWithoutLinks = false
  /// Of the imported places that had the page id of another article.
  private(set) var borrowerTitles: [String] = []

  init(_ writer: Writer, wiki: StoredWiki, now: Timestamp) {
    self.writer = writer
    self.wiki = wiki
    self.now = now
  }

  /// Stores a page with all its details. `listed` is what a listing said of it.
  func store(_ page: WikiPage, listed: ArticleRecord?, working: Set<WikiPage.Property>) throws {
    let stored = try storedArticle(of: page, listed: listed)
    var base = stored?.record ?? listed
    if let listed { base?.coordinate = listed.coordinate }
    guard var record = page.record(over: base, working: working) else { return try remove(page, storedAs: stored) }
    record.fetchedAt = now
    try save(record, from: page)
    try writer.setUnranked(page.awaitsRank, pageID: page.id, in: wiki)
    storedCount += 1
    hasStoredWithoutLinks = hasStoredWithoutLinks || record.links == nil
  }

  /// Adds a few details to an article if it is stored, and leaves its date as it is.
  func update(_ page: WikiPage, working: Set<WikiPage.Property>) throws {
    guard let stored = try storedArticle(of: page, listed: nil) else { return }
    guard let record = page.record(over: stored.record, working: working) else {
      return try remove(page, storedAs: stored)
    }
    try save(record, from: page)
  }

  private func save(_ record: ArticleRecord, from page: WikiPage) throws {
    var record = record
    record.addressPicture(on: wiki.wiki)
    try writer.store(record, in: wiki)
    if let names = page.document?.otherNames { try writer.store(otherNames: names, ofPage: page.id, in: wiki) }
  }

  private func remove(_ page: WikiPage, storedAs stored: Article?) throws {
    goneIDs.append(page.id)
    try writer.setUnranked(false, pageID: page.id, in: wiki)
    // An imported place with another title may only have borrowed the id.
    guard let stored, stored.fetchedAt != nil || page.title.isEmpty || page.title == stored.title else { return }
    removedCount += try writer.removeArticle(pageID: page.id, in: wiki)
  }

  /// An imported place that turns out to have borrowed the page's id gives it up.
  private func storedArticle(of page: WikiPage, listed: ArticleRecord?) throws -> Article? {
    guard let stored = try writer.reader.article(pageID: page.id, in: wiki) else { return nil }
    guard let shown = page.position?.record(pageID: page.id, title: page.title) ?? listed,
      stored.record.hasBorrowedPageID(of: shown)
    else { return stored }
    try writer.releasePageID(of: stored)
    borrowerTitles.append(stored.title)
    return nil
  }
}

import PlacesDB

/// Applies what a wiki says of its pages to the stored articles, within one transaction, and counts what changed.
final class PageWriter {
  let writer: Writer
  let wiki: StoredWiki
  private let now: Timestamp
  /// Whether the pages are rows of another placesdb's table, which may give a page id to another place.
  private let areFromTable: Bool
  private(set) var storedCount = 0
  private(set) var removedCount = 0
  private(set) var goneIDs: [Int] = []
  private(set) var hasStoredWithoutLinks = false
  /// Of the imported places that had the page id of another article.
  private(set) var borrowerTitles: [String] = []

  init(_ writer: Writer, wiki: StoredWiki, now: Timestamp, areFromTable: Bool) {
    self.writer = writer
    self.wiki = wiki
    self.now = now
    self.areFromTable = areFromTable
  }

  /// Stores a page with all its details. `listed` is what a listing said of it.
  func store(_ page: WikiPage, listed: ArticleRecord?, working: Set<WikiPage.Property>) throws {
    let stored = try storedArticle(of: page, listed: listed) ?? ownPlace(thatIs: page, listed: listed)
    var base = stored?.record.withoutOwnNumbers ?? listed
    if let listed { base?.coordinate = listed.coordinate }
    guard var record = page.record(over: base, working: working) else { return try remove(page, storedAs: stored) }
    record.pageID = page.id
    record.fetchedAt = now
    try save(record, over: stored, from: page)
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
    try save(record, over: stored, from: page)
  }

  private func save(_ record: ArticleRecord, over stored: Article?, from page: WikiPage) throws {
    var record = record
    record.addressPicture(on: wiki.wiki)
    if let old = stored?.record {
      // What the wiki has not said is still the table's.
      let isTables =
        !page.given.contains(.description) && record.description != nil && (!old.isConfirmed || old.personalPart != nil)
      record.personalPart = isTables ? .description : nil
      record.keepOwnDescription(of: old)
    }
    try writer.replace(stored, with: record, in: wiki)
    if let names = page.document?.otherNames { try writer.store(otherNames: names, ofPage: page.id, in: wiki) }
  }

  private func remove(_ page: WikiPage, storedAs stored: Article?) throws {
    goneIDs.append(page.id)
    try writer.setUnranked(false, pageID: page.id, in: wiki)
    // An own place does not depend on the wiki, whatever page id it has.
    guard stored?.record.isConfirmed == true else { return }
    removedCount += try writer.removeArticle(pageID: page.id, in: wiki)
  }

  /// The row with the page's id, unless that is an own place of another subject. Such a place gives up the id.
  private func storedArticle(of page: WikiPage, listed: ArticleRecord?) throws -> Article? {
    guard let stored = try writer.snapshot.articles.withPageID(page.id, in: wiki) else { return nil }
    guard !stored.record.isConfirmed else { return try removeIfSupplanted(stored, by: page) ? nil : stored }
    guard let shown = outline(of: page, listed: listed) else { return stored.title == page.title ? stored : nil }
    guard stored.record.hasBorrowedPageID(of: shown) else { return stored }
    try writer.releasePageID(of: stored)
    borrowerTitles.append(stored.title)
    return nil
  }

  /// Removes an article whose page id a table has given to another place, and says whether it did.
  private func removeIfSupplanted(_ stored: Article, by page: WikiPage) throws -> Bool {
    guard areFromTable, let row = page.position?.record(pageID: page.id, title: page.title),
      !stored.record.isSamePlace(as: row)
    else { return false }
    removedCount += try writer.removeArticle(pageID: page.id, in: wiki)
    return true
  }

  /// The own place that a page which is new to the file turns out to be.
  private func ownPlace(thatIs page: WikiPage, listed: ArticleRecord?) throws -> Article? {
    try outline(of: page, listed: listed).flatMap { try writer.snapshot.articles.samePlace(as: $0, in: wiki) }
  }

  /// The page's id, title and position, or `nil` if it is gone or nothing has said where it is.
  private func outline(of page: WikiPage, listed: ArticleRecord?) -> ArticleRecord? {
    guard !page.isGone, let coordinate = page.position?.coordinate ?? listed?.coordinate else { return nil }
    var record = ArticleRecord(pageID: page.id, title: page.title, coordinate: coordinate)
    record.fetchedAt = now
    return record
  }
}

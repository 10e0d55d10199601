// When two rows are the same place. Tables, ingests, dumps and the saved list all go by this one rule.

extension RecordNumbers {
  /// Whether an ingest or a dump has shown this to be a page of the wiki. Any other row is the user's own place.
  var isConfirmed: Bool { pageID != nil && fetchedAt != nil }
}

extension ArticleRecord {
  /// How far, in metres, a corrected position may lie from the old one. A chain's next branch can be a street away.
  static let correctionReach = 100.0
  /// How far, in metres, a position moves when a spreadsheet rounds it to four decimals.
  private static let roundingReach = 10.0
  /// How far, in metres, from an article a row with the user's own description still describes it.
  private static let noteReach = 250.0
  /// How far, in metres, another source may put an article. Many are placed only to the minute of arc.
  package static let articleReach = 1000.0

  package var isConfirmed: Bool { numbers.isConfirmed }

  /// Between confirmed rows the page id decides. For any others, two of page id, title and position must agree.
  package func isSamePlace(as other: ArticleRecord) -> Bool {
    let meters = coordinate.meters(to: other.coordinate)
    let sharesTitle = title == other.title
    if pageID != nil, pageID == other.pageID {
      return isConfirmed && other.isConfirmed || sharesTitle || meters <= Self.correctionReach
    }
    guard !(isConfirmed && other.isConfirmed) else { return false }
    // Tables that give two rows different page ids mean two places, unless one table is the other renumbered.
    let isNumberedApart = pageID != nil && other.pageID != nil && !isConfirmed && !other.isConfirmed
    guard !isNumberedApart else { return sharesTitle && coordinate == other.coordinate }
    return sharesTitle && meters <= reach(towards: other)
  }

  /// How far apart two rows of one title may lie. A description of the user's own speaks for a place of their own.
  private func reach(towards other: ArticleRecord) -> Double {
    let isDescribedAlike = description == other.description
    if pageID == nil, other.pageID == nil {
      return isDescribedAlike || description == nil || other.description == nil
        ? Self.correctionReach : Self.roundingReach
    }
    let hasOwnWords = [self, other].contains { $0.pageID == nil && $0.personalPart != nil && $0.description != nil }
    return hasOwnWords && !isDescribedAlike ? Self.noteReach : Self.articleReach
  }

  /// The user's own place that is left of an article which they described, once the wiki no longer has it.
  package var ownRemainder: ArticleRecord? {
    guard personalPart == .description else { return nil }
    return ArticleRecord(
      pageID: nil, title: title, coordinate: coordinate, description: description, personalPart: .place)
  }

  /// Keeps what the user wrote of a place, now that the wiki has spoken. A row with a page id only copied the wiki's words.
  package mutating func keepOwnDescription(of old: ArticleRecord) {
    let isOwn = old.personalPart == .description || old.personalPart == .place && old.pageID == nil
    guard isOwn, let text = old.description, text != description || personalPart != nil else { return }
    description = text
    personalPart = .description
  }

  /// The record as it may be merged with one of the wiki's.
  ///
  /// The numbers of a row without a page id are the user's own. On an article they would pass for the wiki's.
  package var withoutOwnNumbers: ArticleRecord {
    guard pageID == nil else { return self }
    var record = self
    record.dim = nil
    record.links = nil
    record.popularity = nil
    record.length = nil
    record.wikidata = nil
    return record
  }

  /// Whether this is an own place with the page id of another subject, which the wiki has now shown.
  package func hasBorrowedPageID(of page: ArticleRecord) -> Bool {
    !isConfirmed && pageID != nil && pageID == page.pageID && !isSamePlace(as: page)
  }

  var withoutPageID: ArticleRecord {
    var record = self
    record.pageID = nil
    return record
  }
}

extension Notice {
  package static func borrowedPageIDs(count: Int, first title: String) -> Notice {
    Notice(
      "\(count.counting("imported place")), first '\(title)', had the page id of another article. "
        + "Each is kept without a page id.")
  }
}

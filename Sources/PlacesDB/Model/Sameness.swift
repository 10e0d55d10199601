// Titles and page ids in a user's table are only claims. A position tells whether they mean the wiki's article.

extension Coordinate {
  /// Sources differ by less than this about nearly every place. Namesakes farther apart are kept as two.
  private static let greatestShift = Distance(kilometers: 50)

  func isAboutWhere(_ other: Coordinate) -> Bool { distance(to: other) <= Self.greatestShift }
}

extension ArticleRecord {
  /// Whether this is an imported place that has the page id of another subject, which the wiki has now shown.
  package func hasBorrowedPageID(of page: ArticleRecord) -> Bool {
    fetchedAt == nil && pageID != nil && pageID == page.pageID && title != page.title
      && !coordinate.isAboutWhere(page.coordinate)
  }
}

extension Notice {
  package static func borrowedPageIDs(count: Int, first title: String) -> Notice {
    Notice(
      "\(count.counting("imported place")), first '\(title)', had the page id of another article. "
        + "Each is kept without a page id.")
  }
}

/// Takes in new records of one wiki, and merges each with the stored row of the same place.
package protocol ArticleMerge {
  /// Says whether the record is the first of its place. A later one replaces the earlier one.
  func add(_ record: ArticleRecord, to wiki: StoredWiki) throws -> Bool

  /// `combine` gives what a stored article and its new record become, or `nil` to leave the article as it is.
  func finish(combining combine: (_ stored: Article, _ incoming: ArticleRecord) throws -> ArticleRecord?) throws

  var separations: Separations { get }
}

/// The rows that a merge kept as two places although they had a page id or a title in common.
package struct Separations {
  /// The titles of the places that lost their page id to another.
  var borrowerTitles: [String] = []
  /// The titles of the new places that were added beside a namesake.
  var namesakeTitles: [String] = []

  package var notices: [String] {
    let borrowed = borrowerTitles.min().map { Notice.borrowedPageIDs(count: borrowerTitles.count, first: $0).message }
    let added = namesakeTitles.min().map { title in
      "\(namesakeTitles.count.counting("row")), first '\(title)', had the title of a place that is stored elsewhere. "
        + "Both are kept."
    }
    return [borrowed, added].compactMap { $0 }
  }
}

/// Finds the new record that a later one repeats. Each record has a number, which its merge gives it.
///
/// A source lists each of its places once, so rows without a page id repeat each other only at the very same position.
struct IncomingKeys {
  private struct PlaceKey: Hashable {
    let title: String
    let coordinate: Coordinate
  }

  private(set) var byPageID = IntMap()
  private var byPlace: [PlaceKey: Int] = [:]

  /// Returns the number of the record that this one replaces. It loses a page id that an earlier, other place has.
  mutating func file(
    _ record: inout ArticleRecord, as number: Int, noting separations: inout Separations,
    earlier: (Int) throws -> ArticleRecord?
  ) rethrows -> Int? {
    if let pageID = record.pageID {
      let holder = byPageID[pageID]
      if try holder.flatMap(earlier)?.isSamePlace(as: record) != false {
        byPageID.set(number, for: pageID)
        return holder
      }
      separations.borrowerTitles.append(record.title)
      record.pageID = nil
    }
    return byPlace.updateValue(number, forKey: PlaceKey(title: record.title, coordinate: record.coordinate))
  }
}

extension Writer {
  /// This many records are merged one by one if there is room for them. In a large file, so are more.
  package static let maximumUpdateCount = 10_000

  /// The quicker way to merge that many records, or an unknown number of them. Both give the same articles.
  package func merge(recordCount: Int?) throws -> any ArticleMerge {
    // Queries slow down as recent changes pile up, so a quarter of the rest is where an ingest packs them too.
    let packedCount = snapshot.articles.packedCount
    let capacity = try packedCount / 4 - snapshot.articles.recentCount()
    // One record by itself costs about as much as sixteen in a rewrite.
    let worthwhileCount = max(Self.maximumUpdateCount, packedCount / 16)
    guard let recordCount, recordCount <= min(capacity, worthwhileCount) else { return ArticleRewrite(self) }
    return ArticleUpdate(self)
  }
}

extension ArticleRewrite: ArticleMerge {
  package func finish(combining combine: (Article, ArticleRecord) throws -> ArticleRecord?) throws {
    try finish { stored, incoming in
      try incoming.flatMap { try combine(stored, $0) }.map(Decision.replace) ?? .keep
    }
  }
}

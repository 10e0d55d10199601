/// What removing an area did.
public struct RemovalSummary: Sendable, Hashable {
  /// How many articles were removed.
  public internal(set) var articleCount = 0
  /// How many stayed because they are saved.
  public internal(set) var savedCount = 0
  /// How many stayed because they, or their descriptions, came from the user's tables.
  public internal(set) var ownPlaceCount = 0
  /// How much smaller the file is.
  public internal(set) var freedByteCount = 0
  /// Why the file could not be made smaller, as on a full disk. Later articles use the room, and the next removal tries
  /// again.
  public internal(set) var shrinkingFailure: PlacesError?
}

extension PlacesDatabase {
  /// Frees an area's articles, text, pictures and coverage, all or nothing, and makes the file smaller.
  ///
  /// Saved articles stay with their text and pictures, and so do lists and locations. Rows of the user's tables stay unless
  /// it is `includingOwnPlaces`. It takes about as long as importing the whole file.
  ///
  /// - Parameters:
  ///   - area: What to free.
  ///   - countries: If not empty, only the articles in these. The coverage then goes in boxes around them.
  ///   - languages: If not empty, only these wikis.
  ///   - includingOwnPlaces: Whether the rows of the user's tables go too, unless they are saved.
  /// - Returns: What was removed and what was kept.
  @discardableResult
  public func removeArea(
    _ area: Area, countries: Set<Country> = [], languages: [String] = [], includingOwnPlaces: Bool = false
  ) throws -> RemovalSummary {
    let byteCount = store.file.status().modification?.byteCount ?? 0
    var summary = try write { writer in
      let selection = try WikiSelection(requiring: languages, in: writer.snapshot)
      let selector = try ArticleSelector(Filter(countries: countries), in: selection, hidingTranslations: nil)
      let summary = try writer.removeArticles(in: area, by: selector, includingOwnPlaces: includingOwnPlaces)
      let holes = area.narrowed(to: countries)
      for wiki in selection.wikis {
        for hole in holes { try writer.removeCoverage(of: hole, in: wiki) }
      }
      let names = Set(selection.wikis.map(\.name))
      for job in try writer.snapshot.ledger.jobs() where names.contains(job.wikiName) && area.encloses(job.area) {
        if countries.isEmpty || Territory(countries).contains(job.area.shape.anchor) { try writer.forget(job) }
      }
      try writer.forgetInstalledPacks()
      return summary
    }
    do {
      try store.compact()
    } catch {
      summary.shrinkingFailure = error as? PlacesError ?? PlacesError(.storage, "it was stopped")
    }
    summary.freedByteCount = max(0, byteCount - (store.file.status().modification?.byteCount ?? byteCount))
    return summary
  }
}

extension Writer {
  fileprivate func removeArticles(in area: Area, by selector: ArticleSelector, includingOwnPlaces: Bool) throws
    -> RemovalSummary
  {
    var summary = RemovalSummary()
    let savedIDs = try snapshot.saved.listed().articleIDs
    var removedIDs: Set<Int> = []
    var kept: [Article] = []
    try RankSearch(selector, in: area.shape).run(limit: .max) { hit in
      let article = hit.article
      if savedIDs.contains(article.rowID) {
        kept.append(article)
      } else if article.numbers.isConfirmed && article.record.personalPart == nil || article.isSample
        || includingOwnPlaces
      {
        removedIDs.insert(article.rowID)
      } else {
        summary.ownPlaceCount += 1
      }
    }
    summary.savedCount = kept.count
    for article in kept where article.numbers.isConfirmed {
      for part in SavedTraces.Part.allCases {
        try mark(part, ofPages: [article.pageID ?? 0], in: article.storedWiki, asForSaved: true)
      }
    }
    if !removedIDs.isEmpty { summary.articleCount = try removeArticles { removedIDs.contains($0.rowID) } }
    return summary
  }
}

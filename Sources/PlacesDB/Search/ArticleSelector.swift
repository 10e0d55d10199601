/// Decides which of the articles that an index names are results: by wiki, by the filter, and by language.
final class ArticleSelector {
  let reader: Reader
  let selection: WikiSelection
  let conditions: FilterConditions?
  /// The trees to walk in place of the one of all packed articles, if the filter has kinds or types.
  let groups: Forest?
  private let translations: TranslationRule?

  /// With no `reach` for translations, every language's article is kept.
  init(
    _ filter: borrowing Filter, in selection: WikiSelection, textScope: FilterConditions.TextScope = .anywhere,
    hidingTranslations reach: TranslationRule.Reach? = .inRegion
  ) throws {
    reader = selection.reader
    self.selection = selection
    conditions = filter.hasConditions ? try FilterConditions(copy filter, textScope: textScope, in: reader) : nil
    groups = try conditions?.groups.map(reader.forest)
    guard let reach, selection.wikis.count > 1 else {
      translations = nil
      return
    }
    // A translation counts wherever in it the text is found.
    let ofTranslations =
      conditions == nil || textScope == .anywhere ? conditions : try FilterConditions(copy filter, in: reader)
    translations = TranslationRule(selection: selection, conditions: ofTranslations, reach: reach)
  }

  /// The same, but that it keeps every language's article.
  init(keepingTranslationsOf other: ArticleSelector) {
    reader = other.reader
    selection = other.selection
    conditions = other.conditions
    groups = other.groups
    translations = nil
  }

  /// Whether a selected wiki's article passes whatever it holds.
  var admitsAllPacked: Bool { translations == nil && conditions == nil }

  /// Whether every article that a packed walk of the most preferred wiki gives passes, so that counting them needs no rows.
  var isSettledByWalk: Bool { conditions?.areSettledByGroups != false }

  /// Over one wiki's packed articles, or those of them that are in the groups.
  @inline(__always)
  func packedWalk(of wiki: StoredWiki, in region: any Region) throws -> RankWalk {
    guard let groups else { return try RankWalk(reader.packed, in: region, ranks: wiki.packedIDs) }
    return try RankWalk(groups, in: region, ranks: wiki.packedIDs)
  }

  /// The article as a result, unless it is outside the region, fails the filter, or gives way to another language.
  @inline(__always)
  func hit(for article: Article, in region: any Region) throws -> ArticleHit? {
    guard let proximity = region.measure(article.coordinate), try passes(article, in: region) else { return nil }
    return ArticleHit(article, proximity)
  }

  /// The same test, for an article that is known to be in the region.
  @inline(__always)
  func passes(_ article: Article, in region: any Region) throws -> Bool {
    try selection.contains(article) && conditions?.areMet(by: article) != false
      && !isHiddenByTranslation(article, in: region)
  }

  @inline(__always)
  func isHiddenByTranslation(_ article: Article, in region: any Region) throws -> Bool {
    try translations?.hides(article, in: region) == true
  }
}

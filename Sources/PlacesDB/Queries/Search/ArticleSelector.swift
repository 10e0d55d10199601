/// Decides which of the articles that an index names are results: by wiki, by the filter, and by language.
final class ArticleSelector {
  let snapshot: Snapshot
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
    snapshot = selection.snapshot
    self.selection = selection
    let hidesAny = try !snapshot.savedTraces.hiddenIDs().isEmpty
    conditions =
      filter.hasConditions || hidesAny ? try FilterConditions(copy filter, textScope: textScope, in: snapshot) : nil
    groups = try conditions?.groups.map(snapshot.forest)
    guard let reach, selection.wikis.count > 1 else {
      translations = nil
      return
    }
    // A translation counts wherever in it the text is found, but a completion only if it is one too.
    let isCompletion = if case .titleStart = textScope { true } else { false }
    let ofTranslations =
      conditions == nil || textScope == .anywhere || isCompletion
      ? conditions : try FilterConditions(copy filter, in: snapshot)
    translations = TranslationRule(selection: selection, conditions: ofTranslations, reach: reach)
  }

  /// Makes a copy of a selector that keeps every language's article.
  init(keepingTranslationsOf other: ArticleSelector) {
    snapshot = other.snapshot
    selection = other.selection
    conditions = other.conditions
    groups = other.groups
    translations = nil
  }

  /// Whether every packed article of a selected wiki passes, so that none need be tested.
  var admitsAllPacked: Bool { translations == nil && conditions == nil }

  /// Whether every article passes that a packed walk of the most preferred wiki gives, so that counting them needs no
  /// records.
  var isSettledByWalk: Bool { conditions?.areSettledByGroups != false }

  /// The results among the places that only a list has. They belong to no language, and rank below every article.
  func listedHits(in region: any Region) -> [ArticleHit] {
    guard let conditions else { return [] }
    return conditions.listedPlaces.filter(conditions.areMet).compactMap { place in
      region.measure(place.coordinate).map { ArticleHit(place, $0) }
    }
  }

  /// A walk over one wiki's packed articles, or over those of them that are in the groups.
  @inline(__always)
  func packedWalk(of wiki: StoredWiki, in region: any Region) throws -> RankWalk {
    let region = conditions?.territory.map { RegionInTerritory(region: region, territory: $0) as any Region } ?? region
    guard let groups else { return try RankWalk(snapshot.packed, in: region, ranks: wiki.packedIDs) }
    return try RankWalk(groups, in: region, ranks: wiki.packedIDs)
  }

  /// The article as a result, unless it is outside the region, fails the filter, or gives way to another language.
  @inline(__always)
  func hit(for article: Article, in region: any Region) throws -> ArticleHit? {
    guard let proximity = region.measure(article.coordinate), try passes(article, in: region) else { return nil }
    return ArticleHit(article, proximity)
  }

  /// Whether an article that is known to be in the region passes the filter, and gives way to no other language.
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

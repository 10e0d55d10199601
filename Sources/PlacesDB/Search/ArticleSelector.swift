/// Decides which of the articles that an index names are results: by wiki, by the filter, and by language.
final class ArticleSelector {
  let reader: Reader
  let selection: WikiSelection
  let conditions: FilterConditions?
  private let translations: TranslationRule?

  /// With no `reach` for translations, every language's article is kept.
  init(
    _ filter: Filter, in selection: WikiSelection, textScope: FilterConditions.TextScope = .anywhere,
    hidingTranslations reach: TranslationRule.Reach? = .inRegion
  ) throws {
    reader = selection.reader
    self.selection = selection
    conditions = try FilterConditions(filter, textScope: textScope, in: reader)
    guard let reach, selection.wikis.count > 1 else {
      translations = nil
      return
    }
    // A translation counts wherever in it the text is found.
    let ofTranslations = textScope == .anywhere ? conditions : try FilterConditions(filter, in: reader)
    translations = TranslationRule(selection: selection, conditions: ofTranslations, reach: reach)
  }

  /// Whether every article of the wikis passes, so that counting them needs no rows.
  var passesAll: Bool { conditions == nil && translations == nil }

  /// The article as a result, unless it is outside the region, fails the filter, or gives way to another language.
  @inline(__always)
  func hit(for article: Article, in region: any Region) throws -> ArticleHit? {
    guard let proximity = region.measure(article.coordinate), try passes(article, in: region) else { return nil }
    return ArticleHit(article, proximity)
  }

  /// The same test, for an article that is known to be in the region.
  @inline(__always)
  func passes(_ article: Article, in region: any Region) throws -> Bool {
    try selection.contains(article.storedWiki) && conditions?.areMet(by: article) != false
      && translations?.hides(article, in: region) != true
  }
}

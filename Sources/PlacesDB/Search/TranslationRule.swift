/// Makes a place that matches in several languages appear once, as the article of the most preferred.
struct TranslationRule {
  /// Where a translation must lie to hide an article.
  enum Reach { case inRegion, anywhere }

  let selection: WikiSelection
  let conditions: FilterConditions?
  let reach: Reach

  func hides(_ article: Article, in region: any Region) throws -> Bool {
    guard let number = article.wikidataNumber, article.storedWiki !== selection.wikis.first else { return false }
    let preferred = selection.wikis.prefix { $0 !== article.storedWiki }
    return try selection.reader.articles(withWikidataNumber: number).contains { other in
      preferred.contains { $0 === other.storedWiki } && conditions?.areMet(by: other) != false
        && (reach == .anywhere || region.measure(other.coordinate) != nil)
    }
  }
}

/// Makes a place that matches in several languages appear once, as the article of the most preferred.
final class TranslationRule {
  /// Where a translation must lie to hide an article.
  enum Reach { case inRegion, anywhere }

  /// An article of a selected wiki that meets the filter's conditions.
  private struct Translation {
    /// The place of the article's wiki in the selection, where 0 is the most preferred.
    let preference: Int
    let coordinate: Coordinate
  }

  private static let maximumKnownCount = 20_000

  private let selection: WikiSelection
  private let conditions: FilterConditions?
  private let reach: Reach
  /// Each selected wiki's place in the selection, by the wiki's id.
  private let preferences: [Int: Int]
  /// Each subject's translations by its Wikidata number, the most preferred first. A subject comes up once for each
  /// language, but is read only once.
  private var known: [Int: [Translation]] = [:]
  private var knownCount = 0

  init(selection: WikiSelection, conditions: FilterConditions?, reach: Reach) {
    self.selection = selection
    self.conditions = conditions
    self.reach = reach
    preferences = Dictionary(uniqueKeysWithValues: zip(selection.wikis.map(\.id), 0...))
  }

  func hides(_ article: Article, in region: any Region) throws -> Bool {
    let own = preferences[article.storedWiki.id] ?? .max
    guard own > 0, let number = article.wikidataNumber else { return false }
    for translation in try translations(ofSubject: number) {
      guard translation.preference < own else { break }
      if reach == .anywhere || region.measure(translation.coordinate) != nil { return true }
    }
    return false
  }

  private func translations(ofSubject number: Int) throws -> [Translation] {
    if let translations = known[number] { return translations }
    let found = try selection.snapshot.articles.withWikidataNumber(number).compactMap { other -> Translation? in
      guard let preference = preferences[other.storedWiki.id], conditions?.areMet(by: other) != false else {
        return nil
      }
      return Translation(preference: preference, coordinate: other.coordinate)
    }
    if knownCount > Self.maximumKnownCount {
      known = [:]
      knownCount = 0
    }
    let translations = found.sorted { $0.preference < $1.preference }
    known[number] = translations
    knownCount += translations.count
    return translations
  }
}

/// The subjects that were found by a name, and the wiki that each was found in.
///
/// A translation need not have the name, so ``TranslationRule`` cannot tell that it repeats such a result.
struct NamedSubjects {
  private var wikiIDs: [Int: Int] = [:]

  mutating func insert(_ article: Article) {
    if let number = article.wikidataNumber { wikiIDs[number] = article.storedWiki.id }
  }

  /// Whether the article's subject was found in another wiki.
  func hasTranslation(of article: Article) -> Bool {
    guard let number = article.wikidataNumber, let wikiID = wikiIDs[number] else { return false }
    return wikiID != article.storedWiki.id
  }
}

/// The articles whose name starts with what has been typed: an exact title first, and then by rank.
struct CompletionSearch {
  private struct Completion {
    let hit: ArticleHit
    let ranked: RankedArticle
    /// The score, with the bonus for being near.
    let points: Double
  }

  /// In metres. Around a point, what lies within this has the bonus.
  private static let nearRadius = 50_000.0
  private static let nearBonus = 2.0

  private let text: String
  private let shape: any Shape
  /// Passes the articles whose title starts with the text.
  private let titles: ArticleSelector
  /// Passes what the filter does, for articles that were found by another way.
  private let others: ArticleSelector
  private let surroundings: Circle?

  init(_ text: String, filter: Filter, selection: WikiSelection, shape: any Shape) throws {
    self.text = text
    self.shape = shape
    var withText = filter
    withText.text = [text, filter.text].compactMap { $0 }.joined(separator: " ")
    titles = try ArticleSelector(withText, in: selection, textScope: .titleStart(TitleStart(text)))
    others = try ArticleSelector(filter, in: selection, hidingTranslations: nil)
    surroundings = (shape as? Circle).flatMap {
      $0.isUnbounded ? Circle(center: $0.center, radius: Self.nearRadius) : nil
    }
  }

  func run(limit: Int, _ receive: HitReceiver) throws {
    let letters = FoldedText(text).scalars
    guard !letters.isEmpty, limit > 0 else { return }
    let snapshot = titles.snapshot
    let bearers = try NameLookup(selection: titles.selection).bearers(of: text)
    var starting = try snapshot.otherNames.articles(startingWith: letters)
    // Only the postings can answer quickly for the whole world, and they are used for a box.
    starting += try RankSearch(titles, in: surroundings == nil ? shape : BoundingBox.world).articles(limit: limit)
    if let surroundings { starting += try RankSearch(titles, in: surroundings).articles(limit: limit) }

    // `Bud` is a title that was typed in full, but `B.U.D.` and `Büd` only start like it.
    let exact = bearers.filter { $0.name.lowercased() == text.trimmed.lowercased() }
    let tiers = [
      exact.filter(\.isByTitle).map(\.article), exact.map(\.article), bearers.map(\.article) + starting,
    ]
    let hits = try tiers.flatMap(ranked).distinct(by: \.article.rowID)
    for hit in withoutTranslations(hits).prefix(limit) { try receive(hit) }
  }

  private func ranked(_ articles: [Article]) throws -> [ArticleHit] {
    let completions = try articles.compactMap { article -> Completion? in
      guard let hit = try others.hit(for: article, in: shape), try !titles.isHiddenByTranslation(article, in: shape)
      else { return nil }
      let ranked = RankedArticle(article)
      let bonus = surroundings?.measure(article.coordinate) == nil ? 0 : Self.nearBonus
      return Completion(hit: hit, ranked: ranked, points: ranked.rank.score + bonus)
    }
    return completions.sorted { $0.points == $1.points ? $0.ranked < $1.ranked : $0.points > $1.points }.map(\.hit)
  }

  /// A subject that was found by an other name may have been found in another language too.
  private func withoutTranslations(_ hits: [ArticleHit]) -> [ArticleHit] {
    var wikiOfSubject: [Int: Int] = [:]
    return hits.filter { hit in
      guard let number = hit.article.wikidataNumber else { return true }
      let wikiID = wikiOfSubject[number] ?? hit.article.storedWiki.id
      wikiOfSubject[number] = wikiID
      return wikiID == hit.article.storedWiki.id
    }
  }
}

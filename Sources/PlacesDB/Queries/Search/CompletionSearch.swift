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
  private static let longestCommonStart = 2
  private static let maximumContenderCount = 2000

  private let text: String
  private let letters: [UInt32]
  private let shape: any Shape
  /// Passes the articles whose title starts with the text.
  private let titles: ArticleSelector
  /// Passes what the filter does, for articles that were found by another way.
  private let others: ArticleSelector
  private let surroundings: Circle?

  init(_ text: String, filter: Filter, selection: WikiSelection, shape: any Shape) throws {
    self.text = text
    letters = FoldedText(text).scalars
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
    guard !letters.isEmpty, limit > 0 else { return }
    let bearers = try NameLookup(selection: titles.selection).bearers(of: text)
    // `Bud` is a title that was typed in full, but `B.U.D.` and `Büd` only start like it.
    let exact = bearers.filter { $0.name.lowercased() == text.trimmed.lowercased() }
    let tiers = try [
      exact.filter(\.isByTitle).map(\.article), exact.map(\.article), bearers.map(\.article) + starting(limit: limit),
    ]
    var subjects = NamedSubjects()
    var count = 0
    for hit in try tiers.flatMap(ranked).distinct(by: \.article.rowID)
    where count < limit && !subjects.hasTranslation(of: hit.article) {
      subjects.insert(hit.article)
      count += 1
      try receive(hit)
    }
  }

  /// At least the best articles whose title or other name starts with the text, of the shape and of the surroundings.
  private func starting(limit: Int) throws -> [Article] {
    let otherNames = titles.snapshot.otherNames
    let hasOtherNames = try titles.selection.wikis.contains(where: otherNames.hasAny)
    // Only the postings can answer quickly for the whole world, and they are used for a box.
    let regions: [any Region] = surroundings.map { [BoundingBox.world, $0] } ?? [shape]
    var found: [Article] = []
    var needsIndexOfNames = false
    for region in regions {
      let titled = try RankSearch(titles, in: region).articles(limit: limit)
      found += titled
      guard hasOtherNames, !needsIndexOfNames else { continue }
      let contenders = try contenders(in: region, outranking: titled.count == limit ? titled.last : nil)
      needsIndexOfNames = contenders == nil
      found += try contenders?.filter(hasStartingName) ?? []
    }
    return try found + (needsIndexOfNames ? otherNames.articles(startingWith: letters) : [])
  }

  /// The articles that an other name could bring in before the last title, or `nil` if the index of names is quicker.
  ///
  /// A start that a great many names share is shared by many titles too, so few articles outrank the last of those.
  private func contenders(in region: any Region, outranking last: Article?) throws -> [Article]? {
    guard letters.count <= Self.longestCommonStart else { return nil }
    let best = try RankSearch(others, in: region).articles(limit: Self.maximumContenderCount)
    let contenders = best.prefix { article in last.map(article.outranks) ?? true }
    return contenders.count < Self.maximumContenderCount ? Array(contenders) : nil
  }

  private func hasStartingName(_ article: Article) throws -> Bool {
    try titles.snapshot.otherNames.ofPage(article.pageID, in: article.storedWiki)
      .contains { FoldedText($0).scalars.starts(with: letters) }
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
}

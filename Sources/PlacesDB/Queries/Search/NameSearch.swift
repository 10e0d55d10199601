/// The articles of a shape that a name matches, the closest matches first and each sort of match best first.
final class NameSearch {
  /// How an article matches, from the closest.
  private enum Match {
    /// The name is all of its title or of an other name, in any spelling, or all but the title's qualifier.
    case name
    /// The name is all of its title, and it is the best such article anywhere.
    case title
    case wholeWords
    case partsOfWords
    case startOfOtherName
    case description
  }

  private struct Pass {
    let match: Match
    let region: any Region
    /// How many results there may be in all when this pass ends.
    var maximumCount = Int.max
  }

  /// In metres. What lies within the first is near enough to come before closer matches elsewhere.
  private static let nearRadii = [10_000.0, 50_000, 250_000, 1_000_000]
  /// Fewer letters start too many other names to say that one matches.
  private static let shortestStart = 3

  private let name: String
  private let filter: Filter
  private let selection: WikiSelection
  private let shape: any Shape
  private lazy var spellings = [name] + Spellings.others(of: name)
  private var named: [Article]?
  private var givenIDs: Set<Int> = []
  private var subjects = NamedSubjects()
  /// The articles with an other name that starts with the name, once they are read.
  private var starting: [Article]?

  init(_ name: String, filter: Filter, selection: WikiSelection, shape: any Shape) {
    self.name = name
    self.filter = filter
    self.selection = selection
    self.shape = shape
  }

  private var isBlank: Bool { name.allSatisfy(\.isWhitespace) }

  func run(limit: Int, _ receive: HitReceiver) throws {
    // Text that is too long is refused before anything is looked up.
    _ = try selector(for: name, in: .anywhere)
    guard !isBlank else { return }
    for pass in passes where givenIDs.count < limit {
      // What was given already is found again, and passed over.
      try find(pass, limit: limit + min(givenIDs.count, .max - limit)) { hit in
        let article = hit.article
        guard givenIDs.count < min(limit, pass.maximumCount), !subjects.hasTranslation(of: article),
          givenIDs.insert(article.rowID).inserted
        else { return }
        if pass.match == .name || pass.match == .title { subjects.insert(article) }
        try receive(hit)
      }
    }
  }

  /// Gives the matching articles by distance alone, however well each matches.
  func runNearest(limit: Int, order: PlacesQuery.Order, _ receive: HitReceiver) throws {
    guard !isBlank else { return }
    try NearestSearch(selector(for: name, in: .anywhere), in: shape, order: order).run(limit: limit, receive)
  }

  /// Around a point, each sort of match is sought in wider and wider circles.
  private var passes: [Pass] {
    func passes(_ matches: [Match], over regions: some Sequence<any Region>) -> [Pass] {
      regions.flatMap { region in matches.map { Pass(match: $0, region: region) } }
    }
    guard let circle = shape as? Circle, circle.isUnbounded else {
      return passes([.name, .wholeWords, .partsOfWords, .startOfOtherName, .description], over: [shape])
    }
    let rings: [any Region] = Self.nearRadii.map { Circle(center: circle.center, radius: $0) } + [circle]
    // Two namesakes nearby may come before the article of that very title, but nothing else does.
    let first =
      rings.prefix(2).map { Pass(match: .name, region: $0, maximumCount: 2) } + [Pass(match: .title, region: circle)]
    return first + passes([.name, .wholeWords, .partsOfWords], over: rings.prefix(1))
      + passes([.name, .wholeWords], over: rings.dropFirst())
      + passes([.partsOfWords, .startOfOtherName], over: rings)
      + passes([.description], over: rings)
  }

  private func find(_ pass: Pass, limit: Int, _ receive: HitReceiver) throws {
    func search(_ text: String, in scope: FilterConditions.TextScope) throws {
      try RankSearch(selector(for: text, in: scope), in: pass.region).run(limit: limit, receive)
    }
    func offer(_ articles: [Article]) throws {
      let conditions = try ArticleSelector(filter, in: selection, hidingTranslations: nil)
      let matching = try selector(for: name, in: .anywhere)
      for article in articles where try !matching.isHiddenByTranslation(article, in: shape) {
        try conditions.hit(for: article, in: pass.region).map(receive)
      }
    }
    switch pass.match {
    case .name: try offer(namedArticles())
    case .title:
      let letters = FoldedText(name).scalars
      try offer(Array(namedArticles().filter { FoldedText($0.title).scalars == letters }.prefix(1)))
    case .wholeWords:
      for text in spellings where text.utf8.count <= TextQuery.maximumLength {
        try search(text, in: .wholeWords(FoldedText(text).words))
      }
    case .partsOfWords: try search(name, in: .title)
    case .startOfOtherName: try offer(startingArticles())
    case .description: try search(name, in: .notTitleAlone)
    }
  }

  private func selector(for text: String, in scope: FilterConditions.TextScope) throws -> ArticleSelector {
    var filter = filter
    filter.text = [text, filter.text].compactMap { $0 }.joined(separator: " ")
    return try ArticleSelector(filter, in: selection, textScope: scope)
  }

  private func startingArticles() throws -> [Article] {
    let letters = FoldedText(name).scalars
    if starting == nil, letters.count >= Self.shortestStart {
      starting = try selection.snapshot.otherNames.articles(startingWith: letters)
    }
    return starting ?? []
  }

  /// The articles that have the name. The one that the name resolves to comes first.
  private func namedArticles() throws -> [Article] {
    if let named { return named }
    let lookup = NameLookup(selection: selection)
    let meant: [Article]
    do {
      meant = try NameResolver(selection).match(name).map { [$0.article] } ?? []
    } catch let error as PlacesError where error.code == .ambiguous {
      meant = error.candidates.compactMap(\.article)
    }
    let bearers = try lookup.bearers(of: name).map(\.article).sorted { $0.outranks($1) }
    named = try meant + bearers + lookup.relatives(of: name)
    return named ?? []
  }
}

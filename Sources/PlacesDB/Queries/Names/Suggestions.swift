/// Finds the articles whose names differ from a text by a typo or two.
struct Suggestions {
  private struct Suggestion {
    let article: Article
    let typoCount: Int
    /// Whether the text stands for all of its name, and not only for some of the words.
    let isWhole: Bool
  }

  private static let letterCounts = 3...80
  /// Each letter more makes some fifty more neighbours to look up.
  private static let longestWithNeighbours = 20
  private static let shortestWithTwoTypos = 7
  private static let maximumMisspeltCount = 2
  private static let mostLooseWordCount = 3
  private static let maximumRowCount = 300
  private static let maximumNameCount = 2000

  private let selector: ArticleSelector
  private let words: [[UInt32]]
  private let letters: [UInt32]
  private var snapshot: Snapshot { selector.snapshot }

  init(for text: String, selector: ArticleSelector) {
    self.selector = selector
    words = FoldedText(text).words
    letters = Array(words.joined())
  }

  /// The suggested articles: those with the fewest typos first, and among them the best.
  func articles(limit: Int) throws -> [Article] {
    guard Self.letterCounts.contains(letters.count) else { return [] }
    var found = try wholeNames()
    found += try titlesWithWords(isLastResort: found.isEmpty)
    found = try found.filter { try selector.passes($0.article, in: BoundingBox.world) }
    let sorted = (found.contains(where: \.isWhole) ? found.filter(\.isWhole) : found).sorted { left, right in
      left.typoCount != right.typoCount ? left.typoCount < right.typoCount : left.article.outranks(right.article)
    }
    return Array(sorted.map(\.article).distinct(by: \.rowID).prefix(limit))
  }

  /// The best known article whose whole name is one slip away, as the Eiffel Tower is from `Eifel Tower`.
  func bestWithWholeName() throws -> Article? {
    let found = try wholeNames().map(\.article).filter { try selector.passes($0, in: BoundingBox.world) }
    return found.max { $1.outranks($0) }
  }

  private func wholeNames() throws -> [Suggestion] {
    guard letters.count <= Self.longestWithNeighbours else { return [] }
    let neighbours = letters.neighbours.union(letters.soundalikes)
    let called = try snapshot.otherNames.articles(
      satisfying: TokenFormula(anyOf: neighbours.map(NameToken.matching)), limit: Self.maximumNameCount,
      where: neighbours.contains)
    return try (snapshot.articles.withTitle(among: neighbours) + called.map(\.article)).map {
      Suggestion(article: $0, typoCount: 1, isWhole: true)
    }
  }

  /// The words that no title has are the misspelt ones. As a last resort any word may be, or have two typos.
  private func titlesWithWords(isLastResort: Bool) throws -> [Suggestion] {
    let index = snapshot.textIndex
    func exactly(_ word: [UInt32]) -> TokenFormula.Clause { [[TextTokens.wholeWord(word)]] }
    func nearly(_ word: [UInt32]) -> TokenFormula.Clause { (word.neighbours + [word]).flatMap(exactly) }
    func search(asking clause: ([UInt32]) -> TokenFormula.Clause) throws -> [Suggestion] {
      try index.articles(satisfying: TokenFormula(clauses: words.map(clause)), limit: Self.maximumRowCount)
        .compactMap(suggestion(of:))
    }
    let unknown = try words.filter { word in
      try index.articles(satisfying: TokenFormula(clauses: [exactly(word)]), limit: 1).isEmpty
    }
    guard unknown.count <= Self.maximumMisspeltCount, words.allSatisfy({ $0.count <= Self.longestWithNeighbours })
    else { return [] }
    let close = unknown.isEmpty ? [] : try search { unknown.contains($0) ? nearly($0) : exactly($0) }
    guard close.isEmpty, isLastResort else { return close }
    return try search { word in
      if unknown.contains(word), word.count >= Self.shortestWithTwoTypos {
        return [[TextTokens.wholeWord(Array(word.prefix(4)), isPrefix: true)]]
      }
      return unknown.contains(word) || words.count <= Self.mostLooseWordCount ? nearly(word) : exactly(word)
    }
  }

  private func suggestion(of article: Article) -> Suggestion? {
    let own = FoldedText(article.title).words
    var typoCount = 0
    for word in words {
      let least = own.filter { abs($0.count - word.count) <= 2 }.map(word.typoCount).min() ?? .max
      guard least <= (word.count >= Self.shortestWithTwoTypos ? 2 : 1) else { return nil }
      typoCount += least
    }
    let isWhole = FoldedText(QualifiedName(article.title).base).words.count == words.count
    return Suggestion(article: article, typoCount: typoCount, isWhole: isWhole)
  }
}

/// Finds the articles whose names are a slip of the fingers away from a text.
struct Suggestions {
  private struct Suggestion {
    let article: Article
    let slipCount: Int
    /// Whether the text stands for all of its name, and not only for some of the words.
    let isWhole: Bool
  }

  private static let letterCounts = 3...80
  /// Each letter more makes some fifty more neighbours to look up.
  private static let longestWithNeighbours = 20
  private static let shortestWithTwoSlips = 7
  private static let greatestMisspeltCount = 2
  private static let mostLooseWordCount = 3
  private static let greatestRowCount = 300
  private static let greatestNameCount = 2000

  private let selector: ArticleSelector
  private let words: [[UInt32]]
  private let letters: [UInt32]
  private var reader: Reader { selector.reader }

  init(for text: String, selector: ArticleSelector) {
    self.selector = selector
    words = FoldedText(text).words
    letters = Array(words.joined())
  }

  /// The closest first, and of those the best.
  func articles(limit: Int) throws -> [Article] {
    guard Self.letterCounts.contains(letters.count) else { return [] }
    var found = try wholeNames()
    if reader.formatVersion >= 2 { found += try titlesWithWords(isLastResort: found.isEmpty) }
    found = try found.filter { try selector.passes($0.article, in: BoundingBox.world) }
    let sorted = (found.contains(where: \.isWhole) ? found.filter(\.isWhole) : found).sorted { left, right in
      left.slipCount != right.slipCount ? left.slipCount < right.slipCount : left.article.outranks(right.article)
    }
    return Array(sorted.map(\.article).distinct(by: \.rowID).prefix(limit))
  }

  private func wholeNames() throws -> [Suggestion] {
    guard letters.count <= Self.longestWithNeighbours else { return [] }
    let neighbours = letters.neighbours
    let expression = TokenFormula(anyOf: neighbours.map(NameTokens.token(ofName:))).expression
    let called = try reader.articles(
      withOtherNameMatching: expression, limit: Self.greatestNameCount, where: neighbours.contains)
    return try (reader.articles(withTitleAmong: neighbours) + called.map(\.article)).map {
      Suggestion(article: $0, slipCount: 1, isWhole: true)
    }
  }

  /// The words that no title has are the misspelt ones. As a last resort any word may be, or have two slips.
  private func titlesWithWords(isLastResort: Bool) throws -> [Suggestion] {
    let index = TokenTable(name: TextIndex.Content.words.rawValue, connection: reader.connection)
    func exactly(_ word: [UInt32]) -> String { TokenFormula(allOf: [String(letters: word)]).expression }
    func nearly(_ word: [UInt32]) -> String {
      TokenFormula(anyOf: (word.neighbours + [word]).map(String.init(letters:))).expression
    }
    func search(writing clause: ([UInt32]) -> String) throws -> [Suggestion] {
      try index.ids(matching: words.map(clause).joined(separator: " AND "), limit: Self.greatestRowCount)
        .compactMap { try suggestion(of: reader.article(id: $0)) }
    }
    let unknown = try words.filter { try index.ids(matching: exactly($0), limit: 1).isEmpty }
    guard unknown.count <= Self.greatestMisspeltCount, words.allSatisfy({ $0.count <= Self.longestWithNeighbours })
    else { return [] }
    let close = unknown.isEmpty ? [] : try search { unknown.contains($0) ? nearly($0) : exactly($0) }
    guard close.isEmpty, isLastResort else { return close }
    return try search { word in
      if unknown.contains(word), word.count >= Self.shortestWithTwoSlips { return exactly(Array(word.prefix(4))) + "*" }
      return unknown.contains(word) || words.count <= Self.mostLooseWordCount ? nearly(word) : exactly(word)
    }
  }

  private func suggestion(of article: Article) -> Suggestion? {
    let own = FoldedText(article.title).words
    var slipCount = 0
    for word in words {
      let least = own.filter { abs($0.count - word.count) <= 2 }.map(word.slipCount).min() ?? .max
      guard least <= (word.count >= Self.shortestWithTwoSlips ? 2 : 1) else { return nil }
      slipCount += least
    }
    let isWhole = FoldedText(QualifiedName(article.title).base).words.count == words.count
    return Suggestion(article: article, slipCount: slipCount, isWhole: isWhole)
  }
}

extension [UInt32] {
  /// All that one letter more, less, changed or swapped makes of it. Beyond a to z, only its own letters are tried.
  fileprivate var neighbours: Set<[UInt32]> {
    let alphabet = Set(self).union(allSatisfy { $0 >= 0x250 } ? [] : [UInt32](0x61...0x7a))
    var neighbours = Set<[UInt32]>(minimumCapacity: (2 * count + 1) * alphabet.count)
    func add(_ change: (inout [UInt32]) -> Void) {
      var copy = self
      change(&copy)
      if !copy.isEmpty, copy != self { neighbours.insert(copy) }
    }
    for index in 0...count {
      for letter in alphabet { add { $0.insert(letter, at: index) } }
      guard index < count else { continue }
      for letter in alphabet { add { $0[index] = letter } }
      add { $0.remove(at: index) }
      if index > 0 { add { $0.swapAt(index - 1, index) } }
    }
    return neighbours
  }

  /// The fewest such slips that make the other of it.
  fileprivate func slipCount(to other: [UInt32]) -> Int {
    var rows = [[Int](0...other.count)]
    for (index, letter) in enumerated() {
      var row = [index + 1]
      for (place, wanted) in other.enumerated() {
        var least = Swift.min(
          rows[index][place + 1] + 1, row[place] + 1, rows[index][place] + (letter == wanted ? 0 : 1))
        if index > 0, place > 0, letter == other[place - 1], self[index - 1] == wanted {
          least = Swift.min(least, rows[index - 1][place - 1] + 1)
        }
        row.append(least)
      }
      rows.append(row)
    }
    return rows[count][other.count]
  }
}

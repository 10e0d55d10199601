/// The ways to read a name that no article has as it was typed.
struct LooseName {
  /// A name and the qualifiers that follow it, the narrowest first.
  struct Split {
    let base: String
    let qualifiers: [String]
  }

  /// A last word that says what sort of place is meant, and need not be part of its title.
  struct GenericEnding {
    let base: String
    /// Whether the word is one for a town. Otherwise it is one for a sight.
    let meansTown: Bool
  }

  private static let maximumQualifierWordCount = 5
  private static let townWords: Set<String> = ["city", "town", "village"]
  private static let sightWords = Set(
    """
    abbey amphitheatre amphitheater arena basilica beach bridge building castle cathedral caves chapel church citadel \
    falls fort fortress fountain gallery garden gardens hill island islands lake memorial monastery monument mosque \
    mountain museum palace park plaza prison river ruins shrine square stadium statue temple theater theatre tower volcano
    """.split(separator: " ").map(String.init))

  /// Last words that people leave out, though a name with one of them means more than the name alone.
  private static let omittedWords = sightWords.union(["airport"])

  private let words: [String]

  init(_ name: String) { words = name.split(separator: " ").map(String.init) }

  /// `Eiffel Tower Paris France` read as if it had commas, with the longest name first.
  var splits: [Split] {
    words.indices.dropFirst().suffix(Self.maximumQualifierWordCount).reversed().flatMap { start in
      let base = text(0..<start)
      let pairs = (start + 1..<words.count).map { [text(start..<$0), text($0..<words.count)] }
      let ofAreas = pairs.filter { Qualifier($0[1]).isArea }
      return ([[text(start..<words.count)]] + ofAreas).map { Split(base: base, qualifiers: $0) }
    }
  }

  var genericEnding: GenericEnding? {
    guard words.count > 1, let last = words.last?.lowercased() else { return nil }
    guard Self.townWords.contains(last) || Self.sightWords.contains(last) else { return nil }
    return GenericEnding(base: text(0..<words.count - 1), meansTown: Self.townWords.contains(last))
  }

  /// Whether it is the other name and a generic word, as `Heathrow Airport` and `Mount Kilimanjaro` are.
  func isShortened(to name: String) -> Bool {
    let short = FoldedText(name).words
    guard let first = words.first?.lowercased(), let last = words.last?.lowercased() else { return false }
    return Self.omittedWords.contains(last) && FoldedText(text(0..<words.count - 1)).words == short
      || ["mount", "lake"].contains(first) && FoldedText(text(1..<words.count)).words == short
  }

  private func text(_ range: Range<Int>) -> String { words[range].joined(separator: " ") }
}

extension NameLookup {
  /// An article with this many times fewer links than another is too minor to be what was meant instead.
  private static let minorShare = 25.0
  /// Nearly any shorter name is one slip away from a better known one.
  private static let shortestMisspelt = 7
  private static let mostSaintWordCount = 4
  private static let churchWords = ["cathedral", "basilica", "abbey", "church"]
  private static let linkingWords = Set(FoldedText("of the de du des di del della da do von van").words)

  /// The Acropolis of Athens for `Acropolis Athens`.
  func withLinkingWords(_ name: String) throws -> [Article] {
    let typed = FoldedText(name).words
    guard typed.count > 1 else { return [] }
    return try titles(withWordsOf: name).filter { article in
      FoldedText(article.title).words.filter { typed.contains($0) || !Self.linkingWords.contains($0) } == typed
    }
  }

  /// Saint Basil's Cathedral for `St Basils`, best first.
  func churches(called name: String) throws -> [Article] {
    let words = FoldedText(name).words.map(String.init(letters:))
    guard ["st", "saint"].contains(words.first), words.last?.last == "s", words.count <= Self.mostSaintWordCount else {
      return []
    }
    let titles = ([name] + Spellings.others(of: name)).flatMap { saint in
      Self.churchWords.map { FoldedText(saint + " " + $0).scalars }
    }
    return try selection.snapshot.articles.withTitle(among: Set(titles)).filter(admits).sorted { $0.outranks($1) }
  }

  /// The best known article whose name is one slip away, if that is better known than a guess at the name as typed.
  func misspelt(_ name: String, outranking guess: Article) throws -> Article? {
    guard FoldedText(name).letters.count >= Self.shortestMisspelt else { return nil }
    let suggestions = Suggestions(for: name, selector: try ArticleSelector(Filter(), in: selection))
    return try suggestions.bestWithWholeName().flatMap { $0.outranks(guess) ? $0 : nil }
  }

  /// What the part of a name before its qualifiers could be, with the words forgiven that need not be in a title.
  func candidates(forBase base: String) throws -> [Article] {
    let own = try candidates(for: base)
    guard own.isEmpty else { return own }
    if case let churches = try churches(called: base), !churches.isEmpty { return churches }
    return try base.withoutLeadingThe.map(candidates(for:)).flatMap { $0.isEmpty ? nil : $0 }
      ?? withoutGenericWord(base.withoutLeadingThe ?? base)
  }

  /// The Louvre for `Louvre Museum`, but not Kyoto for `Kyoto Museum`.
  func withoutGenericWord(_ name: String) throws -> [Article] {
    guard let ending = LooseName(name).genericEnding else { return [] }
    let found = try articles(describedBy: ending, of: name)
    // The Eifel is a range of hills, and whoever types `Eifel Tower` has misspelt another name.
    guard let best = found.max(by: { $1.outranks($0) }), try misspelt(name, outranking: best) == nil else { return [] }
    return found
  }

  private func articles(describedBy ending: LooseName.GenericEnding, of name: String) throws -> [Article] {
    let candidates = try self.candidates(for: ending.base)
    guard !ending.meansTown else { return candidates.filter { $0.kind == .settlement || $0.kind == nil } }
    guard let best = candidates.max(by: { $1.outranks($0) }) else { return [] }
    let sights = candidates.filter { $0.kind?.isSight == true }
    guard best.kind == nil else { return best.kind?.isSight == true ? sights : [] }
    // Many towns have no kind. A qualifier gives one away, as does a region or a museum that is named after it.
    let isArea = NamedArea.all(called: ending.base).contains(where: \.sort.isName)
    let namedAfter = try titles(withWordsOf: name, limit: 1).first?.numbers.likelyLinks ?? 0
    return !best.isBare || isArea || namedAfter * Self.minorShare > best.numbers.likelyLinks ? [] : [best]
  }
}

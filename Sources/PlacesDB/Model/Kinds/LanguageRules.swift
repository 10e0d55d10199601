/// Reads the descriptions and titles of a language other than English, by the grammar that its vocabulary names.
final class LanguageRules {
  private let grammar: Vocabulary.Grammar
  private var phrase: Phrase

  init(_ vocabulary: Vocabulary) {
    grammar = vocabulary.grammar
    phrase = Phrase(vocabulary)
  }

  func meaning(of description: String) -> DescriptionMeaning {
    guard grammar != .unspaced else { return meaning(ofUnspaced: description) }
    phrase.replace(with: description)
    var meaning = DescriptionMeaning(isAncient: phrase.saysAncient, isGone: phrase.saysRazed)
    phrase.replace(with: QualifiedName(description).base)
    meaning.noun = firstNoun(in: .description, orEnding: .descriptionEnding)
    meaning.isGone = meaning.isGone || phrase.saysGone
    return meaning
  }

  /// The noun in a title's brackets, or else in its name.
  func noun(ofTitle title: String, isLandmark: Bool) -> Vocabulary.Noun? {
    let name = QualifiedName(title)
    if let noun = name.bracketed.flatMap(noun(inBrackets:)) { return noun }
    guard grammar != .unspaced else { return noun(ofUnspacedName: name.base, isLandmark: isLandmark) }
    // A name that is one bare noun is more likely a village's.
    let isOneWord = !name.base.trimmed.contains(" ")
    phrase.replace(with: grammar == .compounds ? name.base : Self.withoutProperNames(name.base))
    if isOneWord, !isLandmark, phrase.wholeNoun(in: .title) != nil { return nil }
    if let noun = firstNoun(in: .title, orEnding: .titleEnding) { return noun }
    guard isLandmark else { return nil }
    phrase.replace(with: name.base)
    return firstNoun(in: .landmarkTitle, orEnding: .titleEnding) ?? firstNoun(in: .title, orEnding: .titleEnding)
  }

  /// The first noun before the first preposition.
  private func firstNoun(in context: Vocabulary.Context, orEnding ending: Vocabulary.Context) -> Vocabulary.Noun? {
    for word in 0..<phrase.headCount {
      if let noun = phrase.noun(startingWith: word, in: context), !isModifier(word) { return noun }
      if grammar == .compounds, !isModifier(word), let noun = phrase.suffix(of: word, in: ending) { return noun }
    }
    return nil
  }

  /// Whether a word only leads a compound, as in Burg-Hotel.
  private func isModifier(_ word: Int) -> Bool { grammar == .compounds && phrase.isHyphenated(word + 1) }

  /// `(станция метро)` says what the subject is, but `(Landkreis Harz)` and `(京都市)` say where.
  private func noun(inBrackets text: Substring) -> Vocabulary.Noun? {
    let words = QualifiedName(String(text)).base
    phrase.replace(with: words)
    let mayHoldName = grammar == .unspaced || words.contains(where: \.isUppercase)
    let noun =
      mayHoldName ? phrase.wholeNoun(in: .description) : firstNoun(in: .description, orEnding: .descriptionEnding)
    return noun.map { Vocabulary.Noun(kind: $0.kind, isVague: false) }
  }

  /// The capital tells the town Біла Церква from Андріївська церква, which is a church.
  private static func withoutProperNames(_ name: String) -> String {
    let words = name.split(separator: " ").enumerated().map { index, word in
      let letters = word.unicodeScalars.dropFirst(index == 0 ? 1 : 0)
      // A stand-in keeps the words on either side from being read as one noun.
      return letters.contains(where: \.properties.isUppercase) ? "x" : word
    }
    return words.joined(separator: " ")
  }

  /// The last clause that ends in a noun decides, since earlier ones tend to say where.
  private func meaning(ofUnspaced description: String) -> DescriptionMeaning {
    phrase.replace(with: description)
    let isRazed = phrase.hasInside(.razed) && !phrase.hasInside(.standing)
    var meaning = DescriptionMeaning(isAncient: phrase.hasInside(.ancient), isGone: isRazed)
    phrase.replace(with: String(description.prefix { $0 != "(" && $0 != "（" }))
    let nouns = (0..<phrase.wordCount).compactMap { phrase.suffix(of: $0, in: .description) }
    meaning.noun = nouns.last
    return meaning
  }

  private func noun(ofUnspacedName name: String, isLandmark: Bool) -> Vocabulary.Noun? {
    phrase.replace(with: name)
    guard phrase.wordCount > 0 else { return nil }
    let last = phrase.wordCount - 1
    let noun = phrase.prefix(in: .titleStart) ?? phrase.suffix(of: last, in: .title)
    return noun ?? (isLandmark ? phrase.suffix(of: last, in: .landmarkTitle) : nil)
  }
}

/// Reads English descriptions, and titles in Latin letters.
struct EnglishRules {
  private let vocabulary = VocabularyFiles.english
  private var phrase = Phrase(VocabularyFiles.english)

  mutating func meaning(of description: String) -> DescriptionMeaning {
    let parts = QualifiedName(description)
    phrase.replace(with: parts.base)
    var meaning = DescriptionMeaning(noun: headNoun() ?? impliedNoun(of: parts))
    if meaning.noun?.kind == .other, phrase.mayBeExhibit { return self.meaning(ofPossibleExhibit: description) }
    if meaning.noun == nil { meaning.lastResort = kindAfterBreak() }
    if meaning.noun?.kind == .settlement { meaning.isAncient = phrase.saysAncient }
    // Only a sight can be gone, so the other descriptions are not read to their ends.
    guard meaning.needsTitle || meaning.noun?.kind.isSight == true else { return meaning }
    let saysGone = phrase.saysGone
    if !parts.qualifier.isEmpty { phrase.replace(with: description) }
    meaning.isGone = saysGone || phrase.saysRazed
    return meaning
  }

  /// A ship or a former church is a sight only where it is on display.
  private mutating func meaning(ofPossibleExhibit description: String) -> DescriptionMeaning {
    phrase.replace(with: description)
    return DescriptionMeaning(noun: Vocabulary.Noun(kind: phrase.saysDisplayed ? .museum : .other, isVague: false))
  }

  /// Without a noun, a leading year means an event, and a lifespan a person.
  private func impliedNoun(of description: QualifiedName) -> Vocabulary.Noun? {
    if phrase.wordCount > 0, phrase.isYear(0) { return Vocabulary.Noun(kind: .event, isVague: false) }
    return Self.hasLifespan(description) ? Vocabulary.Noun(kind: .person, isVague: false) : nil
  }

  /// "Extension of the metro" is transport, but "Ceilings of the museum" is not a museum.
  private func kindAfterBreak() -> ArticleKind? {
    let nouns = (phrase.headCount..<phrase.wordCount).lazy.compactMap { phrase.noun(endingWith: $0, in: .description) }
    return nouns.first.flatMap { $0.kind.isSight ? nil : $0.kind }
  }

  /// The last noun before the first preposition. A vague one gives way to the noun before it, as in "church building".
  private func headNoun() -> Vocabulary.Noun? {
    if let noun = phrase.nounAcrossBreak(in: .description) { return noun }
    // "Mosque and mausoleum" is first of all a mosque.
    if let and = phrase.firstAnd, let noun = phrase.noun(endingWith: and - 1, in: .description), noun.isClearSight {
      return noun
    }
    guard let last = (0..<phrase.headCount).last(where: { phrase.noun(endingWith: $0, in: .description) != nil }),
      let noun = phrase.noun(endingWith: last, in: .description)
    else { return nil }
    guard noun.isVague, noun.kind == .building, last > 0,
      let before = phrase.noun(endingWith: last - 1, in: .description),
      before.kind.isSight
    else { return noun }
    return before
  }

  mutating func kind(ofTitle title: String, type: String?) -> ArticleKind? {
    let name = QualifiedName(title)
    if let kind = name.bracketed.flatMap({ kind(inBrackets: $0) }) { return kind }
    phrase.replace(with: name.base)
    let typeKind = type.flatMap(vocabulary.kind(ofType:))
    let isLandmark = type == "landmark"
    guard phrase.wordCount > 0 else { return typeKind }
    if let noun = phrase.nounAcrossBreak(in: .title) { return noun.kind }
    let last = phrase.noun(endingWith: phrase.headCount - 1, in: .title)
    if let last, !last.isVague, phrase.wordCount > 1 { return last.kind }
    if let typeKind { return typeKind }
    if last == nil, (0..<phrase.wordCount).contains(where: phrase.isYear) { return .event }
    // Towns have names such as Château-Thierry, and Castle Rock, Colorado.
    let words = (0..<phrase.headCount).filter { isLandmark || !phrase.isHyphenated($0 + 1) && !phrase.isHyphenated($0) }
    let nouns = words.compactMap { word -> Vocabulary.Noun? in
      let noun = phrase.noun(endingWith: word, in: .title)
      // A vague noun leads a name or ends it. In the middle, as in Marina Bay Sands, it says where.
      return noun?.isVague == true && word > 0 && word < phrase.headCount - 1 ? nil : noun
    }
    // A clear noun that leads is the name's own, as in Musée Jean Moulin. A ship's beats even a vague one at the end.
    let leading = words.first == 0 ? phrase.noun(endingWith: 0, in: .title) : nil
    if let leading, !leading.isVague, last == nil || leading.kind == .other { return leading.kind }
    if let noun = (last == nil ? nouns.last { !$0.isVague } : nil) ?? nouns.last {
      let mayBeTown = name.hasComma && !isLandmark && phrase.wordCount <= (noun.isVague ? 2 : 1)
      return mayBeTown ? nil : noun.kind
    }
    if let noun = (0..<phrase.headCount).reversed().lazy.compactMap(phrase.ending).first { return noun.kind }
    guard isLandmark else { return nil }
    if Self.isCallSign(name.base) { return .organization }
    return (0..<min(2, phrase.wordCount)).lazy.compactMap { [phrase] in phrase.noun(endingWith: $0, in: .landmarkTitle)
    }.first?.kind
  }

  /// `(cemetery)` says what it is, and so does `(Paris Métro)`, but `(Mexico City)` says where.
  private mutating func kind(inBrackets text: Substring) -> ArticleKind? {
    phrase.replace(with: String(text))
    if phrase.saysRazed { return .other }
    guard phrase.wordCount > 0, let noun = phrase.noun(endingWith: phrase.wordCount - 1, in: .description) else {
      return nil
    }
    let isCommonNoun = text.split(separator: " ").last?.first?.isLowercase == true
    return isCommonNoun || noun.kind == .transport && !noun.isVague ? noun.kind : nil
  }

  /// Thousands of North American radio stations have the type landmark, and only a title such as KDAY.
  private static func isCallSign(_ name: String) -> Bool {
    let letters = name.utf8.prefix { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains($0) }
    guard letters.count == 4, name.trimmed.utf8.count == 4 else { return false }
    return letters.first == UInt8(ascii: "K") || letters.first == UInt8(ascii: "W")
  }

  /// As in `(1812–1870)` or `(born 1950)`.
  private static func hasLifespan(_ description: QualifiedName) -> Bool {
    guard let text = description.bracketed else { return false }
    return text.hasPrefix("born") || text.hasPrefix("died") || text.contains("–") && text.last?.isNumber == true
  }
}

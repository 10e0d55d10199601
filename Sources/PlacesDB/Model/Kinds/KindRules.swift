/// Works out an article's kind from its description, its title and its type, in that order.
package struct KindRules {
  /// The revision of the rules, to be raised with any change to them. A change to the vocabulary shows by itself.
  private static let revision = 1

  /// What a file notes of the rules that gave its kinds.
  static var version: Int { Vocabulary.standard.digest.value &+ revision }

  private var phrase = Phrase()

  package init() {}

  /// The vocabulary's descriptions are English, so those of another language are not read.
  mutating func kind(of record: ArticleRecord, in wiki: StoredWiki) -> ArticleKind? {
    record.givenKind?.kind
      ?? kind(title: record.title, description: wiki.isEnglish ? record.description : nil, type: record.type)
  }

  package mutating func kind(title: String, description: String?, type: String?) -> ArticleKind? {
    guard let description else { return kind(ofTitle: title, type: type) }
    let parts = QualifiedName(description)
    phrase.replace(with: parts.base)
    let isGone = phrase.saysGone
    let kind: ArticleKind?
    if let noun = headNoun() {
      kind = noun.isVague ? refine(noun.kind, by: self.kind(ofTitle: title, type: type)) : noun.kind
    } else if phrase.wordCount > 0, phrase.isYear(0) {
      kind = .event
    } else {
      let later = (phrase.headCount..<phrase.wordCount).lazy.compactMap { [phrase] in
        phrase.noun(endingWith: $0, in: .description)
      }
      // "Extension of the metro" is transport, but "Ceilings of the museum" is not a museum.
      let laterKind = later.first.flatMap { $0.kind.isSight ? nil : $0.kind }
      kind = Self.hasLifespan(parts) ? .person : self.kind(ofTitle: title, type: type) ?? laterKind
    }
    return isGone && kind?.isSight == true ? .other : kind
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

  /// "Building" may be any sight, and "district" a neighbourhood or a region.
  private func refine(_ vague: ArticleKind, by other: ArticleKind?) -> ArticleKind {
    guard let other else { return vague }
    let areas: [ArticleKind] = [.settlement, .region]
    if areas.contains(vague) { return areas.contains(other) ? other : vague }
    return other.isSight && other != .nature && vague != .park && vague != .nature ? other : vague
  }

  private mutating func kind(ofTitle title: String, type: String?) -> ArticleKind? {
    let name = QualifiedName(title)
    if let kind = name.bracketed.flatMap({ kind(inBrackets: $0) }) { return kind }
    phrase.replace(with: name.base)
    let typeKind = type.flatMap { Vocabulary.standard.kindOfType[$0] }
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
    return (0..<min(2, phrase.wordCount)).lazy.compactMap { [phrase] in phrase.noun(endingWith: $0, in: .landmarkTitle)
    }.first?.kind
  }

  /// `(cemetery)` says what it is, and so does `(Paris Métro)`, but `(Mexico City)` says where.
  private mutating func kind(inBrackets text: Substring) -> ArticleKind? {
    phrase.replace(with: String(text))
    guard phrase.wordCount > 0, let noun = phrase.noun(endingWith: phrase.wordCount - 1, in: .description) else {
      return nil
    }
    let isCommonNoun = text.split(separator: " ").last?.first?.isLowercase == true
    return isCommonNoun || noun.kind == .transport && !noun.isVague ? noun.kind : nil
  }

  /// As in `(1812–1870)` or `(born 1950)`.
  private static func hasLifespan(_ description: QualifiedName) -> Bool {
    guard let text = description.bracketed else { return false }
    return text.hasPrefix("born") || text.hasPrefix("died") || text.contains("–") && text.last?.isNumber == true
  }
}

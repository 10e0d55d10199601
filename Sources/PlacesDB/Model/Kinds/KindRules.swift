/// Works out an article's kind from its description, its title and its type, in that order.
package struct KindRules {
  /// The revision of the rules, to be raised with any change to them. A change to a vocabulary shows by itself.
  private static let revision = 2

  /// What a file notes of the rules that gave its kinds.
  static let version = VocabularyFiles.digest.value &+ revision

  private var english = EnglishRules()
  /// The rules of each other language that has come up, or `nil` for one that has no vocabulary.
  private var otherLanguages: [String: LanguageRules?] = [:]

  package init() {}

  mutating func kind(of record: ArticleRecord, in wiki: StoredWiki) -> ArticleKind? {
    record.givenKind?.kind
      ?? kind(title: record.title, description: record.description, type: record.type, language: wiki.otherLanguage)
  }

  /// The kind of an article whose wiki has this language's code, where `nil` is English.
  package mutating func kind(title: String, description: String?, type: String?, language: String? = nil)
    -> ArticleKind?
  {
    let fallback: ArticleKind? = type == "landmark" ? .landmark : nil
    guard let description, let meaning = meaning(of: description, in: language) else {
      return kind(ofTitle: title, type: type, in: language) ?? fallback
    }
    let titleKind = meaning.needsTitle ? kind(ofTitle: title, type: type, in: language) : nil
    return meaning.kind(givenTitle: titleKind, fallback: fallback)
  }

  /// `nil` if the language has no vocabulary. English words would be false friends there.
  private mutating func meaning(of description: String, in language: String?) -> DescriptionMeaning? {
    guard let language else { return english.meaning(of: description) }
    return rules(of: language)?.meaning(of: description)
  }

  /// The English rules serve every language, since they know the types and the nouns of many names in Latin letters.
  private mutating func kind(ofTitle title: String, type: String?, in language: String?) -> ArticleKind? {
    guard let own = rules(forTitle: title, in: language)?.noun(ofTitle: title, isLandmark: type == "landmark") else {
      return english.kind(ofTitle: title, type: type)
    }
    guard own.isVague else { return own.kind }
    return english.kind(ofTitle: title, type: type) ?? own.kind
  }

  /// The rules of the wiki's language or, if that has none, those that the title's script suggests.
  private mutating func rules(forTitle title: String, in language: String?) -> LanguageRules? {
    if let language, let own = rules(of: language) { return own }
    guard let guess = VocabularyFiles.language(ofScriptOf: title) else { return nil }
    return rules(of: guess)
  }

  private mutating func rules(of language: String) -> LanguageRules? {
    if let known = otherLanguages[language] { return known }
    let rules = VocabularyFiles.vocabulary(of: language).map(LanguageRules.init)
    otherLanguages.updateValue(rules, forKey: language)
    return rules
  }
}

/// Finds all the articles that a name could be, in the wikis that are asked.
struct NameLookup {
  let selection: WikiSelection
  private var snapshot: Snapshot { selection.snapshot }

  /// The articles whose title or other name has the same letters, whatever their case, accents and punctuation.
  func bearers(of name: String) throws -> [NamedArticle] {
    let letters = FoldedText(name).scalars
    let titled = try snapshot.articles.titledLike(name).map { NamedArticle(article: $0, name: $0.title) }
    let formula = TokenFormula(allOf: [NameToken.matching(letters)])
    let called = letters.isEmpty ? [] : try snapshot.otherNames.articles(satisfying: formula) { $0 == letters }
    return (titled + called).filter { selection.contains($0.article) }
  }

  /// The articles whose title is the name with a qualifier, as `Bath, Somerset` is for `Bath`.
  func namesakes(of name: String) throws -> [Article] {
    let letters = FoldedText(name).scalars
    guard !letters.isEmpty, name.utf8.count <= TextQuery.maximumLength else { return [] }
    let formula = TokenFormula(allOf: [TextTokens.qualifiedName(letters)])
    return try snapshot.textIndex.articles(satisfying: formula).filter { article in
      let parts = QualifiedName(article.title)
      return parts.isQualified && FoldedText(parts.base).scalars == letters && selection.contains(article)
    }
  }

  /// The bearers of the name's other spellings, and the namesakes of any spelling, best first.
  func relatives(of name: String) throws -> [Article] {
    guard name.utf8.count <= TextQuery.maximumLength else { return [] }
    let spellings = Spellings.others(of: name)
    let found = try spellings.flatMap(bearers).map(\.article) + ([name] + spellings).flatMap(namesakes)
    return found.distinct(by: \.rowID).sorted { $0.outranks($1) }
  }
}

extension Snapshot {
  /// The article that has exactly this as one of its other names.
  package func article(alsoCalled name: String, in wiki: StoredWiki) throws -> Article? {
    let lookup = NameLookup(selection: WikiSelection([wiki.wiki.name], in: self))
    return try lookup.bearers(of: name).first { $0.name == name }?.article
  }
}

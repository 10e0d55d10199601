/// Finds all the articles that a name could be, in the wikis that are asked.
struct NameLookup {
  let selection: WikiSelection
  private var reader: Reader { selection.reader }

  /// Those whose title or other name has the same letters, whatever their case, accents and punctuation.
  func bearers(of name: String) throws -> [NamedArticle] {
    let letters = FoldedText(name).scalars
    let titled = try reader.articles(titledLike: name).map { NamedArticle(article: $0, name: $0.title) }
    let expression = TokenFormula(allOf: [NameTokens.token(ofName: letters)]).expression
    let called = letters.isEmpty ? [] : try reader.articles(withOtherNameMatching: expression) { $0 == letters }
    return (titled + called).filter { selection.contains($0.article) }
  }

  /// Those whose title is the name with a qualifier, as `Bath, Somerset` is for `Bath`.
  func namesakes(of name: String) throws -> [Article] {
    let letters = FoldedText(name).scalars
    guard !letters.isEmpty, name.utf8.count <= TextQuery.greatestLength else { return [] }
    let hasWordIndex = reader.formatVersion >= 2
    let expression =
      hasWordIndex
      ? TokenFormula(allOf: [NameTokens.token(ofName: letters)]).expression
      : TextTokens.formula(for: try TextQuery(name), titleOnly: true, types: []).expression
    let content: TextIndex.Content = hasWordIndex ? .words : .parts
    let ids = try TokenTable(name: content.rawValue, connection: reader.connection).ids(matching: expression)
    return try ids.compactMap { id in
      let article = try reader.article(id: id)
      let parts = QualifiedName(article.title)
      let isNamesake = parts.isQualified && FoldedText(parts.base).scalars == letters
      return isNamesake && selection.contains(article) ? article : nil
    }
  }

  /// The bearers of its other spellings, and the namesakes of any, best first.
  func relatives(of name: String) throws -> [Article] {
    guard name.utf8.count <= TextQuery.greatestLength else { return [] }
    let spellings = Spellings.others(of: name)
    let found = try spellings.flatMap(bearers).map(\.article) + ([name] + spellings).flatMap(namesakes)
    return found.distinct(by: \.rowID).sorted { $0.outranks($1) }
  }
}

extension Reader {
  /// The article that has exactly this as one of its other names.
  package func article(alsoCalled name: String, in wiki: StoredWiki) throws -> Article? {
    let lookup = NameLookup(selection: WikiSelection([wiki.wiki.name], in: self))
    return try lookup.bearers(of: name).first { $0.name == name }?.article
  }
}

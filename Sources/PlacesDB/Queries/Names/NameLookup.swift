/// Finds all the articles that a name could be, in the wikis that are asked.
struct NameLookup {
  let selection: WikiSelection
  private var snapshot: Snapshot { selection.snapshot }

  func admits(_ article: Article) throws -> Bool {
    try selection.contains(article) && snapshot.savedTraces.shows(article)
  }

  /// The articles whose title or other name has the same letters, whatever their case, accents and punctuation.
  func bearers(of name: String) throws -> [NamedArticle] {
    let letters = FoldedText(name).scalars
    let titled = try snapshot.articles.titledLike(name).map { NamedArticle(article: $0, name: $0.title) }
    let formula = TokenFormula(allOf: [NameToken.matching(letters)])
    let called = letters.isEmpty ? [] : try snapshot.otherNames.articles(satisfying: formula) { $0 == letters }
    return try (titled + called).filter { try admits($0.article) }
  }

  /// The articles whose title is the name with a qualifier, as `Bath, Somerset` is for `Bath`.
  func namesakes(of name: String) throws -> [Article] {
    let letters = FoldedText(name).scalars
    guard !letters.isEmpty, name.utf8.count <= TextQuery.maximumLength else { return [] }
    let formula = TokenFormula(allOf: [TextTokens.qualifiedName(letters)])
    return try snapshot.textIndex.articles(satisfying: formula).filter { article in
      let parts = QualifiedName(article.title)
      return try parts.isQualified && FoldedText(parts.base).scalars == letters && admits(article)
    }
  }

  /// The bearers of the name's other spellings, and the namesakes of any spelling, best first.
  func relatives(of name: String) throws -> [Article] {
    guard name.utf8.count <= TextQuery.maximumLength else { return [] }
    let spellings = Spellings.others(of: name)
    let found = try spellings.flatMap(bearers).map(\.article) + ([name] + spellings).flatMap(namesakes)
    return try (found + city(named: name, beside: found)).distinct(by: \.rowID).sorted { $0.outranks($1) }
  }

  /// The bearers of a name and its relatives.
  func candidates(for name: String) throws -> [Article] {
    try (bearers(of: name).map(\.article) + relatives(of: name)).distinct(by: \.rowID)
  }

  /// The best articles whose titles have all of the name's words whole.
  func titles(withWordsOf name: String, limit: Int = 12) throws -> [Article] {
    let words = FoldedText(name).words
    guard !words.isEmpty, name.utf8.count <= TextQuery.maximumLength else { return [] }
    let selector = try ArticleSelector(Filter(text: name), in: selection, textScope: .wholeWords(words))
    return try RankSearch(selector, in: BoundingBox.world).articles(limit: limit)
  }

  /// The towns whose titles add a river or the like to the name, as Newcastle upon Tyne does.
  func townsWithLongerNames(than name: String) throws -> [Article] {
    let words = FoldedText(name).words
    return try titles(withWordsOf: name).filter { article in
      let own = FoldedText(article.title).words
      let next = own.dropFirst(words.count).first.map(String.init(letters:))
      return own.starts(with: words) && ["upon", "on", "am", "sur"].contains(next) && article.mayHoldPlaces
    }
  }

  /// The article of the country that is called so in some language, or has this code of three letters.
  func countries(called name: String) throws -> [Article] {
    // Any other two letters are more often a city's initials or a state's code.
    guard name.count > 2 || ["UK", "US"].contains(name.uppercased()) else { return [] }
    // Many a code is also a word or a town.
    let isCode = name.isAcronym || ["UK", "USA", "UAE"].contains(name.uppercased())
    let areas = NamedArea.all(called: name).filter { $0.sort == .countryName || $0.sort == .countryCode && isCode }
    return try areas.compactMap(\.country).distinct(by: \.self).flatMap { try bearers(of: $0.name).map(\.article) }
  }

  /// New York City for `New York`: a city's title has the word only to tell it from the state or country.
  private func city(named name: String, beside others: [Article]) throws -> [Article] {
    guard NamedArea.all(called: name).contains(where: \.sort.isName) else { return [] }
    return try bearers(of: name + " City").map(\.article).filter { city in
      Qualifier(name).contains(city.coordinate)
        && others.allSatisfy { $0.numbers.likelyLinks < 2 * city.numbers.likelyLinks }
    }
  }
}

extension Snapshot {
  /// The article that has exactly this as one of its other names.
  package func article(alsoCalled name: String, in wiki: StoredWiki) throws -> Article? {
    let lookup = NameLookup(selection: WikiSelection([wiki.wiki.name], in: self))
    return try lookup.bearers(of: name).first { $0.name == name }?.article
  }
}

/// The article that a name means, and how sure that is.
package struct NameMatch: Sendable {
  package enum Basis: Sendable {
    /// The name is the article's title or one of its other names.
    case exact
    /// The name is the article's title or one of its other names, but for case, accents or punctuation.
    case alike
    /// Another spelling of the name is the article's title or other name, or the name's qualifier points to the
    /// article.
    case inferred
    /// The article is by far the best known of the name's namesakes.
    case likeliest
  }

  package let article: Article
  package let basis: Basis
  /// The other candidates, best first.
  let others: [Article]

  /// What the user must be told if the article is taken for what they typed.
  package func notice(for typed: String) -> Notice? {
    guard basis == .inferred || basis == .likeliest else { return nil }
    let listed = others.prefix(3).map(\.title) + (others.count > 3 ? ["and \((others.count - 3).grouped) more"] : [])
    let rest = others.isEmpty ? "" : " It could also be: \(listed.joined(separator: "; "))."
    return Notice("Taking '\(typed)' as \(article.title) (\(article.coordinate)).\(rest)")
  }
}

/// Settles which one article a name means.
struct NameResolver {
  /// How many times as many links a candidate needs as the next, to be taken for the name.
  private static let clearLead = 3.0
  /// Capitals up to this long are more likely an abbreviation than a name.
  private static let longestAbbreviation = 3
  private let lookup: NameLookup

  init(_ selection: WikiSelection) { lookup = NameLookup(selection: selection) }

  /// As `match`, but a guess or a list of candidates also has the well-known articles that may have been meant.
  func matchOfferingRivals(_ typed: String) throws -> NameMatch? {
    let rivals = Rivals(lookup: lookup)
    let match: NameMatch?
    do {
      match = try self.match(typed)
    } catch let error as PlacesError where error.code == .ambiguous {
      let candidates = error.candidates.compactMap(\.article)
      guard let best = candidates.first else { throw error }
      let better = try rivals.betterKnown(than: best, for: typed)
      let misspelt = try lookup.misspelt(typed, outranking: better.first ?? best).map { [$0] } ?? []
      throw Self.ambiguous(typed, among: (misspelt + better + candidates).distinct(by: \.rowID))
    }
    guard let match, match.basis != .exact else { return match }
    if match.basis == .alike { return try rivals.doubting(match, for: typed) }
    let better = try rivals.betterKnown(than: match.article, for: typed)
    guard match.basis == .likeliest else {
      return NameMatch(article: match.article, basis: .inferred, others: (better + match.others).distinct(by: \.rowID))
    }
    if let first = better.first, Rivals.overwhelm(match.article, rivals: [first]),
      LooseName(first.title).isShortened(to: typed)
    {
      let others = better.dropFirst() + [match.article] + match.others
      return NameMatch(article: first, basis: .inferred, others: others.distinct(by: \.rowID))
    }
    guard Rivals.overwhelm(match.article, rivals: better) else {
      return NameMatch(
        article: match.article, basis: match.basis, others: (better + match.others).distinct(by: \.rowID))
    }
    throw Self.ambiguous(typed, among: (better + [match.article] + match.others).distinct(by: \.rowID))
  }

  /// `nil` if nothing has the name. Throws if several things could.
  func match(_ typed: String) throws -> NameMatch? {
    let name = typed.replacing(ascii: "_", with: " ")
    let bearers = try lookup.bearers(of: name).filter { Self.keepsQualifierApart($0.name, asIn: name) }
    let exact = bearers.filter { $0.name == name }
    if let article = try only(among: [exact.filter(\.isByTitle), exact], for: typed) {
      return NameMatch(article: article, basis: .exact, others: [])
    }
    let caseless = bearers.filter { $0.name.lowercased() == name.lowercased() }
    if name.isAcronym, name.allSatisfy(\.isASCII), name.count <= Self.longestAbbreviation {
      return try country(name) ?? abbreviated(typed, caseless: caseless)
    }
    let plain = bearers.filter { !$0.name.isAcronym }
    // Köln is not the station KOLN, which lacks its accent too.
    let alike = name.allSatisfy(\.isASCII) || name.isAcronym ? bearers : plain
    if caseless.isEmpty, alike.count(where: \.isByTitle) > 1 {
      // Whoever types Krakow does not mean the village of Krąków.
      let titled = inPreferredWiki(alike.filter(\.isByTitle).map(\.article))
      if titled.count > 1 { return try likeliest(of: titled, for: typed) }
    }
    guard
      let article = try only(
        among: [caseless.filter(\.isByTitle), caseless, alike.filter(\.isByTitle), alike], for: typed)
    else {
      guard name.utf8.count <= TextQuery.maximumLength else { return try placed(name) }
      return try placed(name) ?? qualified(name) ?? country(name)
        ?? likeliest(of: lookup.relatives(of: name), for: typed, besides: bearers.map(\.article)) ?? loosely(name)
    }
    let isDoubtful = plain.isEmpty && name.contains(where: \.isUppercase) && !name.isAcronym
    guard isDoubtful else { return NameMatch(article: article, basis: .alike, others: []) }
    return try likeliest(of: lookup.relatives(of: name), for: typed, besides: [article])
      ?? NameMatch(article: article, basis: .inferred, others: [])
  }

  /// The United States for `USA`, and Germany for `Deutschland`, if the wiki has no such other name.
  private func country(_ name: String) throws -> NameMatch? {
    let countries = inPreferredWiki(try lookup.countries(called: name))
    guard countries.count == 1 else { return nil }
    let others = try lookup.candidates(for: name).filter { $0.rowID != countries[0].rowID }
    return NameMatch(article: countries[0], basis: .inferred, others: others)
  }

  /// `LA` is not Lâ. `ULM` may be Ulm, but the user is told.
  private func abbreviated(_ typed: String, caseless: [NamedArticle]) throws -> NameMatch? {
    try only(among: [caseless.filter(\.isByTitle), caseless], for: typed).map {
      NameMatch(article: $0, basis: .inferred, others: [])
    }
  }

  /// Whether a title parts its words where the typed name's qualifier starts. `Victor, IA` is not Victoria.
  private static func keepsQualifierApart(_ title: String, asIn name: String) -> Bool {
    guard title != name else { return true }
    let code = name.split(separator: " ").dropFirst().last.map(String.init).flatMap { $0.isAcronym ? $0 : nil }
    guard let qualifier = QualifiedName(name).qualifiers.last ?? code, Qualifier(qualifier).isArea else { return true }
    return FoldedText(title).letters.suffix(FoldedText(qualifier).letters.count).first?.gap
      != FoldedText.Letter.Gap.none
  }

  /// The last resort: without a leading "the", without a generic word at the end, with a qualifier but no comma, or
  /// with an "of" or a church's last word left out.
  private func loosely(_ name: String) throws -> NameMatch? {
    if let rest = name.withoutLeadingThe, rest.withoutLeadingThe == nil, let match = try match(rest) {
      return NameMatch(
        article: match.article, basis: match.basis == .likeliest ? .likeliest : .inferred, others: match.others)
    }
    guard QualifiedName(name).qualifier.isEmpty else { return nil }
    return try likeliest(of: lookup.withoutGenericWord(name), for: name) ?? withoutCommas(name, for: name)
      ?? likeliest(of: lookup.withLinkingWords(name) + lookup.churches(called: name), for: name)
  }

  /// The article of the first tier that has any, in the most preferred wiki that has any.
  private func only(among tiers: [[NamedArticle]], for typed: String) throws -> Article? {
    let tier = tiers.first { !$0.isEmpty } ?? []
    let candidates = inPreferredWiki(tier.map(\.article)).distinct(by: \.rowID)
    guard candidates.count <= 1 else { throw Self.ambiguous(typed, among: candidates) }
    return candidates.first
  }

  private func inPreferredWiki(_ articles: [Article]) -> [Article] {
    lookup.selection.wikis.lazy.map { wiki in articles.filter { $0.storedWiki === wiki } }.first { !$0.isEmpty } ?? []
  }

  /// `doubtful` are candidates that are never taken.
  private func likeliest(of articles: [Article], for typed: String, besides doubtful: [Article] = []) throws
    -> NameMatch?
  {
    // Wikipedia gives the title without a qualifier to the subject that most people mean.
    func weight(_ article: Article) -> Double { article.numbers.likelyLinks * (article.isBare ? Self.clearLead : 1) }
    let ranked = inPreferredWiki(articles).sorted { weight($0) > weight($1) }
    guard let best = ranked.first else { return nil }
    guard
      ranked.count == 1 || best.isBare && !ranked.dropFirst().contains(where: \.isBare)
        || weight(best) >= Self.clearLead * weight(ranked[1]) && weight(best) > 0
    else {
      throw Self.ambiguous(typed, among: ranked + doubtful)
    }
    return NameMatch(article: best, basis: best.isBare ? .inferred : .likeliest, others: ranked.dropFirst() + doubtful)
  }

  /// `Starbucks (52.37, 4.89)`, as a list of candidates words it: the position picks among namesakes.
  private func placed(_ name: String) throws -> NameMatch? {
    guard let place = ArticleRecord(nameAndPosition: name) else { return nil }
    let selection = lookup.selection
    let found = try selection.wikis.compactMap { try selection.snapshot.articles.samePlace(as: place, in: $0) }
      .filter(lookup.admits)
    func meters(to article: Article) -> Double { place.coordinate.meters(to: article.coordinate) }
    guard let nearest = found.min(by: { meters(to: $0) < meters(to: $1) }) else { return nil }
    let isAsListed = nearest.coordinate.description == place.coordinate.description
    return NameMatch(article: nearest, basis: isAsListed ? .exact : .inferred, others: [])
  }

  /// `Paris, France`: the qualifier picks among the candidates for `Paris`.
  private func qualified(_ name: String) throws -> NameMatch? {
    let parts = QualifiedName(name)
    guard !parts.qualifiers.isEmpty else { return nil }
    let split = LooseName.Split(base: parts.base.trimmed, qualifiers: parts.qualifiers)
    let candidates = try lookup.candidates(forBase: split.base)
    return try match(name, as: split, among: candidates, areSetApart: true)
      ?? withoutCommas(split.base, followedBy: split.qualifiers, for: name)
  }

  /// `Paris France`: the last words are tried as qualifiers.
  private func withoutCommas(_ text: String, followedBy others: [String] = [], for name: String) throws -> NameMatch? {
    var candidatesOfBase: [String: [Article]] = [:]
    for split in LooseName(text).splits {
      let candidates = try candidatesOfBase[split.base] ?? lookup.candidates(forBase: split.base)
      candidatesOfBase[split.base] = candidates
      let whole = LooseName.Split(base: split.base, qualifiers: split.qualifiers + others)
      if let match = try match(name, as: whole, among: candidates, areSetApart: false) {
        return match
      }
    }
    return nil
  }

  private func match(_ name: String, as split: LooseName.Split, among candidates: [Article], areSetApart: Bool) throws
    -> NameMatch?
  {
    guard !candidates.isEmpty else { return nil }
    func pick(among articles: [Article]) throws -> [Article] {
      try QualifierChoice(lookup: lookup).pick(among: articles, by: split.qualifiers, areSetApart: areSetApart)
    }
    var picked = try pick(among: candidates)
    if !picked.isEmpty, !picked.contains(where: \.isBare) {
      // Newcastle, UK is more likely the city upon Tyne than any village that has just that name, and St Paul's,
      // London the cathedral than any parish church.
      let most = picked.map(\.numbers.likelyLinks).max() ?? 0
      let longer = try lookup.townsWithLongerNames(than: split.base) + lookup.churches(called: split.base)
      picked += try pick(among: longer.filter { $0.numbers.likelyLinks > 2 * most })
    }
    return try likeliest(of: picked, for: name).map { match in
      let others = candidates.filter { $0.storedWiki === match.article.storedWiki && $0.rowID != match.article.rowID }
      return NameMatch(article: match.article, basis: .inferred, others: others)
    }
  }

  private static func ambiguous(_ name: String, among articles: [Article]) -> PlacesError {
    PlacesError.ambiguous(name, among: articles.map(PlacesError.Candidate.init))
  }
}

extension ArticleRecord {
  /// The place that text such as `Starbucks (52.37, 4.89)` names, or `nil` for any other text.
  package init?(nameAndPosition text: String) {
    guard text.last == ")", let bracket = text.lastIndex(of: "(") else { return nil }
    let numbers = text[bracket...].dropFirst().dropLast().split(separator: ",").map { Double(String($0).trimmed) }
    guard numbers.count == 2, let latitude = numbers[0], let longitude = numbers[1],
      let position = try? Coordinate(latitude: latitude, longitude: longitude)
    else { return nil }
    self.init(pageID: nil, title: String(text[..<bracket]).trimmed, coordinate: position)
  }
}

extension Article {
  /// Whether its title has no qualifier.
  var isBare: Bool { QualifiedName(title).qualifier.isEmpty }
}

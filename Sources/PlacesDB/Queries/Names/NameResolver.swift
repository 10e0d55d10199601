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
  private let lookup: NameLookup

  init(_ selection: WikiSelection) { lookup = NameLookup(selection: selection) }

  /// `nil` if nothing has the name. Throws if several things could.
  func match(_ typed: String) throws -> NameMatch? {
    let name = typed.replacing(ascii: "_", with: " ")
    let bearers = try lookup.bearers(of: name)
    let exact = bearers.filter { $0.name == name }
    if let article = try only(among: [exact.filter(\.isByTitle), exact], for: typed) {
      return NameMatch(article: article, basis: .exact, others: [])
    }
    let caseless = bearers.filter { $0.name.lowercased() == name.lowercased() }
    let plain = bearers.filter { !$0.name.isAcronym }
    // Köln is not the station KOLN, which lacks its accent too.
    let alike = name.allSatisfy(\.isASCII) || name.isAcronym ? bearers : plain
    guard
      let article = try only(
        among: [caseless.filter(\.isByTitle), caseless, alike.filter(\.isByTitle), alike], for: typed)
    else {
      return try placed(name) ?? qualified(name)
        ?? likeliest(of: lookup.relatives(of: name), for: typed, besides: bearers.map(\.article))
    }
    let isDoubtful = plain.isEmpty && name.contains(where: \.isUppercase) && !name.isAcronym
    guard isDoubtful else { return NameMatch(article: article, basis: .alike, others: []) }
    return try likeliest(of: lookup.relatives(of: name), for: typed, besides: [article])
      ?? NameMatch(article: article, basis: .inferred, others: [])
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
    func meters(to article: Article) -> Double { place.coordinate.meters(to: article.coordinate) }
    guard let nearest = found.min(by: { meters(to: $0) < meters(to: $1) }) else { return nil }
    let isAsListed = nearest.coordinate.description == place.coordinate.description
    return NameMatch(article: nearest, basis: isAsListed ? .exact : .inferred, others: [])
  }

  /// `Paris, France`: the qualifier picks among the candidates for `Paris`.
  private func qualified(_ name: String) throws -> NameMatch? {
    let parts = QualifiedName(name)
    guard !parts.qualifiers.isEmpty, name.utf8.count <= TextQuery.maximumLength else { return nil }
    let base = parts.base.trimmed
    let candidates = try (lookup.bearers(of: base).map(\.article) + lookup.relatives(of: base)).distinct(by: \.rowID)
    let picked = try QualifierChoice(lookup: lookup).pick(among: candidates, by: parts.qualifiers)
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

extension String {
  /// In capitals only, as the names of stations and companies are.
  fileprivate var isAcronym: Bool { contains(where: \.isUppercase) && !contains(where: \.isLowercase) }
}

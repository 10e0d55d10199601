/// Picks, among the articles of one name, those that lie in the place that the user added to it.
package struct QualifierChoice {
  /// In metres from a town's position, which is all that is known of it: how far it reaches in its own region.
  package static let townReach = 30_000.0
  /// In metres: how far a town reaches into the next region, as a capital does into its suburbs.
  private static let suburbReach = 12_000.0
  private static let maximumQualifierCount = 4
  private static let maximumTownCount = 3

  let lookup: NameLookup

  /// The candidates that fit all of the qualifiers. Unless the user set them apart, each must be known.
  func pick(among candidates: [Article], by texts: [String], areSetApart: Bool) throws -> [Article] {
    let qualifiers = texts.prefix(Self.maximumQualifierCount).map(Qualifier.init)
    let hasArea = qualifiers.contains(where: \.isArea)
    var remaining = candidates
    for qualifier in qualifiers where !remaining.isEmpty {
      let fitting =
        try qualifier.isArea
        ? inArea(qualifier, among: remaining)
        : mentioning(qualifier, among: remaining, inDescription: areSetApart)
      guard fitting.isEmpty else {
        remaining = fitting
        continue
      }
      let towns = try towns(called: qualifier)
      // A street or a district that the database does not know says nothing against the country that follows it.
      if towns.isEmpty, areSetApart, hasArea, !qualifier.isArea { continue }
      remaining = remaining.filter { article in towns.contains { Self.lies(article, in: $0) } }
    }
    return remaining
  }

  private func inArea(_ qualifier: Qualifier, among candidates: [Article]) throws -> [Article] {
    let homes = try candidates.map { try ArticleHome($0) { try towns(called: Qualifier($0)) } }
    for areas in qualifier.readings {
      let inside = homes.filter { areas.contains(where: $0.lies) }
      // Portland, Oregon is what Portland, OR stands for, however well known a ship of that name is.
      let titledSo = inside.filter { areas.contains(where: $0.isTitledAfter) }
      if !inside.isEmpty { return (titledSo.isEmpty ? inside : titledSo).map(\.article) }
    }
    let areas = qualifier.readings.joined()
    return homes.filter { areas.contains(where: $0.straddlesBorder) || areas.contains(where: $0.liesInTerritory) }
      .map(\.article)
  }

  /// The candidates whose own qualifier or description has the words, as `Paradiso (Amsterdam)` has Amsterdam.
  private func mentioning(_ qualifier: Qualifier, among candidates: [Article], inDescription: Bool) -> [Article] {
    let wanted = Set(FoldedText(qualifier.text).words)
    return candidates.filter { article in
      let own = String(QualifiedName(article.title).qualifier) + " " + (inDescription ? article.description ?? "" : "")
      return !wanted.isEmpty && wanted.isSubset(of: FoldedText(own).words)
    }
  }

  /// The best known places of that name. A country that has a region of the name has been judged by that already.
  private func towns(called qualifier: Qualifier) throws -> [Article] {
    guard qualifier.mayBeTown else { return [] }
    let judged = qualifier.readings.joined().compactMap(\.country)
    let places = try lookup.candidates(for: qualifier.text).filter(\.mayHoldPlaces).sorted { $0.outranks($1) }
    return places.prefix(Self.maximumTownCount).filter { $0.country.map(judged.contains) != true }
  }

  private static func lies(_ article: Article, in town: Article) -> Bool {
    let meters = town.coordinate.meters(to: article.coordinate)
    guard meters <= townReach, article != town else { return false }
    let own = article.whereabouts
    let towns = town.whereabouts
    return own == towns || meters <= suburbReach && own.country == towns.country
  }
}

extension Article {
  /// Whether it may be a town, a county or an island, as far as its kind tells.
  var mayHoldPlaces: Bool { [nil, .settlement, .region, .nature].contains(kind) }
}

/// What a description says of an article's kind, in whatever language.
struct DescriptionMeaning {
  /// The noun that says what the subject is.
  var noun: Vocabulary.Noun?
  /// The kind to take if there is no such noun, and the title says nothing either.
  var lastResort: ArticleKind?
  /// Whether the subject is called ancient or ruined, which makes a monument of a town.
  var isAncient = false
  /// Whether the subject no longer stands, or never did.
  var isGone = false

  /// Whether the title can still change the kind. Most descriptions spare the work of reading it.
  var needsTitle: Bool { noun?.isVague != false }

  /// The kind, given the one that the title and the type lead to, and the one to take if nothing else is known.
  func kind(givenTitle titleKind: ArticleKind?, fallback: ArticleKind?) -> ArticleKind? {
    // An ancient town is a sight even if it is called destroyed, since its ruins are what one goes to see.
    if isAncient, noun?.kind == .settlement, noun?.isVague == false { return .monument }
    let kind = kindIfStanding(givenTitle: titleKind) ?? fallback
    return isGone && kind?.isSight == true ? .other : kind
  }

  private func kindIfStanding(givenTitle titleKind: ArticleKind?) -> ArticleKind? {
    guard let noun else { return titleKind ?? lastResort }
    guard noun.isVague, let titleKind, Self.isRefinement(titleKind, of: noun.kind) else { return noun.kind }
    return titleKind
  }

  /// "Building" may be any sight that was built, and "district" a neighbourhood or a region.
  private static func isRefinement(_ exact: ArticleKind, of vague: ArticleKind) -> Bool {
    let areas: [ArticleKind] = [.settlement, .region]
    if areas.contains(vague) { return areas.contains(exact) }
    return exact.isSight && exact != .nature && vague != .park && vague != .nature
  }
}

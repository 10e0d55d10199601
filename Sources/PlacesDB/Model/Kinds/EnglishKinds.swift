/// The kinds of English articles by their subjects, which articles of other languages take over.
///
/// English has the largest vocabulary and the most descriptions, and a subject should have one kind in all languages.
struct EnglishKinds {
  private var codes = IntMap()

  /// Where two English articles share a subject, the kind that is listed first wins, in whatever order they come.
  /// `landmark` is not handed on, since the other language's own words may be more exact.
  mutating func add(_ kind: ArticleKind?, ofSubject number: Int?) {
    guard let kind, kind != .landmark, let number else { return }
    codes.set(min(Int(kind.code), codes[number] ?? .max), for: number)
  }

  /// The kind for an article of another language. `nil` if there is none, or if a table gave it one of its own.
  func kind(forSubject number: Int?, givenBy source: GivenKind.Source?) -> ArticleKind? {
    guard source != .table, let code = number.flatMap({ codes[$0] }) else { return nil }
    return ArticleKind(code: code)
  }
}

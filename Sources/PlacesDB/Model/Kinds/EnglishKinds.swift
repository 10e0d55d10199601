/// The kinds of English articles by their subjects, which articles of other languages take over.
///
/// Only English descriptions are understood, so that kind is better than any that another language's words give.
struct EnglishKinds {
  private var codes = IntMap()

  /// Where two English articles share a subject, the kind that is listed first wins, in whatever order they come.
  mutating func add(_ kind: ArticleKind?, ofSubject number: Int?) {
    guard let kind, let number else { return }
    codes.set(min(Int(kind.code), codes[number] ?? .max), for: number)
  }

  /// The kind for an article of another language. `nil` if there is none, or if a table gave it one of its own.
  func kind(forSubject number: Int?, givenBy source: GivenKind.Source?) -> ArticleKind? {
    guard source != .table, let code = number.flatMap({ codes[$0] }) else { return nil }
    return ArticleKind(code: code)
  }
}

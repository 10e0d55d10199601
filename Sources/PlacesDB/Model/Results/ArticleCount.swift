/// How many articles an area has. It is the length of the list that a query without a limit would give.
public struct ArticleCount: Sendable, Hashable {
  /// The number of articles that pass the filter.
  public internal(set) var total = 0
  /// The same by kind, if that was asked for. A kind without articles is left out.
  public internal(set) var kinds: [ArticleKind: Int] = [:]
  /// How many of them have no kind, if counts by kind were asked for.
  public internal(set) var withoutKind = 0
  /// How much of the area was completely fetched. Unless it is `full`, the wiki may have more.
  public internal(set) var coverage = Coverage.unknown
}

/// Turns a question into one for numbers alone.
package struct Counting: Sendable, Hashable {
  /// Around the centre of the question's circle, which is the widest of them. With none, its own area is counted.
  package let radii: [Distance]
  package let isByKind: Bool

  package init(radii: [Distance], isByKind: Bool) {
    self.radii = radii
    self.isByKind = isByKind
  }
}

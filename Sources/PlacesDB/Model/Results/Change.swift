/// The parts of a database that have changed. It is empty after a commit that touched none of them.
public struct Change: OptionSet, Sendable, Hashable {
  /// A bit for each part.
  public let rawValue: Int

  /// Makes a set of parts from its bits.
  public init(rawValue: Int) { self.rawValue = rawValue }

  /// Articles were added, changed or removed. Saved entries follow their articles.
  public static let articles = Change(rawValue: 1)
  /// The ground that counts as fetched.
  public static let coverage = Change(rawValue: 2)
  /// Introductions or pictures.
  public static let content = Change(rawValue: 4)
  /// The user's lists, their entries or their notes.
  public static let lists = Change(rawValue: 8)
  /// The stored locations.
  public static let locations = Change(rawValue: 16)

  /// Every part, as when another file has taken the database's place.
  public static let all: Change = [.articles, .coverage, .content, .lists, .locations]
}

/// The formula of ``PlacesQuery/Order/here``: an article's distance, stretched by how little it would catch the eye.
///
/// The least remote article comes first. docs/commands.md states the formula for users.
package enum Remoteness {
  /// In metres. Added to every distance, since a position is only one point of a building, and a phone's is inexact.
  package static let margin = 300.0
  private static let bestScore = 13.0
  /// How many points of score make up for twice the distance.
  private static let pointsPerDoubling = 13.0

  /// The points that an article loses because it may be nothing to look at.
  static func penalty(for kind: ArticleKind?) -> Double {
    guard let kind else { return 3 }
    if kind == .landmark { return 1 }
    return kind.isSight ? 0 : otherPenalty
  }

  /// The penalty of every kind that is no sight.
  static let otherPenalty = 6.0

  /// The factor for an article that lies this many points below the best possible.
  static func stretch(points: Double) -> Double { 2.0.raised(to: points / pointsPerDoubling) }

  /// The factor for a score. It is never less than 1.
  static func stretch(score: Double) -> Double { stretch(points: bestScore - score) }

  /// The factor for an article's score and kind.
  package static func stretch(of article: Article) -> Double {
    stretch(score: article.score - penalty(for: article.kind))
  }

  /// In metres.
  static func of(_ article: Article, at meters: Double) -> Double { (meters + margin) * stretch(of: article) }
}

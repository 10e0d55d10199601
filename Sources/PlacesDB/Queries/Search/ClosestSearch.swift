/// The nearest article to each of a run of points, where the packed index alone can tell which articles pass.
///
/// Each answer bounds the search for the next, so the points should come in an order that keeps neighbours together.
struct ClosestSearch {
  private let records: RecordReader
  private var walk: ClosestWalk
  private var lastFound: Coordinate?

  /// `nil` if the filter, other languages or recent changes need a ``NearestSearch``.
  init?(_ selector: ArticleSelector) throws {
    let snapshot = selector.snapshot
    guard selector.isSettledByWalk, snapshot.wikis.count == 1, selector.selection.wikis.count == 1,
      try snapshot.recent.root().count == 0
    else { return nil }
    records = snapshot.records
    walk = ClosestWalk(in: try selector.groups ?? Forest(snapshot.packed))
  }

  /// Of two that are equally near, the better is taken.
  mutating func hit(within radius: Double, of center: Coordinate) throws -> ArticleHit? {
    let circle = Circle(center: center, radius: min(radius, lastFound.map(center.meters) ?? radius))
    var best: ArticleHit?
    try walk.forEachFinalist(in: circle) { [records] candidate in
      guard let article = try records.article(candidate), let proximity = circle.measure(article.coordinate) else {
        return
      }
      let hit = ArticleHit(article, proximity)
      if best.map(hit.isNearer) ?? true { best = hit }
    }
    lastFound = best?.article.coordinate ?? lastFound
    return best
  }
}

extension ArticleHit {
  fileprivate func isNearer(than other: ArticleHit) -> Bool {
    distance == other.distance ? article.outranks(other.article) : distance ?? .zero < other.distance ?? .zero
  }
}

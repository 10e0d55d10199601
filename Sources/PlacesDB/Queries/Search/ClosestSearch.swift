/// The nearest article to each of a run of points, where the packed index alone can tell which articles pass.
///
/// Each answer bounds the search for the next, so the points should come in an order that keeps neighbours together.
struct ClosestSearch {
  private let records: RecordReader
  private var walk: ClosestWalk
  private var lastFound: Coordinate?
  /// Kept from one point to the next for its memory.
  private var finalists = NearestCandidates(expecting: 4)

  /// `nil` if the filter, other languages or recent changes need a ``NearestSearch``.
  init?(_ selector: ArticleSelector) throws {
    let snapshot = selector.snapshot
    guard selector.isSettledByWalk, snapshot.wikis.count == 1, selector.selection.wikis.count == 1,
      try snapshot.recent.root().count == 0
    else { return nil }
    records = snapshot.records
    walk = ClosestWalk(in: try selector.groups ?? Forest(snapshot.packed))
  }

  mutating func hit(within radius: Double, of center: Coordinate) throws -> ArticleHit? {
    let circle = Circle(center: center, radius: min(radius, lastFound.map(center.meters) ?? radius))
    func hit(_ article: Article?) -> ArticleHit? {
      article.flatMap { article in circle.measure(article.coordinate).map { ArticleHit(article, $0) } }
    }
    finalists.removeAll()
    try walk.forEachFinalist(in: circle) { candidate in
      guard let found = hit(try records.article(candidate, withLabels: false)) else { return }
      finalists.add(found, meters: found.distance?.meters ?? 0)
    }
    var best: ArticleHit?
    try finalists.takeNearest(1, rereading: { [records] in hit(try records.article(inRow: $0)) }, { best = $0 })
    lastFound = best?.article.coordinate ?? lastFound
    return best
  }
}

/// An article that a search accepted, and what the region says of it.
typealias Found<Shape: Region> = (article: Article, measure: Shape.Measure)

/// One wiki's packed articles that are in a region and pass a filter, best first.
///
/// The index walk and the filter's shortlist both count upwards in ids, and a result must be in both. Whichever is
/// ahead names the next candidate; the other gets a few steps to overtake it before the row is read to decide. So the
/// cost follows the shorter of the two lists, whichever that turns out to be.
struct PackedLane<Shape: Region> {
  /// Steps that cost about as much as reading a row, and rows that cost about as much as opening the text index.
  private static var walkSteps: Int { 12 }
  private static var shortlistSteps: Int { 8 }
  private static var rowsBeforeShortlist: Int { 24 }

  private let criteria: Criteria
  private let region: Shape
  private let shortlist: Shortlist?
  /// `nil` when the region is the world and the shortlist alone decides.
  private var walk: RankWalk<Shape>?
  private var walked = 0
  private var listed = 0
  private var decided = 0
  private var misses = 0

  init(_ wiki: StoredWiki, in region: Shape, criteria: Criteria) throws {
    self.criteria = criteria
    self.region = region
    shortlist = criteria.shortlist(in: wiki.packedIDs, near: region.bounds)
    if shortlist == nil || region as? BoundingBox != .world {
      walk = try RankWalk(criteria.reader.packed, in: region, ranks: wiki.packedIDs)
    }
  }

  mutating func next() throws -> Found<Shape>? {
    while let id = try nextCandidate() {
      decided = id
      let article = try criteria.reader.article(id: id)
      if let measure = try criteria.admit(article, in: region) { return (article, measure) }
      misses += 1
    }
    return nil
  }

  private mutating func nextCandidate() throws -> Int? {
    guard walk != nil else { return try shortlist?.next() }
    guard let shortlist, misses >= Self.rowsBeforeShortlist else { return try walk?.next().map { Int($0.id) } }
    var walkSteps = Self.walkSteps
    var shortlistSteps = Self.shortlistSteps
    while true {
      let candidate = max(walked, listed, decided + 1)
      // With no candidate yet, whichever is further on finds one in a single step.
      let mustMove = max(walked, listed) <= decided
      if mustMove ? walked >= listed : walked < candidate && walkSteps > 0 {
        guard let entry = try walk?.next() else { return nil }
        walked = Int(entry.id)
        walkSteps = walkSteps - 1
      } else if mustMove || listed < candidate && shortlistSteps > 0 {
        guard let id = try shortlist.next() else { return nil }
        listed = id
        shortlistSteps = shortlistSteps - 1
      } else {
        return candidate
      }
      // Overtaking saved a row, which pays for more steps.
      if !mustMove, max(walked, listed) > candidate {
        walkSteps = Self.walkSteps
        shortlistSteps = Self.shortlistSteps
      }
    }
  }
}

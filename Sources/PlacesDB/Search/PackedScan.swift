/// One wiki's packed articles that are in a region and pass a filter, best first.
///
/// The index walk and the filter's shortlist both count upwards in ids, and a result must be in both. Whichever is
/// ahead names the next candidate; the other gets a few steps to overtake it before the row is read to decide. So the
/// cost follows the shorter of the two lists, whichever that turns out to be.
struct PackedScan {
  /// Steps that cost about as much as reading a row, and rows that cost about as much as opening the text index.
  private static let walkSteps = 12
  private static let shortlistSteps = 8
  private static let rowsBeforeShortlist = 24

  private let selector: ArticleSelector
  private let region: any Region
  private let shortlist: Shortlist?
  /// `nil` when the region is the world and the shortlist alone decides.
  private var walk: RankWalk?
  /// The last id that the walk gave, that the shortlist gave, and whose row was read.
  private var walked = 0
  private var listed = 0
  private var decided = 0
  private var misses = 0

  init(_ wiki: StoredWiki, in region: any Region, selector: ArticleSelector) throws {
    self.selector = selector
    self.region = region
    shortlist = selector.conditions?.shortlist(in: wiki.packedIDs, near: region.bounds)
    if shortlist == nil || selector.groups != nil || region as? BoundingBox != .world {
      walk = try selector.packedWalk(of: wiki, in: region)
    }
  }

  mutating func next() throws -> ArticleHit? {
    while let id = try nextCandidate() {
      decided = id
      if let hit = try selector.hit(for: selector.reader.article(id: id), in: region) { return hit }
      misses += 1
    }
    return nil
  }

  private mutating func nextCandidate() throws -> Int? {
    guard let shortlist else { return try walk?.next().map { Int($0.id) } }
    guard walk != nil else { return try shortlist.next() }
    guard misses >= Self.rowsBeforeShortlist else { return try walk?.next().map { Int($0.id) } }
    var walkSteps = Self.walkSteps
    var shortlistSteps = Self.shortlistSteps
    while true {
      let candidate = max(walked, listed, decided + 1)
      // With no candidate yet, whichever is further on finds one in a single step.
      let mustMove = max(walked, listed) <= decided
      if mustMove ? walked >= listed : walked < candidate && walkSteps > 0 {
        guard let entry = try walk?.next() else { return nil }
        walked = Int(entry.id)
        walkSteps -= 1
      } else if mustMove || listed < candidate && shortlistSteps > 0 {
        guard let id = try shortlist.next() else { return nil }
        listed = id
        shortlistSteps -= 1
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

/// Results that wait to be put in order of their distance or their ``Remoteness``.
///
/// Only the first are kept whole. Each later one takes 16 bytes, and is read again when its turn comes.
struct NearestCandidates {
  private struct Entry {
    let meters: Double
    let rowID: Int32
    /// The result's place in `kept`, or `.max` if it was not kept.
    let number: Int32
  }

  private static let maximumKeptCount = 4096

  private var entries: [Entry] = []
  private var kept: [ArticleHit] = []

  var count: Int { entries.count }

  init(expecting count: Int) {
    entries.reserveCapacity(min(count, 64))
    kept.reserveCapacity(min(count, 64))
  }

  /// The metres of the last of that many nearest. There must be as many.
  func meters(ofNearest limit: Int) -> Double {
    limit == count ? entries.reduce(0) { max($0, $1.meters) } : entries.map(\.meters).sorted()[limit - 1]
  }

  mutating func add(_ hit: ArticleHit, meters: Double) {
    // A place that only a list has cannot be read again by its id.
    let isKept = kept.count < Self.maximumKeptCount || hit.article.isOnlyListed
    entries.append(
      Entry(meters: meters, rowID: Int32(clamping: hit.article.rowID), number: isKept ? Int32(kept.count) : .max))
    if isKept { kept.append(hit) }
  }

  mutating func removeAll() {
    entries.removeAll(keepingCapacity: true)
    kept.removeAll(keepingCapacity: true)
  }

  /// Of two that are equally near, the better comes first.
  mutating func takeNearest(
    _ limit: Int, rereading reread: (_ rowID: Int) throws -> ArticleHit?, _ receive: HitReceiver
  ) throws {
    if entries.count == 1 { return try receive(kept.removeLast()) }
    entries.sort { $0.meters < $1.meters }
    var tied: [ArticleHit] = []
    var remaining = limit
    for (index, entry) in entries.enumerated() {
      if let hit = try entry.number < kept.count ? kept[Int(entry.number)] : reread(Int(entry.rowID)) {
        tied.append(hit)
      }
      guard index + 1 == entries.count || entries[index + 1].meters > entry.meters else { continue }
      if tied.count > 1 { tied.sort { $0.article.outranks($1.article) } }
      for hit in tied {
        try receive(hit)
        remaining -= 1
        if remaining == 0 { return }
      }
      tied.removeAll(keepingCapacity: true)
    }
  }
}

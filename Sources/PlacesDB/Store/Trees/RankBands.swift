/// How a wiki's articles are cut into bands by rank. The first band fills one branch of leaves, and each later one is
/// several times as large as the one before.
struct RankBands {
  private static let growth = 8

  let nodeCapacity: Int

  /// The places in the order of rank that each band has. The last band ends with the articles.
  func ranges(covering count: Int) -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    var start = 0
    var size = nodeCapacity * nodeCapacity
    while start < count {
      ranges.append(start..<min(count, start + size))
      start += size
      size *= Self.growth
    }
    return ranges
  }
}

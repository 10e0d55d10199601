import PlacesDB

/// Counts incoming links as CirrusSearch does: the pages of any namespace, redirects among them, that link to an
/// article or to one of its redirects. A page that does both counts once.
///
/// One page's links must come together, as they do in a dump, which is in the order of the table's key.
struct LinkCounter {
  private struct Tally {
    var count: UInt32 = 0
    var lastSourceNumber: UInt32 = 0
  }

  private static let linksPerLookUp = 1024

  var articleOfTarget: IntMap
  private var tallies: [Tally]
  private var source: Int?
  private var sourceNumber: UInt32 = 0
  /// The links that wait to be looked up.
  private var targets: [Int] = []
  private var sourceNumbers: [UInt32] = []

  init(articleCount: Int, articleOfTarget: IntMap) {
    tallies = Array(repeating: Tally(), count: articleCount)
    self.articleOfTarget = articleOfTarget
  }

  @inline(__always)
  mutating func addLink(from source: Int, to target: Int) {
    if source != self.source {
      self.source = source
      sourceNumber &+= 1
    }
    targets.append(target)
    sourceNumbers.append(sourceNumber)
    if targets.count == Self.linksPerLookUp { lookUp() }
  }

  mutating func finish() -> [Int] {
    lookUp()
    return tallies.map { Int($0.count) }
  }

  private mutating func lookUp() {
    let articleOfTarget = articleOfTarget
    articleOfTarget.forEachValue(of: targets) { link, article in
      // Without a branch, so that the reads of several tallies overlap.
      tallies[article].count &+= tallies[article].lastSourceNumber == sourceNumbers[link] ? 0 : 1
      tallies[article].lastSourceNumber = sourceNumbers[link]
    }
    targets.removeAll(keepingCapacity: true)
    sourceNumbers.removeAll(keepingCapacity: true)
  }
}

import PlacesDB

/// Finds the articles that a table's rows name by title. It looks many up at once, since each waits for memory.
struct TitleJoin {
  private static let titlesPerLookUp = 1024

  private let articleOfTitle: IntMap
  private var articleOfRow = IntMap()
  private var digests: [Int] = []
  private var rowIDs: [Int] = []

  init(_ articleOfTitle: IntMap) { self.articleOfTitle = articleOfTitle }

  @inline(__always)
  mutating func add(row id: Int, naming digest: Int) {
    digests.append(digest)
    rowIDs.append(id)
    if digests.count == Self.titlesPerLookUp { lookUp() }
  }

  /// The article for the id of each row that names one.
  mutating func finish() -> IntMap {
    lookUp()
    return articleOfRow
  }

  private mutating func lookUp() {
    let articleOfTitle = articleOfTitle
    articleOfTitle.forEachValue(of: digests) { row, article in articleOfRow.set(article, for: rowIDs[row]) }
    digests.removeAll(keepingCapacity: true)
    rowIDs.removeAll(keepingCapacity: true)
  }
}

/// The results of one query, which can be read any number of times. A long list lies in a temporary file.
package struct HitList: Sendable {
  /// Collects results in memory, and moves them to a file when they grow many.
  package struct Builder {
    /// More than a query can have pins, whose clusters a spool does not keep.
    private static let maximumCountInMemory = 5000

    private var hits: [ArticleHit] = []
    private var spool: HitSpool?

    private let expectedCount: Int

    private let order: PlacesQuery.Order

    init(expecting count: Int, order: PlacesQuery.Order) {
      expectedCount = count
      self.order = order
    }

    package mutating func append(_ hit: ArticleHit) throws {
      if let spool { return try spool.append(hit, sortKey: order.sortKey(of: hit)) }
      if hits.isEmpty { hits.reserveCapacity(expectedCount) }
      hits.append(hit)
      guard hits.count > Self.maximumCountInMemory else { return }
      let spool = try HitSpool()
      for hit in hits { try spool.append(hit, sortKey: order.sortKey(of: hit)) }
      self.spool = spool
      hits = []
    }

    package var list: HitList { HitList(storage: spool.map { .spool(Locked($0)) } ?? .memory(order.listing(hits))) }
  }

  private enum Storage: Sendable {
    case memory([ArticleHit])
    case spool(Locked<HitSpool>)
  }

  private let storage: Storage

  private init(storage: Storage) { self.storage = storage }

  package init(_ hits: [ArticleHit]) { storage = .memory(hits) }

  package var count: Int {
    switch storage {
    case .memory(let hits): hits.count
    case .spool(let spool): spool.withLock { $0.count }
    }
  }

  /// Each wiki that has an article in the list.
  package var wikis: [StoredWiki] {
    switch storage {
    case .memory(let hits): StoredWiki.distinct(among: hits)
    case .spool(let spool): spool.withLock { $0.wikis }
    }
  }

  package func forEachHit(_ body: (ArticleHit) throws -> Void) throws {
    switch storage {
    case .memory(let hits): try hits.forEach(body)
    case .spool(let spool): try spool.withLock { try $0.forEach(body) }
    }
  }

  /// All of the list in memory.
  package func loaded() throws -> [ArticleHit] {
    var hits: [ArticleHit] = []
    try forEachHit { hits.append($0) }
    return hits
  }
}

extension PlacesQuery.Order {
  /// Results are listed by these bytes, and equal ones as they were found. `nil` if the order is that of finding them.
  func sortKey(of hit: ArticleHit) -> [UInt8]? {
    switch self {
    case .title:
      return FoldedText(hit.article.title).sortKey
    case .route:
      // The bits of numbers that are not negative are in the numbers' own order.
      let bits = abs(hit.distanceAlong?.meters ?? 0).bitPattern
      return stride(from: 56, through: 0, by: -8).map { UInt8(truncatingIfNeeded: bits >> $0) }
    default:
      return nil
    }
  }

  /// Results as they were found, put in this order.
  func listing(_ hits: [ArticleHit]) -> [ArticleHit] {
    guard hits.first.flatMap(sortKey) != nil else { return hits }
    let keys = hits.map { sortKey(of: $0) ?? [] }
    return hits.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) }.map { hits[$0] }
  }
}

extension StoredWiki {
  /// The wikis of the hits, each once. There are too few wikis for a set to pay.
  fileprivate static func distinct(among hits: [ArticleHit]) -> [StoredWiki] {
    var seen: [StoredWiki] = []
    var previous: ObjectIdentifier?
    for index in hits.indices where hits[index].article.wikiIdentity != previous {
      let wiki = hits[index].article.storedWiki
      previous = ObjectIdentifier(wiki)
      if !seen.contains(where: { $0.name == wiki.name }) { seen.append(wiki) }
    }
    return seen
  }
}

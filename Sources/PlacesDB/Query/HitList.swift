/// The results of one query, which can be read any number of times. A long list lies in a temporary file.
package struct HitList: Sendable {
  /// Collects results in memory, and moves them to a file when they grow many.
  package struct Builder {
    /// More than a query can have pins, whose clusters a spool does not keep.
    private static let greatestCountInMemory = 5000

    private var hits: [ArticleHit] = []
    private var spool: HitSpool?

    private let expectedCount: Int

    package init(expecting count: Int = 1) { expectedCount = count }

    package mutating func append(_ hit: ArticleHit) throws {
      if let spool { return try spool.append(hit) }
      if hits.isEmpty { hits.reserveCapacity(expectedCount) }
      hits.append(hit)
      guard hits.count > Self.greatestCountInMemory else { return }
      let spool = try HitSpool()
      try hits.forEach(spool.append)
      self.spool = spool
      hits = []
    }

    package var list: HitList { HitList(storage: spool.map { .spool(Locked($0), .top) } ?? .memory(hits)) }
  }

  private enum Storage: Sendable {
    case memory([ArticleHit])
    case spool(Locked<HitSpool>, PlacesQuery.Order)
  }

  private let storage: Storage

  private init(storage: Storage) { self.storage = storage }

  package init(_ hits: [ArticleHit]) { storage = .memory(hits) }

  package var count: Int {
    switch storage {
    case .memory(let hits): hits.count
    case .spool(let spool, _): spool.withLock { $0.count }
    }
  }

  /// Each wiki that has an article in the list.
  package var wikis: [StoredWiki] {
    switch storage {
    case .memory(let hits): StoredWiki.distinct(among: hits)
    case .spool(let spool, _): spool.withLock { $0.wikis }
    }
  }

  package func forEachHit(_ body: (ArticleHit) throws -> Void) throws {
    switch storage {
    case .memory(let hits): try hits.forEach(body)
    case .spool(let spool, let order): try spool.withLock { try $0.forEach(in: order, body) }
    }
  }

  /// All of the list in memory.
  package func loaded() throws -> [ArticleHit] {
    var hits: [ArticleHit] = []
    try forEachHit { hits.append($0) }
    return hits
  }

  func listed(in order: PlacesQuery.Order) -> HitList {
    switch storage {
    case .memory(let hits): HitList(order.listing(hits))
    case .spool(let spool, _): HitList(storage: .spool(spool, order))
    }
  }
}

extension PlacesQuery.Order {
  /// Results as they were found, put in this order. Equal ones stay as they were. `HitSpool` has the same in SQL.
  func listing(_ hits: [ArticleHit]) -> [ArticleHit] {
    switch self {
    case .title:
      let keys = hits.map { FoldedText($0.article.title).sortKey }
      return hits.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) }.map { hits[$0] }
    case .route:
      return hits.sorted { $0.distanceAlong ?? .zero < $1.distanceAlong ?? .zero }
    default:
      return hits
    }
  }
}

extension StoredWiki {
  /// There are too few for a set to pay.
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

/// Page ids for places that have none, since a client of MediaWiki's API cannot do without one.
///
/// A made-up id is a hash of the title and the position. So it outlives any import or repack that leaves those as they
/// are, never passes to another place, and tells namesakes apart.
package enum MadeUpPageID {
  /// Above any wiki's page ids, which have 32 bits, and within the 40 that a file can keep other names for.
  package static let range = (1 << 32)..<(1 << 40)

  static func of(title: some Sequence<UInt8>, at position: Coordinate) -> Int {
    var digest = Digest()
    for byte in title { digest.add(word: UInt64(byte)) }
    // Adding zero turns minus zero into zero, as storing it does.
    digest.add(position.latitude + 0)
    digest.add(position.longitude + 0)
    return range.lowerBound + Int(digest.value.magnitude % UInt(range.count))
  }
}

extension Article {
  /// The page id, or a made-up one if the article has none.
  package var actionPageID: Int { pageID ?? MadeUpPageID.of(title: title.utf8, at: coordinate) }
}

extension ArticleTable {
  /// The articles that have these page ids, real or made up. No index has the made-up ones, so they share one scan.
  package func withActionPageIDs(_ ids: [Int], in wiki: StoredWiki) throws -> [Article] {
    var found = try ids.compactMap { try withPageID($0, in: wiki) }
    let madeUp = Set(ids.filter(MadeUpPageID.range.contains)).subtracting(found.compactMap(\.pageID))
    guard !madeUp.isEmpty else { return found }

    let select = try connection.prepare("SELECT id, title, lat, lon FROM article WHERE page_id IS NULL AND wiki = ?")
    select.bind(wiki.id, at: 1)
    var rowIDs: [Int] = []
    try select.forEachRow { row in
      guard let rowID = row.int(0), let title = row.bytes(1) else { return }
      let position = try Coordinate(storedLatitude: row.double(2), longitude: row.double(3))
      if madeUp.contains(MadeUpPageID.of(title: title, at: position)) { rowIDs.append(rowID) }
    }
    found += try rowIDs.map(snapshot.article(id:))
    return found
  }
}

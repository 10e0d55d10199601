/// Starts rows of the `article` table on their way from memory, or from the disk, all at once.
///
/// SQLite waits for three or four parts of a page in turn, and for one row after another, which is a third of
/// the cost of a row. This finds the same pages first. It gives only hints, so no answer depends on what it reads.
struct RowPrefetcher {
  /// How far the search for a row has come.
  struct Place {
    fileprivate let id: Int
    let page: MappedPage
    /// The greatest id under the page, or the row's own if the page is the last of its level.
    fileprivate let lastID: Int

    /// In a leaf. It is off if rows behind this one have been removed, or if the page is the table's last.
    var cellIndex: Int { page.cellCount - 1 - (lastID - id) }
  }

  /// More than a sound table has, so that a damaged one cannot lead round in circles.
  private static let greatestDepth = 6

  private let rootPage: Int
  private let pageSize: Int

  /// For the state of the file that the connection sees. With a write-ahead log the map may be behind, so there is none.
  init?(for connection: Connection) throws {
    guard let rootPage = try connection.integer("SELECT rootpage FROM sqlite_master WHERE name = 'article'"),
      let pageSize = try connection.integer("PRAGMA page_size"), !connection.header.hasWriteAheadLog
    else { return nil }
    self.rootPage = Int(UInt32(clamping: rootPage))
    self.pageSize = pageSize
  }

  /// The connection must hold the lock of that state, and have changed nothing.
  func prefetch(_ ids: some Sequence<Int>, in connection: Connection, fromDisk: Bool) {
    for leaf in leaves(of: ids, in: connection, fromDisk: fromDisk) {
      leaf.page.prefetchSearch(forCell: leaf.cellIndex)
    }
  }

  /// Those that the map has. All searches go down a level together, so that they wait for its pages together.
  func leaves(of ids: some Sequence<Int>, in connection: Connection, fromDisk: Bool) -> [Place] {
    guard let root = connection.mappedPage(rootPage, ofSize: pageSize), root.isInterior else { return [] }
    var places = ids.map { Place(id: $0, page: root, lastID: $0) }
    // All leaves are equally deep.
    for _ in 0..<Self.greatestDepth where places.first?.page.isInterior == true {
      var count = 0
      for index in places.indices {
        guard let next = place(below: places[index], in: connection) else { continue }
        if fromDisk { next.page.prefetchFromDisk() }
        next.page.prefetchHeader()
        places[count] = next
        count += 1
      }
      places.removeLast(places.count - count)
    }
    return places
  }

  private func place(below place: Place, in connection: Connection) -> Place? {
    let child = place.page.child(holding: place.id)
    guard let page = connection.mappedPage(child.number, ofSize: pageSize) else { return nil }
    return Place(id: place.id, page: page, lastID: child.lastID ?? place.lastID)
  }
}

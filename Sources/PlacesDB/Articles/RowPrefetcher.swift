/// Starts rows of the `article` table on their way from memory, all at once.
///
/// SQLite waits for three or four parts of a page in turn, and for one row after another, which is a third of
/// the cost of a row. This finds the same pages first. It gives only hints, so no answer depends on what it reads.
struct RowPrefetcher {
  /// Where a row lies.
  struct Leaf {
    let page: MappedPage
    /// It counts the cells behind the row's too, unless some have been removed or the page is the table's last.
    fileprivate let idsBeforeLast: Int

    var cellIndex: Int { page.cellCount - 1 - idsBeforeLast }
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
  func prefetch(_ ids: some Sequence<Int>, in connection: Connection) {
    for leaf in leaves(of: ids, in: connection) { leaf.page.prefetchSearch(forCell: leaf.cellIndex) }
  }

  /// Those that the map has. Their headers are on their way.
  func leaves(of ids: some Sequence<Int>, in connection: Connection) -> [Leaf] {
    guard let root = connection.mappedPage(rootPage, ofSize: pageSize), root.isInterior else { return [] }
    let height = height(below: root, in: connection)
    return ids.compactMap { id in
      let leaf = leaf(holding: id, below: root, height: height, in: connection)
      leaf?.page.prefetchHeader()
      return leaf
    }
  }

  /// All leaves are equally deep, so the first tells how far to go without waiting for any other.
  private func height(below root: MappedPage, in connection: Connection) -> Int {
    var page = root
    var height = 0
    while height < Self.greatestDepth, page.isInterior,
      let child = connection.mappedPage(page.child(holding: 0).number, ofSize: pageSize)
    {
      page = child
      height += 1
    }
    return height
  }

  private func leaf(holding id: Int, below root: MappedPage, height: Int, in connection: Connection) -> Leaf? {
    var page = root
    var lastID = id
    for _ in 0..<height {
      let child = page.child(holding: id)
      guard let next = connection.mappedPage(child.number, ofSize: pageSize) else { return nil }
      page = next
      lastID = child.lastID ?? lastID
    }
    return Leaf(page: page, idsBeforeLast: lastID - id)
  }
}

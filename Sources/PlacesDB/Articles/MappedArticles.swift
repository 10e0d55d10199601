/// Finds and reads rows of the `article` table in SQLite's map of the file, which spares most of the cost of a statement.
///
/// It gives a row only if all is as placesdb writes it. Anything else, and so any damage, is left for SQLite to judge.
/// The connection must hold the lock of the state that this was made for, and have changed nothing.
struct MappedArticles {
  /// Where a row lies. It stays valid for as long as the lock is held.
  struct Address {
    let id: Int
    fileprivate let pageNumber: Int
    /// It is off if rows behind this one have been removed, or if the page is the table's last.
    fileprivate let likelyCell: Int
  }

  /// How far the search for a row has come.
  private struct Descent {
    let id: Int
    let page: MappedPage
    /// The greatest id under the page, or the row's own if the page is the last of its level.
    let lastID: Int

    var address: Address { Address(id: id, pageNumber: page.number, likelyCell: page.cellCount - 1 - (lastID - id)) }
  }

  /// More than a sound table has, so that a damaged one cannot lead round in circles.
  private static let greatestDepth = 6

  private let rootPage: Int
  private let pageSize: Int
  private let greatestRowBytes: Int
  private let columnCount: Int

  /// `nil` if someone has rearranged the table, or turned on a write-ahead log, which the map would be behind.
  init?(for connection: Connection, format: Int) throws {
    let header = connection.header
    let expected = ArticleColumns.stored(format: format)
    let names = try connection.rows("PRAGMA table_xinfo(article)") { column in
      let hasDefault = column.bytes(4) != nil
      let isGenerated = column.int(6) != 0
      return hasDefault || isGenerated ? "" : column.text(1) ?? ""
    }
    guard !header.hasWriteAheadLog, header.hasUTF8Text, names.starts(with: expected),
      let rootPage = try connection.integer("SELECT rootpage FROM sqlite_master WHERE name = 'article'")
    else { return nil }
    self.rootPage = Int(UInt32(clamping: rootPage))
    pageSize = header.pageSize
    greatestRowBytes = header.greatestRowBytesInPage
    columnCount = expected.count
  }

  /// `nil` if the map ends before it.
  func address(of id: Int, in connection: Connection) -> Address? {
    // A damaged index may name any number.
    guard Int32(exactly: id) != nil, let root = connection.mappedPage(rootPage, ofSize: pageSize) else { return nil }
    var descent = Descent(id: id, page: root, lastID: id)
    for _ in 0..<Self.greatestDepth where descent.page.isInterior {
      guard let next = step(below: descent, in: connection) else { return nil }
      descent = next
    }
    return descent.address
  }

  /// The same for many, whose rows it starts on their way from memory or from the disk.
  ///
  /// All searches go down a level together, so that they wait for its pages together.
  func prefetch(_ ids: some Sequence<Int>, in connection: Connection, fromDisk: Bool) -> [Address] {
    guard let root = connection.mappedPage(rootPage, ofSize: pageSize) else { return [] }
    var descents = ids.map { Descent(id: $0, page: root, lastID: $0) }
    // All leaves are equally deep.
    for _ in 0..<Self.greatestDepth where descents.first?.page.isInterior == true {
      var count = 0
      for index in descents.indices {
        guard let next = step(below: descents[index], in: connection) else { continue }
        if fromDisk { next.page.prefetchFromDisk() }
        next.page.prefetchHeader()
        descents[count] = next
        count += 1
      }
      descents.removeLast(descents.count - count)
    }
    return descents.map { descent in
      descent.page.prefetch(cell: descent.address.likelyCell)
      return descent.address
    }
  }

  func record(at address: Address, in connection: Connection, wikis: [StoredWiki], withHeadline: Bool)
    -> CompactRecord?
  {
    let page = connection.mappedPage(address.pageNumber, ofSize: pageSize)
    guard let bytes = page?.row(id: address.id, likelyCell: address.likelyCell), bytes.count <= greatestRowBytes else {
      return nil
    }
    return try? MappedRow.read(bytes, columnCount: columnCount) { row in
      // An id that is the table's key is not stored again. In a copy of the table it may be another number.
      guard try row.int(0) == nil else { throw MappedRow.Irregular() }
      return try ArticleColumns.compactRecord(
        row, id: address.id, wikis: wikis, kindColumn: ArticleColumns.storedKindColumn, withHeadline: withHeadline)
    }
  }

  @inline(__always)
  private func step(below descent: Descent, in connection: Connection) -> Descent? {
    let child = descent.page.child(holding: descent.id)
    guard let page = connection.mappedPage(child.number, ofSize: pageSize) else { return nil }
    return Descent(id: descent.id, page: page, lastID: child.lastID ?? descent.lastID)
  }
}

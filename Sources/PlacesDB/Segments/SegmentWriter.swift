import PlacesSQLite

/// Replaces all that an FTS5 table holds by writing its own tables. It stays an ordinary table, which SQLite updates.
struct SegmentWriter {
  /// FTS5 merges the segments of a level when there are four. Later, small ones take very long to rise this far.
  private static let level = 8

  private let table: String
  private let connection: Connection
  private var pageCounts: [Int] = []
  private var rowCount = 0
  private var tokenCount = 0

  /// The table must not be asked anything until ``finish()``.
  init(emptying table: String, connection: Connection) throws {
    self.table = table
    self.connection = connection
    places_set_defensive(connection.handle, 0)
    try connection.execute("INSERT INTO \(table) (\(table)) VALUES ('delete-all')")
  }

  mutating func write(_ segment: Segment) throws {
    rowCount += segment.rowCount
    tokenCount += segment.tokenCount
    guard !segment.pages.isEmpty else { return }
    pageCounts.append(segment.pages.count)
    let number = pageCounts.count
    for (index, page) in segment.pages.enumerated() {
      try write(page, toRow: SegmentFormat.row(ofPage: index + 1, inSegment: number))
    }
    for entry in segment.entries {
      let flaggedPage = entry.page << 1 | (entry.skipList == nil ? 0 : 1)
      try connection.run("INSERT INTO \(table)_idx VALUES (?, ?, ?)", number, entry.key, flaggedPage)
      guard let skipList = entry.skipList else { continue }
      try write(skipList, toRow: SegmentFormat.row(ofSkipListAfter: entry.page, inSegment: number))
    }
  }

  func finish() throws {
    try writeStructure()
    // FTS5 remembers that the table was empty until something is rolled back.
    try connection.execute("SAVEPOINT segments; ROLLBACK TO segments; RELEASE segments")
  }

  private func writeStructure() throws {
    guard rowCount > 0 else { return }
    try write(Self.varints([rowCount, tokenCount]), toRow: SegmentFormat.totalsRow)
    guard !pageCounts.isEmpty else { return }
    // The numbers of levels, segments and writes. Then each level: how many are being merged, and how many it has.
    var structure = [Self.level + 1, pageCounts.count, 0] + repeatElement(0, count: 2 * Self.level)
    structure += [0, pageCounts.count]
    for (index, pageCount) in pageCounts.enumerated() { structure += [index + 1, 1, pageCount] }
    let cookie = try connection.rows("SELECT block FROM \(table)_data WHERE id = ?", SegmentFormat.structureRow) {
      $0.bytes(0).map { Array($0.prefix(SegmentFormat.cookieBytes)) } ?? []
    }
    try write(cookie.joined() + Self.varints(structure), toRow: SegmentFormat.structureRow)
  }

  private static func varints(_ numbers: [Int]) -> [UInt8] { numbers.reduce(into: []) { $0.append(varint: $1) } }

  private func write(_ bytes: [UInt8], toRow id: Int) throws {
    try connection.run("INSERT OR REPLACE INTO \(table)_data VALUES (?, ?)", id, bytes)
  }
}

// Which dump each wiki was last imported from, so that it need not be downloaded again.

extension Reader {
  /// When the whole wiki was last stored. A date in the future came from a wrong clock, and does not count.
  package func worldDate(of wiki: StoredWiki, now: Timestamp) throws -> Timestamp? {
    try coveredSince(.world, in: wiki).flatMap { $0 <= now ? $0 : nil }
  }

  /// Empty unless the last dump was of that date.
  package func dumpTables(dated date: Timestamp, in wiki: StoredWiki) throws -> Set<String> {
    guard formatVersion >= 2 else { return [] }
    let names = try connection.rows(
      "SELECT table_name FROM placesdb_dump WHERE wiki = ? AND dumped_at = ?", wiki.id, date
    ) { $0.text(0) ?? "" }
    return Set(names)
  }
}

extension Writer {
  package func record(dumpTables names: [String], dated date: Timestamp, in wiki: StoredWiki) throws {
    try connection.run("DELETE FROM placesdb_dump WHERE wiki = ? AND dumped_at != ?", wiki.id, date)
    for name in names {
      try connection.run("INSERT OR IGNORE INTO placesdb_dump VALUES (?, ?, ?)", wiki.id, name, date)
    }
  }
}

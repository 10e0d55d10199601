import PlacesMigrations

/// Recognises a placesdb file and brings it to the current format.
package struct Schema {
  /// "Plcs" in ASCII.
  package static let applicationID = 0x506c_6373

  private let scripts: [String]

  package init(scripts: [String]? = nil) { self.scripts = scripts ?? migrationScripts }

  package var version: Int { scripts.count }

  /// Refuses a foreign or newer file before anything could change it, then makes or upgrades ours.
  package func prepare(_ connection: Connection, creating: Bool) throws {
    let header = connection.header(byteCount: 72)
    // A hot journal may stand beside a header that was never written.
    let isUnfinished =
      header.allSatisfy { $0 == 0 } && FileManager.default.fileExists(atPath: connection.path + "-journal")
    guard header.isEmpty || isUnfinished || header.dropFirst(68).reduce(0, { $0 << 8 | Int($1) }) == Self.applicationID
    else { throw PlacesError(.foreignFile, "\(connection.path) is not a placesdb database; it was left untouched") }

    let found = try checkedVersion(of: connection)
    if found == 0, !creating { throw Self.missing(connection.path) }
    guard found < version else { return }
    try connection.transaction {
      // Another process may have done it while this one waited for the lock.
      for script in scripts.dropFirst(try checkedVersion(of: connection)) { try connection.execute(script) }
      try connection.execute("PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(version)")
    }
  }

  static func missing(_ path: String) -> PlacesError {
    PlacesError(
      .missingDatabase, "there is no database at \(path); make one with `placesdb ingest` or `placesdb import`")
  }

  private func checkedVersion(of connection: Connection) throws -> Int {
    let found = try connection.integer("PRAGMA user_version") ?? 0
    guard found >= 0 else { throw PlacesError.damaged("its format version is negative") }
    guard found <= version else {
      throw PlacesError(
        .newerFormat,
        "\(connection.path) has format \(found), newer than this placesdb reads (\(version)); upgrade placesdb")
    }
    return found
  }
}

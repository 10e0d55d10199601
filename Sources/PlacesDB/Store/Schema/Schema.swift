import PlacesMigrations

/// Recognises a placesdb file, and brings it to the current format.
package struct Schema {
  /// "Plcs" in ASCII.
  package static let applicationID = 0x506c_6373

  static let currentVersion = Migrations.scripts.count

  package let scripts: [String]

  package init(scripts: [String] = Migrations.scripts) { self.scripts = scripts }

  package var version: Int { scripts.count }

  /// Refuses a foreign file before any statement could change it.
  func checkIdentity(of connection: Connection) throws {
    let storedID = connection.applicationID
    // A hot journal may stand beside a header that was never written.
    let isUnfinished = connection.header.isBlank && connection.hasJournal
    guard storedID != nil, !isUnfinished, storedID != Self.applicationID else { return }
    throw PlacesError(.foreignFile, reasonForRefusing(connection)).at(file: connection.path)
  }

  /// Why a file is refused. One that was reloaded from `.dump` has every table but lacks the header's two numbers, so
  /// its reason says how to mend it.
  private func reasonForRefusing(_ connection: Connection) -> String {
    // A statement could make side files for a write-ahead log, or play a journal.
    let mayRead = connection.header.isSQLite && !connection.header.hasWriteAheadLog && !connection.hasJournal
    let names = mayRead ? (try? connection.rows("SELECT name FROM sqlite_master") { $0.text(0) }) ?? [] : []
    guard connection.applicationID == 0, names.contains("packed_index"), names.contains("saved_article") else {
      return "it is not a placesdb database, and was left untouched"
    }
    let format = 1 + ["placesdb_group", "placesdb_block"].count(where: names.contains)
    return "it has placesdb's tables but not its marks, as after a reload from SQL text. To restore them, run in it: "
      + "PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(format);"
  }

  /// The file's format, which is 0 while it is empty. Throws if it is from a later release.
  func version(of connection: Connection) throws -> Int {
    let found = try connection.integer("PRAGMA user_version") ?? 0
    guard found >= 0 else { throw PlacesError.damaged("its format version is negative").at(file: connection.path) }
    guard found <= version else {
      throw PlacesError(
        .newerFormat, "it has format \(found), newer than this release reads (\(version)); use a later one"
      )
      .at(file: connection.path)
    }
    return found
  }

  /// Runs the migrations that the file lacks. The caller holds the transaction.
  package func migrate(_ connection: Connection) throws {
    let found = try version(of: connection)
    guard found < version else { return }
    connection.allowWritingShadowTables()
    let usersObjects = try usersObjects(in: connection, ofVersion: found)
    // Converting rows is no change that a trigger should hear of.
    for trigger in usersObjects where trigger.type == "trigger" { try trigger.drop(in: connection) }
    // A script that fails half way must not leave the schema open to changes.
    defer { try? connection.execute("PRAGMA writable_schema = OFF") }
    for script in scripts.dropFirst(found) { try connection.execute(script) }
    // Today's code runs only after the last script, so what it does is no part of any released migration.
    try IndexBuild.rebuildAll(in: connection)
    // A table that was made anew has lost its indexes. The rest stay untouched: they may need the app's own collation.
    let remaining = Set(try SchemaObject.all(in: connection).map(\.name))
    for object in usersObjects where !remaining.contains(object.name) { try object.create(in: connection) }
    try connection.execute("PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(version)")
    if found == 0 { try connection.advanceSchemaCookie(byUpTo: 1 << 30) }
  }

  /// A temporary database with the contents of an older file, in the current format.
  func upgradedCopy(of original: Connection) throws -> OpenFile {
    let copy = try original.temporaryCopy()
    try copy.prepareForBulkChanges()
    try copy.transaction { try migrate(copy) }
    copy.releaseMemory()
    return OpenFile(connection: copy)
  }

  /// An empty database of a format, in memory.
  func blank(ofVersion version: Int) throws -> Connection {
    let blank = try Connection(path: ":memory:", creating: true)
    blank.allowWritingShadowTables()
    for script in scripts.prefix(version) { try blank.execute(script) }
    return blank
  }

  /// The indexes and triggers on placesdb's tables that a new file of that format would not have.
  private func usersObjects(in connection: Connection, ofVersion version: Int) throws -> [SchemaObject] {
    guard version > 0 else { return [] }
    let ownNames = Set(try blank(ofVersion: version).rows("SELECT name FROM sqlite_master") { $0.text(0) })
    return try SchemaObject.all(in: connection).filter {
      ownNames.contains($0.table.lowercased()) && !ownNames.contains($0.name)
    }
  }
}

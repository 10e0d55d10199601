import PlacesMigrations

/// Recognises a placesdb file, and brings it to the current format.
package struct Schema {
  /// "Plcs" in ASCII.
  package static let applicationID = 0x506c_6373

  /// A file of an older format than this has its kinds and its index of words made anew when it is upgraded.
  private static let oldestVersionWithCurrentIndexes = 2

  package let scripts: [String]

  package init(scripts: [String] = Migrations.scripts) { self.scripts = scripts }

  package var version: Int { scripts.count }

  /// Refuses a foreign file before any statement could change it.
  func checkIdentity(of connection: Connection) throws {
    let storedID = connection.applicationID
    // A hot journal may stand beside a header that was never written.
    let isUnfinished = connection.header.isBlank && connection.hasJournal
    guard storedID == nil || isUnfinished || storedID == Self.applicationID else {
      throw PlacesError(.foreignFile, "it is not a placesdb database, and was left untouched").at(file: connection.path)
    }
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
    let usersObjects = try usersObjects(in: connection, ofVersion: found)
    // Converting rows is no change that a trigger should hear of.
    for trigger in usersObjects where trigger.type == "trigger" { try trigger.drop(in: connection) }
    for script in scripts.dropFirst(found) { try connection.execute(script) }
    // Today's code runs only after the last script, so what it does is no part of any released migration.
    if found < Self.oldestVersionWithCurrentIndexes {
      try StoredKinds.rework(in: connection)
      try TextIndex(connection, of: .words).rebuild()
    }
    // A table that was made anew has lost its indexes. The rest stay untouched: they may need the app's own collation.
    let remaining = Set(try SchemaObject.all(in: connection).map(\.name))
    for object in usersObjects where !remaining.contains(object.name) { try object.create(in: connection) }
    try connection.execute("PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(version)")
  }

  /// The indexes and triggers on placesdb's tables that a new file of that format would not have.
  private func usersObjects(in connection: Connection, ofVersion version: Int) throws -> [SchemaObject] {
    guard version > 0 else { return [] }
    let blank = try Connection(path: ":memory:", creating: true)
    for script in scripts.prefix(version) { try blank.execute(script) }
    let ownNames = Set(try blank.rows("SELECT name FROM sqlite_master") { $0.text(0) })
    return try SchemaObject.all(in: connection).filter {
      ownNames.contains($0.table.lowercased()) && !ownNames.contains($0.name)
    }
  }
}

extension PlacesDatabase {
  /// The format that this release writes.
  public static var currentFormatVersion: Int { Schema().version }

  /// The format of the file. An older one is read as it is, until the first change upgrades it.
  public func formatVersion() throws -> Int { try read(\.formatVersion) }

  /// Whether ``upgrade()`` has anything to do: the format is older, or other rules than this release's gave the kinds.
  public func needsUpgrade() throws -> Bool {
    try read { try $0.formatVersion < Self.currentFormatVersion || !StoredKinds.areCurrent(in: $0.connection) }
  }

  /// Brings the file to the current format and works out its kinds by the current rules, all or nothing.
  ///
  /// It fetches nothing. Releases that know only an earlier format cannot open the file after that.
  public func upgrade() throws {
    try write { if try !StoredKinds.areCurrent(in: $0.connection) { try StoredKinds.rework(in: $0.connection) } }
  }
}

/// The path of a database, and the rules for connecting to whichever file is there now.
struct DatabaseFile: Sendable {
  let path: String
  let configuration: PlacesDatabase.Configuration

  /// Connects, and refuses a file that is missing, foreign or from a later release. Only `creating` changes anything.
  func open(creating: Bool = false) throws -> OpenFile {
    if let fault = SQLiteLibrary.fault { throw fault }
    // Taken first, so that a file which is swapped meanwhile counts as replaced.
    let identity = FileIdentity(path: path)
    guard creating || identity != nil else { throw missing }
    let connection = try Connection(path: path, creating: creating, busyTimeout: configuration.busyTimeout)
    let schema = Schema()
    try schema.checkIdentity(of: connection)
    if try schema.version(of: connection) == 0 {
      guard creating else { throw missing }
      try connection.transaction { try schema.migrate(connection) }
    }
    return OpenFile(connection: connection, identity: identity ?? FileIdentity(path: path))
  }

  private var missing: PlacesError {
    PlacesError(.missingDatabase, "there is no database").at(file: path).suggesting(.createDatabase)
  }
}

/// A connection, and which file it holds.
struct OpenFile {
  let connection: Connection
  let identity: FileIdentity?

  /// Whether another file has been renamed onto the path. One that was merely removed is still read.
  var isReplaced: Bool { FileIdentity(path: connection.path).map { $0 != identity } ?? false }
}

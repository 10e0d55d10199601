/// The path of a database, and the rules for connecting to whichever file is there now.
final class DatabaseFile: Sendable {
  /// Which file was last seen at the path.
  private struct Sighting {
    /// `nil` if there was none.
    var identity: FileIdentity?
    /// The last that there was.
    var lastKnown: FileIdentity?
    var time = ContinuousClock.now
  }

  /// A look at the path costs a fifteenth of a small query, so queries in close succession share one.
  static let shortestLookInterval = Duration.microseconds(250)

  let path: String
  let configuration: PlacesDatabase.Configuration
  private let sighting = Locked(Sighting())

  init(path: String, configuration: PlacesDatabase.Configuration) {
    self.path = path
    self.configuration = configuration
  }

  /// Connects, and refuses a file that is missing, foreign or from a later release. Only `creating` changes anything.
  func open(creating: Bool = false, busyTimeout: Duration? = nil) throws -> OpenFile {
    if let fault = SQLiteLibrary.fault { throw fault }
    while true {
      let identity = currentIdentity()
      guard creating || identity != nil else { throw missing }
      let connection = try Connection(
        path: path, creating: creating, busyTimeout: busyTimeout ?? configuration.busyTimeout)
      // If the file was made or swapped meanwhile, it is not known which one this is.
      guard currentIdentity() == identity else { continue }
      try prepare(connection, creating: creating)
      return OpenFile(connection: connection, identity: identity)
    }
  }

  /// Whether no other file has been renamed onto the path. One that was merely removed is still read.
  ///
  /// All connections go by the same sighting, so once one has read a new file, none goes back to the old.
  func stillHolds(_ file: OpenFile, asOf age: Duration = .zero) -> Bool {
    look(asOf: age).lastKnown == file.identity
  }

  /// Whether the path leads to this very file.
  func leads(to file: OpenFile) -> Bool { currentIdentity() == file.identity }

  private func currentIdentity() -> FileIdentity? { look(asOf: .zero).identity }

  private func look(asOf age: Duration) -> Sighting {
    let now = ContinuousClock.now
    return sighting.withLock { sighting in
      if age == .zero || now - sighting.time > age {
        let identity = FileIdentity(path: path)
        sighting = Sighting(identity: identity, lastKnown: identity ?? sighting.lastKnown, time: now)
      }
      return sighting
    }
  }

  private func prepare(_ connection: Connection, creating: Bool) throws {
    let schema = Schema()
    try schema.checkIdentity(of: connection)
    try connection.refuseForeignJournal()
    guard try schema.version(of: connection) == 0 else { return }
    guard creating else { throw missing }
    try connection.transaction { try schema.migrate(connection) }
  }

  private var missing: PlacesError {
    PlacesError(.missingDatabase, "there is no database").at(file: path).suggesting(.createDatabase)
  }
}

/// A connection, and which file it holds.
struct OpenFile {
  let connection: Connection
  let identity: FileIdentity?
}

/// The path of a database, and the rules for connecting to whichever file is there now.
final class DatabaseFile: Sendable {
  /// What was last seen at the path.
  struct Status {
    /// The identity of the file at the path, or `nil` if there was none.
    fileprivate var identity: FileIdentity?
    /// The identity of the last file that was seen at the path, even if it has been removed since.
    fileprivate var lastKnownIdentity: FileIdentity?
    fileprivate(set) var modification: FileModification?
    fileprivate var time = ContinuousClock.now

    /// Whether no other file has been renamed onto the path. One that was merely removed is still read.
    func holds(_ file: OpenFile) -> Bool { lastKnownIdentity == file.identity }

    /// Whether the path leads to this very file.
    func leads(to file: OpenFile) -> Bool { identity == file.identity }
  }

  /// How long a status may be reused. A `stat` costs a fifth of a small query, so queries in close succession share
  /// one.
  static let shortestLookInterval = Duration.microseconds(250)

  let path: String

  private let busyTimeout: Duration
  /// All connections go by the same status, so once one has read a new file, none goes back to the old.
  private let latest = Locked(Status())

  init(path: String, busyTimeout: Duration) {
    self.path = path
    self.busyTimeout = busyTimeout
  }

  /// Connects, and refuses a file that is missing, foreign or from a later release. Only `creating` changes anything.
  func open(creating: Bool = false, busyTimeout: Duration? = nil) throws -> OpenFile {
    if let fault = SQLiteLibrary.fault { throw fault }
    while true {
      let before = status()
      guard creating || before.identity != nil else { throw missing }
      let connection = try Connection(path: path, creating: creating, busyTimeout: busyTimeout ?? self.busyTimeout)
      // If the file was made or swapped meanwhile, it is not known which one this is.
      guard status().identity == before.identity else { continue }
      try prepare(connection, creating: creating)
      return OpenFile(connection: connection, identity: before.identity, modification: before.modification)
    }
  }

  func leads(to file: OpenFile) -> Bool { status().leads(to: file) }

  /// Looks at the path again, unless the last look is younger than `age`.
  func status(asOf age: Duration = .zero) -> Status {
    let now = ContinuousClock.now
    return latest.withLock { status in
      if age == .zero || now - status.time > age {
        let found = FileStatus(path: path)
        status = Status(
          identity: found?.identity, lastKnownIdentity: found?.identity ?? status.lastKnownIdentity,
          modification: found?.modification, time: now)
      }
      return status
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
  /// The identity of the file that the connection holds, or `nil` for a temporary database.
  var identity: FileIdentity?
  /// The file's modification time and size before the connection read anything.
  var modification: FileModification?

  /// The file's modification time and size now, or `nil` if the path no longer leads to this file.
  func currentModification() -> FileModification? {
    guard identity != nil, let status = FileStatus(path: connection.path), status.identity == identity else {
      return nil
    }
    return status.modification
  }
}

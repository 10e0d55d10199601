/// SQLite's shared lock on behalf of one snapshot. Whatever reads the file gets its connection from here.
///
/// A query that the cache may answer starts without the lock, and takes it only when it first needs the file.
final class ReadLock {
  /// The file changed after the query began, so what it has read so far may be of another state.
  struct StaleSnapshot: Error {}

  let file: OpenFile
  private(set) var isHeld = false

  /// A statement that stands on a row holds the lock, for less than BEGIN and COMMIT cost.
  private let dataVersion: Statement
  /// The state that the snapshot is of, until the lock has been taken and has confirmed it.
  private var unconfirmed: FileStamp?
  /// While SQLite's count of commits stays at this version, the header need not be read again to confirm the stamp.
  private var confirmed: (stamp: FileStamp, version: Int?)?
  /// The state that SQLite's own copies of the pages and the schema were read in.
  private var knownModification: FileModification?

  init(_ file: OpenFile) throws {
    self.file = file
    dataVersion = try file.connection.prepare("PRAGMA data_version")
    knownModification = file.modification
  }

  /// The connection, under the read lock. Throws ``StaleSnapshot`` if there has been a commit since the snapshot began.
  func connection() throws -> Connection {
    if let expected = unconfirmed {
      let version = try lock(asOf: expected.modification)
      if confirmed?.version != version || confirmed?.stamp != expected {
        guard file.connection.header == expected.header else { throw StaleSnapshot() }
        confirmed = (expected, version)
      }
      unconfirmed = nil
    }
    return file.connection
  }

  /// The stamp as far as it can be known without the lock.
  func stamp(withModification modification: FileModification?) -> FileStamp {
    FileStamp(identity: file.identity, header: file.connection.header, modification: modification)
  }

  func postpone(expecting stamp: FileStamp) { unconfirmed = stamp }

  /// Takes the lock now, and returns the stamp of the state that it holds.
  func take() throws -> FileStamp {
    let version = try lock(asOf: file.currentModification())
    var stamp = stamp(withModification: file.currentModification())
    if stamp.header.hasWriteAheadLog {
      stamp.modification = nil
      stamp.logVersion = FileStamp.LogVersion(connection: ObjectIdentifier(file.connection), number: version)
    }
    return stamp
  }

  /// Whether another file was copied over this one. No writer can change the file under the lock, so any change shows
  /// that.
  func wasOverwritten(since stamp: FileStamp?) -> Bool {
    // A lock that found a commit was taken too late to say anything of the snapshot's state.
    guard isHeld, unconfirmed == nil else { return false }
    guard let before = stamp?.modification, let now = file.currentModification() else { return false }
    return now != before
  }

  func release() {
    unconfirmed = nil
    guard isHeld else { return }
    dataVersion.reset()
    isHeld = false
  }

  /// Returns SQLite's count of the commits that this connection has noticed.
  private func lock(asOf modification: FileModification?) throws -> Int? {
    dataVersion.reset()
    isHeld = false
    if modification != knownModification {
      // SQLite notices a commit by the header, which a file that was copied over this one may have too.
      try file.connection.forgetFile()
      knownModification = modification
    }
    let version = try dataVersion.step()?.int(0)
    isHeld = true
    return version
  }
}

/// Tells one committed state of a file from any other.
struct FileStamp: Equatable, Sendable {
  /// With a write-ahead log, which only the user can turn on, a commit shows in no header but only to each connection.
  struct LogVersion: Equatable, Sendable {
    let reader: UInt64
    let dataVersion: Int?
  }

  let identity: FileIdentity?
  let header: FileHeader
  let logVersion: LogVersion?
}

/// What every query needs to know of one committed state of the file.
final class FileState: Sendable {
  let stamp: FileStamp?
  /// An older file lacks the tables of later formats.
  let formatVersion: Int
  let wikis: [StoredWiki]

  /// A state that has no stamp is never taken for a later one.
  init(of connection: Connection, stamp: FileStamp?) throws {
    self.stamp = stamp
    // A later release may have upgraded the file since it was opened.
    formatVersion = try Schema().version(of: connection)
    wikis = try StoredWiki.all(in: connection, format: formatVersion)
  }
}

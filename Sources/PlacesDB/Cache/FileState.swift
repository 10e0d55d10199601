/// Tells one committed state of a file from any other.
struct FileStamp: Equatable, Sendable {
  let identity: FileIdentity?
  let header: FileHeader
  /// With a write-ahead log, which only the user can turn on, a commit shows in no header. Each connection then counts
  /// commits for itself, so this compares only with the same connection's.
  let logVersion: Int?
}

/// What every query needs to know of one committed state of the file.
final class FileState: Sendable {
  let stamp: FileStamp?
  /// An older file lacks the tables of later formats.
  let formatVersion: Int
  let wikis: [StoredWiki]
  let ids: IDExtent
  /// `nil` for a state that may have changes which are not yet in the file, or whose table is unusual.
  let rows: MappedArticles?

  /// A state that has no stamp is never taken for a later one.
  init(of connection: Connection, stamp: FileStamp?) throws {
    self.stamp = stamp
    // A later release may have upgraded the file since it was opened.
    formatVersion = try Schema().version(of: connection)
    wikis = try StoredWiki.all(in: connection, format: formatVersion)
    ids = try connection.idExtent()
    rows = stamp == nil ? nil : try MappedArticles(for: connection, format: formatVersion)
  }
}

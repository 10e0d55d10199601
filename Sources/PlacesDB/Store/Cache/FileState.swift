/// Tells one committed state of a file from any other.
struct FileStamp: Equatable, Sendable {
  /// SQLite's count of the commits that one connection has seen.
  struct LogVersion: Equatable {
    let connection: ObjectIdentifier
    let number: Int?
  }

  let identity: FileIdentity?
  let header: FileHeader
  /// Shows that another file was copied over this one, even one with the same header.
  var modification: FileModification?
  /// With a write-ahead log, which only the user can turn on, a commit shows in no header.
  var logVersion: LogVersion?
}

/// What every query needs to know of one committed state of the file.
final class FileState: Sendable {
  /// `nil` within a write, whose state no other snapshot may share.
  let stamp: FileStamp?
  let formatVersion: Int
  let wikis: [StoredWiki]
  let ids: IDExtent
  /// States that have the same articles have the same token: see ``ChangeTokens``.
  let articlesToken: Int?

  /// Wikis that are as they were in the earlier state stay the same objects, since cached records point to them.
  init(of connection: Connection, stamp: FileStamp?, after earlier: FileState? = nil) throws {
    self.stamp = stamp
    // A later release may have upgraded the file since it was opened.
    formatVersion = try Schema().version(of: connection)
    guard formatVersion > 0 else { throw PlacesError.damaged("the file is empty").at(file: connection.name) }
    let found = try StoredWiki.all(in: connection)
    wikis = earlier.flatMap { $0.wikis == found ? $0.wikis : nil } ?? found
    ids = try connection.idExtent()
    articlesToken = try ChangeTokens.token(of: .articles, in: connection)
  }

  /// A file that has changed without a commit is being copied over, and its token may be ahead of its articles.
  func hasSameArticles(as other: FileState) -> Bool {
    let hasCommitBetween = stamp?.header != other.stamp?.header || stamp?.logVersion != other.stamp?.logVersion
    return hasCommitBetween && articlesToken != nil && articlesToken == other.articlesToken
      && wikis.elementsEqual(other.wikis, by: ===)
  }
}

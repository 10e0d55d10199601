/// Compares SQLite's data version, on a connection of its own, with what it was at the last look.
struct ChangeDetector {
  private let file: DatabaseFile
  private var watched: OpenFile?
  private var version: Int?
  /// `nil` if the last look was at another file or an older format, which cannot say what has changed.
  private var tokens: ChangeTokens?

  init(_ file: DatabaseFile) {
    self.file = file
    // If this look fails, the first one that succeeds counts as a change.
    _ = try? change()
  }

  /// What has changed since the last look, or `nil` if there has been no commit.
  mutating func change() throws -> Change? {
    do {
      let connection = try currentConnection()
      let latest = try connection.integer("PRAGMA data_version")
      guard latest != version else { return nil }
      let isCurrent = try Schema().version(of: connection) == Schema.currentVersion
      let earlier = exchange(&tokens, with: isCurrent ? try ChangeTokens(in: connection) : nil)
      version = latest
      return earlier.flatMap { tokens?.change(since: $0) } ?? .all
    } catch let error as PlacesError where error.code == .busy {
      // A writer is committing, and the next look will see the result.
      return nil
    }
  }

  private mutating func currentConnection() throws -> Connection {
    let status = file.status()
    if let watched, status.holds(watched) {
      // A file that was copied over this one may have the same header, which SQLite takes for no change.
      let wasWritten = status.modification != nil && status.modification != watched.modification
      guard wasWritten, !watched.connection.header.hasWriteAheadLog else { return watched.connection }
    } else {
      tokens = nil
    }
    version = nil
    let opened = try file.open(busyTimeout: .zero)
    watched = opened
    return opened.connection
  }
}

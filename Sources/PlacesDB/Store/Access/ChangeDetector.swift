/// Compares SQLite's data version, on a connection of its own, with what it was at the last look.
struct ChangeDetector {
  private let file: DatabaseFile
  private var watched: OpenFile?
  private var version: Int?

  init(_ file: DatabaseFile) {
    self.file = file
    // If this look fails, the first one that succeeds counts as a change.
    _ = try? hasChanged()
  }

  mutating func hasChanged() throws -> Bool {
    do {
      let status = file.status()
      // A file that was copied over this one may have the same header, which SQLite takes for no change.
      let wasWritten = status.modification != nil && status.modification != watched?.modification
      if watched.map(status.holds) != true || wasWritten && watched?.connection.header.hasWriteAheadLog == false {
        version = nil
        watched = try file.open(busyTimeout: .zero)
      }
      let earlier = version
      version = try watched?.connection.integer("PRAGMA data_version")
      return version != earlier
    } catch let error as PlacesError where error.code == .busy {
      // A writer is committing, and the next look will see the result.
      return false
    }
  }
}

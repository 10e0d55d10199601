/// The one connection that changes the file. Every commit leaves the table and its indexes in agreement.
///
/// The methods that make changes are extensions, which stand beside the tables that they concern.
package final class Writer {
  package let connection: Connection
  /// Sees the transaction's own changes to tables. A node of a tree stays as it was first read, until `reload()`.
  package let snapshot: Snapshot

  /// The parts that the running transaction has changed.
  private var change: Change = []
  /// Set during ``batchingIndexChanges(_:)``.
  var pendingIndexChanges: PendingIndexChanges?
  /// The columns that the user has added to `article`, as they were when the transaction began.
  private(set) var addedColumns: AddedColumns?
  /// The file's modification time and size after this writer's last transaction.
  private var knownModification: FileModification?

  init(_ file: OpenFile) throws {
    connection = file.connection
    snapshot = try Snapshot(file)
    knownModification = file.currentModification()
    try connection.prepareForBulkChanges()
  }

  /// Whether nobody else has changed the file. Any such change may have been a copy over the file, which SQLite's
  /// cached pages and schema would not notice.
  func mayBeReused(for status: DatabaseFile.Status) -> Bool {
    status.leads(to: snapshot.file) && status.modification == knownModification
  }

  /// Every method that changes one of these parts says so.
  func note(_ parts: Change) {
    change.formUnion(parts)
    if !parts.isDisjoint(with: [.coverage, .lists]) { snapshot.forgetDecodedRows() }
  }

  /// Gives the file's free pages back to the system. It needs room for a copy of the file, and no transaction.
  func compact() throws {
    defer { knownModification = snapshot.file.currentModification() }
    guard try connection.integer("PRAGMA freelist_count") != 0 else { return }
    try connection.execute("VACUUM")
  }

  /// Runs the body in a transaction, or returns `nil` if the condition does not hold once the lock is taken. An older
  /// format is upgraded in the same transaction, so that a failed change leaves the file as it was.
  func transaction<Result>(if condition: () -> Bool, _ body: (Writer) throws -> Result) throws -> Result? {
    defer {
      connection.releaseMemory()
      snapshot.drawnAreas.trim()
      knownModification = snapshot.file.currentModification()
    }
    return try connection.transaction {
      guard condition() else { return nil }
      change = []
      try Schema().migrate(connection)
      try snapshot.reload()
      addedColumns = try AddedColumns(in: connection)
      let result = try body(self)
      if change.contains(.articles) {
        try reattachSavedEntries()
        try connection.advanceSchemaCookie()
      }
      try ChangeTokens.renew(change, in: connection)
      try Cancellation.check()
      return .some(result)
    }
  }
}

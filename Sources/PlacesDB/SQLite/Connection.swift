import PlacesSQLite

/// One SQLite connection, for one thread at a time.
package final class Connection {
  /// A running statement looks for cancellation after this many instructions: a few hundred rows.
  private static let cancellationInterval: Int32 = 10_000

  package let handle: OpaquePointer
  /// Empty for a temporary database.
  let path: String
  /// What messages call the file.
  private(set) var name: String
  /// SQLite's own object for the file.
  let mainFile: UnsafeMutablePointer<sqlite3_file>?
  private let lockWait: LockWait
  private var idleStatements: [String: OpaquePointer] = [:]

  /// Opens the file for writing where that is allowed, since only then can SQLite undo a killed writer's work.
  package init(path: String, creating: Bool, busyTimeout: Duration = .seconds(60)) throws {
    var opened: OpaquePointer?
    let flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (creating ? SQLITE_OPEN_CREATE : 0)
    guard sqlite3_open_v2(path, &opened, flags, nil) == SQLITE_OK, let opened else {
      var error = PlacesError(.storage, "it cannot be opened: \(systemMessage(sqlite3_system_errno(opened)))")
      error.sqliteCode = sqlite3_extended_errcode(opened)
      sqlite3_close(opened)
      throw error.at(file: path)
    }
    handle = opened
    self.path = path
    name = path.isEmpty ? "a temporary file" : path
    var mainFile: UnsafeMutablePointer<sqlite3_file>?
    sqlite3_file_control(opened, "main", SQLITE_FCNTL_FILE_POINTER, &mainFile)
    self.mainFile = mainFile
    lockWait = LockWait(timeout: busyTimeout)
    lockWait.install(on: handle)
    sqlite3_progress_handler(handle, Self.cancellationInterval, { _ in Cancellation.isRequested ? 1 : 0 }, nil)
  }

  deinit {
    for statement in idleStatements.values { sqlite3_finalize(statement) }
    sqlite3_close_v2(handle)
  }

  /// Lets threads query without sharing a lock. The setting belongs to the process, so only an executable may make it.
  package static func disableMemoryStatistics() { _ = places_disable_memory_statistics() }

  package var lastRowID: Int { Int(sqlite3_last_insert_rowid(handle)) }

  var journalPath: String { (sqlite3_db_filename(handle, "main").map { String(cString: $0) } ?? path) + "-journal" }

  var hasJournal: Bool { FileManager.default.fileExists(atPath: journalPath) }

  /// Whether the file is SQLite's, or is just being made by it.
  package var holdsDatabase: Bool { header.isSQLite || hasJournal }

  /// A temporary database with all the pages of one state of this one.
  func temporaryCopy() throws -> Connection {
    try execute("BEGIN; PRAGMA schema_version")
    defer { try? execute("ROLLBACK") }
    let copy = try Connection(path: "", creating: true)
    copy.name = "a temporary copy of \(name)"
    guard let backup = sqlite3_backup_init(copy.handle, "main", handle, "main") else {
      throw copy.failure(in: "backup")
    }
    var code = SQLITE_OK
    while code == SQLITE_OK, !Cancellation.endsWaiting { code = sqlite3_backup_step(backup, 4096) }
    guard sqlite3_backup_finish(backup) == SQLITE_OK else { throw copy.failure(in: "backup") }
    guard code == SQLITE_DONE else { throw CancellationError() }
    return copy
  }

  /// Lets the connection write an R*Tree's own tables and the schema, which Apple's SQLite forbids by default.
  package func allowWritingShadowTables() { places_set_defensive(handle, 0) }

  /// For a file from elsewhere, in which a recursive view could have no end.
  package func refuseRecursion() {
    sqlite3_set_authorizer(
      handle, { _, action, _, _, _, _ in action == SQLITE_RECURSIVE ? SQLITE_DENY : SQLITE_OK }, nil)
  }

  /// Gives the connection a larger cache and a second thread for sorting.
  func prepareForBulkChanges() throws {
    allowWritingShadowTables()
    try execute("PRAGMA secure_delete = FAST; PRAGMA cache_size = -32000; PRAGMA threads = 2")
  }

  func releaseMemory() { sqlite3_db_release_memory(handle) }

  /// Drops the pages and the schema that SQLite has kept, so that it reads them again. No statement may be running.
  func forgetFile() throws {
    releaseMemory()
    try execute("PRAGMA writable_schema = RESET")
  }

  /// Runs any number of statements that take no arguments.
  package func execute(_ script: String) throws {
    guard sqlite3_exec(handle, script, nil, nil, nil) == SQLITE_OK else { throw failure(in: script) }
  }

  /// The statement is compiled once, and comes back here when the caller lets go of it.
  package func prepare(_ sql: String, _ arguments: [any SQLValue] = []) throws -> Statement {
    var compiled = idleStatements.removeValue(forKey: sql)
    if compiled == nil { sqlite3_prepare_v3(handle, sql, -1, UInt32(SQLITE_PREPARE_PERSISTENT), &compiled, nil) }
    guard let compiled else { throw failure(in: sql) }
    let statement = Statement(handle: compiled, sql: sql, connection: self)
    for (offset, argument) in arguments.enumerated() { argument.bind(to: compiled, at: Int32(offset + 1)) }
    return statement
  }

  func takeBack(_ statement: OpaquePointer, sql: String) {
    sqlite3_reset(statement)
    sqlite3_clear_bindings(statement)
    if let spare = idleStatements.updateValue(statement, forKey: sql) { sqlite3_finalize(spare) }
  }

  package func run(_ sql: String, _ arguments: any SQLValue...) throws { try prepare(sql, arguments).run() }

  package func rows<Value>(_ sql: String, _ arguments: any SQLValue..., map: (SQLRow) throws -> Value) throws -> [Value]
  {
    var values: [Value] = []
    try prepare(sql, arguments).forEachRow { values.append(try map($0)) }
    return values
  }

  /// The first column of the first row.
  package func integer(_ sql: String, _ arguments: any SQLValue...) throws -> Int? {
    try prepare(sql, arguments).firstRow { $0.int(0) } ?? nil
  }

  /// Commits all of the body's changes or none.
  package func transaction<Result>(_ body: () throws -> Result) throws -> Result {
    try execute("BEGIN IMMEDIATE")
    do {
      let result = try body()
      try execute("COMMIT")
      return result
    } catch {
      // SQLite has rolled back by itself after some errors, and the body's error is the one to report.
      try? execute("ROLLBACK")
      throw error
    }
  }
}

import PlacesSQLite

/// One SQLite connection, for one thread at a time.
package final class Connection {
  /// A running statement looks for cancellation after this many instructions: a few hundred rows.
  private static let cancellationInterval: Int32 = 10_000

  package let handle: OpaquePointer
  let path: String
  /// SQLite's own object for the file.
  let mainFile: UnsafeMutablePointer<sqlite3_file>?
  /// The reader that has to take its lock before any statement may run. Every step looks at it.
  @exclusivity(unchecked) unowned(unsafe) var deferringReader: Reader?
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

  /// Runs any number of statements that take no arguments.
  package func execute(_ script: String) throws {
    try deferringReader?.takeDeferredLock()
    guard sqlite3_exec(handle, script, nil, nil, nil) == SQLITE_OK else { throw failure(in: script) }
  }

  /// The statement is compiled once, and comes back here when the caller lets go of it.
  package func prepare(_ sql: String, _ arguments: [any SQLValue] = []) throws -> Statement {
    try deferringReader?.takeDeferredLock()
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

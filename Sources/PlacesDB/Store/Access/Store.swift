import Synchronization

/// A database file with its connections and its cache. It lends out ``Snapshot``s to read and the ``Writer`` to change.
final class Store: Sendable {
  /// A file that is replaced more often than this during one call is given up on.
  private static let maximumRestartCount = 4

  let file: DatabaseFile

  private let snapshots: Pool<Snapshot>
  private let writers = Pool<Writer>(capacity: 1)
  /// The upgraded copy of an older file. A temporary database has one connection, so its queries take turns.
  private let upgradedCopies = Pool<UpgradedCopy>(capacity: 1)
  private let hasUpgradedCopy = Atomic(false)
  private let cache: LatestCache
  private let cacheBytes: Int
  private let usesMemoryMap: Bool

  /// Opens the file at once, so that a missing or foreign one is refused here.
  init(_ file: DatabaseFile, creating: Bool, cacheBytes: Int, snapshotCount: Int, usesMemoryMap: Bool) throws {
    self.file = file
    self.cacheBytes = cacheBytes
    self.usesMemoryMap = usesMemoryMap
    snapshots = Pool(capacity: snapshotCount)
    cache = LatestCache(budget: cacheBytes, snapshotCount: snapshotCount)
    snapshots.giveBack(try snapshots.borrow(where: { _ in false }, orMake: { try makeSnapshot(creating: creating) }))
  }

  var openSnapshotCount: Int { snapshots.count }
  var cachedByteCount: Int { cache.current?.entries.byteCount ?? 0 }

  /// Runs the body on one state of the file, or of its upgraded copy if the file is of an older format.
  ///
  /// A body that `mayRestart` starts without the lock, and is run again if the file changes under it.
  @inline(__always)
  func read<Result>(mayRestart: Bool, _ body: (Snapshot) throws -> Result) throws -> Result {
    try readAsStored(mayRestart: mayRestart) { snapshot in
      guard snapshot.state?.formatVersion == Schema.currentVersion else {
        // The copy is made through a connection of its own, and no writer need wait for its upgrade.
        snapshot.releaseLock()
        return try readUpgradedCopy(body)
      }
      if hasUpgradedCopy.load(ordering: .relaxed) { discardUpgradedCopy() }
      return try body(snapshot)
    }
  }

  /// Like `read`, but on the file itself. The body may use only what every format has.
  @inline(__always)
  func readAsStored<Result>(mayRestart: Bool, _ body: (Snapshot) throws -> Result) throws -> Result {
    var restartCount = 0
    while true {
      let status = file.status(asOf: DatabaseFile.shortestLookInterval)
      let snapshot = try snapshots.borrow(where: { status.holds($0.file) }, orMake: { try makeSnapshot() })
      defer { snapshots.giveBack(snapshot) }
      do {
        return try snapshot.use(
          sharing: cache, modification: status.modification, mayPostponeLock: mayRestart && restartCount == 0, body)
      } catch  where isDueToReplacement(error, of: snapshot) {
        restartCount += 1
        guard !mayRestart || restartCount > Self.maximumRestartCount else { continue }
        throw PlacesError(.busy, "it was changed or replaced while it was being read; try again")
          .at(file: file.path)
      }
    }
  }

  /// Commits all of the body's changes or none.
  func write<Result>(_ body: (Writer) throws -> Result) throws -> Result {
    while true {
      let writer = try writers.borrow(where: { $0.mayBeReused(for: file.status()) }, orMake: makeWriter)
      defer { writers.giveBack(writer) }
      // The file may have been removed or replaced while this waited for its lock.
      if let result = try writer.transaction(if: { file.leads(to: writer.snapshot.file) }, body) { return result }
    }
  }

  /// Makes the file as small as its contents allow.
  func compact() throws {
    let writer = try writers.borrow(where: { $0.mayBeReused(for: file.status()) }, orMake: makeWriter)
    defer { writers.giveBack(writer) }
    try writer.compact()
  }

  /// Apple's SQLite fails a read with an I/O error once another file has been renamed onto the one that it has open.
  private func isDueToReplacement(_ error: any Error, of snapshot: Snapshot) -> Bool {
    error is ReadLock.StaleSnapshot
      || (error as? PlacesError)?.isInputOutputFailure == true && !file.status().holds(snapshot.file)
  }

  @inline(never)
  private func readUpgradedCopy<Result>(_ body: (Snapshot) throws -> Result) throws -> Result {
    let copy = try upgradedCopies.borrow(
      where: { $0.isUsable() }, orMake: { UpgradedCopy(of: file, cacheBytes: cacheBytes) })
    defer {
      upgradedCopies.giveBack(copy)
      hasUpgradedCopy.store(true, ordering: .relaxed)
    }
    return try copy.read(body)
  }

  private func discardUpgradedCopy() {
    hasUpgradedCopy.store(false, ordering: .relaxed)
    upgradedCopies.removeIdle()
  }

  /// Opens a writer. A missing file is made again only if it was empty: any other has been moved, and must not seem to
  /// have lost its contents.
  private func makeWriter() throws -> Writer {
    let isGone = !FileManager.default.fileExists(atPath: file.path)
    return try Writer(file.open(creating: isGone && readAsStored(mayRestart: false) { try $0.locations.isFileEmpty() }))
  }

  private func makeSnapshot(creating: Bool = false) throws -> Snapshot {
    let snapshot = try Snapshot(file.open(creating: creating), usesMemoryMap: usesMemoryMap)
    try snapshot.connection.execute("PRAGMA query_only = ON")
    // With no snapshot left to hold the old file open, a new one could have its identity.
    if snapshots.count == 0 { cache.clear() }
    return snapshot
  }
}

/// A file of an older format, copied into a temporary database and upgraded there, so that queries know one format.
///
/// SQLite removes the copy when its connection closes, or when the process ends in any way.
final class UpgradedCopy {
  private var original: ChangeDetector
  /// The upgrade goes on when the query that started it is cancelled, or an app that cancels often would never get an answer.
  private let making: Background<Snapshot>
  private let cache: LatestCache
  private var hasFailed = false

  init(of file: DatabaseFile, cacheBytes: Int) {
    original = ChangeDetector(file)
    cache = LatestCache(budget: cacheBytes)
    making = Background { try Snapshot(Schema().upgradedCopy(of: file.open().connection)) }
  }

  /// Once this is `false`, the copy must be discarded.
  func isUsable() -> Bool {
    do { return try !hasFailed && original.change() == nil } catch { return false }
  }

  func read<Result>(_ body: (Snapshot) throws -> Result) throws -> Result {
    let snapshot: Snapshot
    do {
      snapshot = try making.wait()
    } catch let error as PlacesError {
      hasFailed = true
      throw error
    }
    return try snapshot.use(sharing: cache, modification: nil, mayPostponeLock: false, body)
  }
}

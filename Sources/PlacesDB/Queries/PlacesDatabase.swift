/// A file of Wikipedia articles that answers "top articles near here" without a network.
///
/// One value can be shared by any number of threads. Each call sees one committed state of the file, which another
/// process may be adding to. Calls block, except those of ``async``, ``perform(_:)`` and the `async` form of `answer(_:)`.
///
///     let places = try PlacesDatabase(contentsOf: url)
///     let answer = try places.top(50, within: .kilometers(10), of: Coordinate(latitude: 52.35, longitude: 4.83))
///     for hit in answer.articles { print(hit.title, hit.distance) }
public final class PlacesDatabase: Sendable {
  /// What may be done to the file.
  public enum Access: Sendable {
    /// Queries only. The file must exist, and may lie in a read-only folder or an app's bundle.
    case readOnly
    /// Changes too. A missing file is made, and missing folders above it are made for this user alone.
    case readWrite
  }

  /// How much a database may wait and keep.
  public struct Configuration: Sendable {
    /// How long a call waits for another process's lock before it throws ``PlacesError/Code/busy``.
    public var busyTimeout = Duration.seconds(120)
    /// The most memory that the index and the articles which have been read keep between queries, over all threads.
    ///
    /// Queries are quickest where all that they touch fits, which takes about 160 bytes an article.
    public var cacheBytes = 20 << 20
    /// How many queries may run at once, each on a connection of its own. Further ones wait for their turn.
    public var maximumReaderCount = 8
    /// Whether SQLite reads the file through a memory map, which makes what is not cached a little quicker.
    ///
    /// With a map, the process ends if the file is overwritten in place or its disk is removed.
    public var usesMemoryMap = false

    /// The defaults: two minutes, 20 MiB, eight readers and no map.
    public init() {}
  }

  /// Where the file is.
  public let url: URL

  let store: Store
  private let access: Access
  let queryQueue: WorkQueue
  /// Apart from the queries, which changes that wait for the writer would otherwise hold up.
  private let workQueue = WorkQueue(width: 8)

  /// Opens a database. A file that is not placesdb's, or is from a later release, is refused untouched.
  ///
  /// A file of an older format is left as it is until the first change upgrades it. Until then the first query copies
  /// it to the temporary folder and upgrades the copy, which takes about as long as ``upgrade()``.
  public init(contentsOf url: URL, access: Access = .readOnly, configuration: Configuration = Configuration()) throws {
    guard url.isFileURL else { throw PlacesError(.invalidInput, "\(url) is not a file's URL") }
    self.url = url
    self.access = access
    queryQueue = WorkQueue(width: configuration.maximumReaderCount)
    if access == .readWrite { makePrivateFolder(at: url.deletingLastPathComponent()) }
    store = try Store(
      DatabaseFile(path: url.path, busyTimeout: configuration.busyTimeout), creating: access == .readWrite,
      cacheBytes: configuration.cacheBytes, snapshotCount: configuration.maximumReaderCount,
      usesMemoryMap: configuration.usesMemoryMap)
  }

  /// Runs blocking calls on another thread, so that the caller's actor stays free.
  ///
  ///     let picture = try await places.perform { try $0.picture(of: article) }
  ///
  /// If the task is cancelled, the call that is under way stops and changes nothing, and this throws
  /// `CancellationError`. What earlier calls changed stays. Up to eight closures run at once.
  public func perform<Result: Sendable>(_ calls: @escaping @Sendable (PlacesDatabase) throws -> Result) async throws
    -> Result
  {
    try await workQueue.run { try calls(self) }
  }

  /// Runs the body once, on one state of the file and under its read lock. The body must not ask for another snapshot.
  package func read<Result>(_ body: (Snapshot) throws -> Result) throws -> Result {
    try store.read(mayRestart: false, body)
  }

  /// Like `read`, but takes no lock for as long as the cache will do. The body may run again, so it must change nothing.
  @inline(__always)
  package func readCached<Result>(_ body: (Snapshot) throws -> Result) throws -> Result {
    try store.read(mayRestart: true, body)
  }

  /// Commits all of the body's changes or none.
  package func write<Result>(_ body: (Writer) throws -> Result) throws -> Result {
    guard access == .readWrite else {
      throw PlacesError(.readOnly, "the database was opened read-only; open it with `access: .readWrite` to change it")
    }
    return try store.write(body)
  }

  package var openReaderCount: Int { store.openSnapshotCount }
  package var cachedByteCount: Int { store.cachedByteCount }
}

/// A file of Wikipedia articles that answers "top articles near here" without a network.
///
/// One value can be shared by any number of threads. Each call sees one committed state of the file, which another
/// process may be adding to. Calls block, except ``perform(_:)`` and the `async` form of `answer(_:)`.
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
    /// The most memory that decoded index nodes and articles keep between queries, over all threads.
    ///
    /// Queries are quickest where all that they touch fits, which takes about 240 bytes an article.
    public var cacheBytes = 25 << 20
    /// How many queries may run at once, each on a connection of its own. Further ones wait for their turn.
    public var maximumReaderCount = 8
    /// Whether to read the file through a memory map, which is quicker.
    ///
    /// Turn it off if the file may be overwritten in place or its disk removed: a mapped read would then end the process.
    public var usesMemoryMap = true

    /// The defaults: two minutes, 25 MiB, eight readers and a map.
    public init() {}
  }

  /// Where the file is.
  public let url: URL

  let file: DatabaseFile
  private let access: Access
  private let readers: Pool<Reader>
  private let cache: LatestCache
  private let writers = Pool<Writer>(capacity: 1)
  let queryQueue: WorkQueue
  /// Apart from the queries, which changes that wait for the writer would otherwise hold up.
  private let workQueue = WorkQueue(width: 8)

  /// Opens a database. A file that is not placesdb's, or is from a later release, is refused untouched.
  ///
  /// A file of an older format is read as it is. The first change upgrades it.
  public init(contentsOf url: URL, access: Access = .readOnly, configuration: Configuration = Configuration()) throws {
    guard url.isFileURL else { throw PlacesError(.invalidInput, "\(url) is not a file's URL") }
    self.url = url
    self.access = access
    file = DatabaseFile(path: url.path, configuration: configuration)
    readers = Pool(capacity: configuration.maximumReaderCount)
    cache = LatestCache(budget: configuration.cacheBytes, readerCount: configuration.maximumReaderCount)
    queryQueue = WorkQueue(width: configuration.maximumReaderCount)
    if access == .readWrite { makePrivateFolder(at: url.deletingLastPathComponent()) }
    readers.giveBack(try borrowReader(creating: access == .readWrite))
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

  /// Lends the calling thread a reader of its own, on one state of the file. The body must not ask for another.
  @inline(__always)
  package func read<Result>(_ body: (Reader) throws -> Result) throws -> Result {
    let reader = try borrowReader()
    defer { readers.giveBack(reader) }
    return try reader.snapshot(sharing: cache, mayDeferLock: false, body)
  }

  /// The same, without a lock for as long as the cache will do. The body may be run twice, so it must change nothing.
  @inline(__always)
  package func readCached<Result>(_ body: (Reader) throws -> Result) throws -> Result {
    let reader = try borrowReader()
    defer { readers.giveBack(reader) }
    var mayDeferLock = true
    while true {
      do {
        return try reader.snapshot(sharing: cache, mayDeferLock: mayDeferLock, body)
      } catch is Reader.StaleSnapshot {
        mayDeferLock = false
      }
    }
  }

  /// Commits all of the body's changes or none.
  package func write<Result>(_ body: (Writer) throws -> Result) throws -> Result {
    guard access == .readWrite else {
      throw PlacesError(.readOnly, "the database was opened read-only; open it with `access: .readWrite` to change it")
    }
    while true {
      let writer = try writers.borrow(where: { file.leads(to: $0.reader.file) }, orMake: makeWriter)
      defer { writers.giveBack(writer) }
      // The file may have been removed or replaced while this waited for its lock.
      if let result = try writer.transaction(if: { file.leads(to: writer.reader.file) }, body) { return result }
    }
  }

  package var openReaderCount: Int { readers.count }
  package var cachedByteCount: Int { cache.current?.byteCount ?? 0 }

  private func borrowReader(creating: Bool = false) throws -> Reader {
    try readers.borrow(
      where: { file.stillHolds($0.file, asOf: DatabaseFile.shortestLookInterval) },
      orMake: { try makeReader(creating: creating) })
  }

  /// A file that is gone is made again only if it was empty. Any other has been moved, and must not seem emptied.
  private func makeWriter() throws -> Writer {
    try Writer(file.open(creating: !FileManager.default.fileExists(atPath: file.path) && read { try $0.isEmpty() }))
  }

  private func makeReader(creating: Bool) throws -> Reader {
    let reader = try Reader(file.open(creating: creating), usesMemoryMap: file.configuration.usesMemoryMap)
    try reader.connection.execute("PRAGMA query_only = ON")
    // With no reader left to hold the old file open, a new one could have its identity.
    if readers.count == 0 { cache.clear() }
    return reader
  }
}

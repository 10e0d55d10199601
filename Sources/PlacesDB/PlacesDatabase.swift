/// A file of Wikipedia articles that answers "top articles near here" without a network.
///
/// One value can be shared by any number of threads. Each call sees one committed state of the file, which another
/// process may be adding to.
///
///     let places = try PlacesDatabase(contentsOf: url)
///     let answer = try places.top(50, within: .kilometers(10), of: Coordinate(latitude: 52.35, longitude: 4.83))
///     for hit in answer.articles { print(hit.title, hit.distance) }
public final class PlacesDatabase: Sendable {
  /// What may be done to the file.
  public enum Access: Sendable {
    /// Queries only. The file must exist, and may lie in a read-only folder or an app's bundle.
    case readOnly
    /// Changes too. A missing file is made, with the folders above it.
    case readWrite
  }

  /// How much a database may wait and keep.
  public struct Configuration: Sendable {
    /// How long a call waits for another process's lock before it throws ``PlacesError/Code/busy``.
    public var busyTimeout = Duration.seconds(120)
    /// The most memory that decoded index nodes keep between queries, over all threads.
    public var cacheBytes = 20 << 20

    /// The defaults: two minutes and 20 MiB.
    public init() {}
  }

  /// Where the file is.
  public let url: URL

  private let access: Access
  private let configuration: Configuration
  private let readers: Locked<(idle: [Reader], count: Int)>
  private let writer = Locked<Writer?>(nil)

  /// Opens a database. A file that is not placesdb's, or is from a later release, is refused untouched.
  public init(contentsOf url: URL, access: Access = .readOnly, configuration: Configuration = Configuration()) throws {
    self.url = url
    self.access = access
    self.configuration = configuration
    guard url.isFileURL else { throw PlacesError(.invalidInput, "\(url) is not a file's URL") }
    if !FileManager.default.fileExists(atPath: url.path) {
      guard access == .readWrite else { throw Schema.missing(url.path) }
      // If this fails, so does opening the file, with the cause.
      try? FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    }
    let connection = try Connection(
      path: url.path, creating: access == .readWrite, busyTimeout: configuration.busyTimeout)
    try Schema().prepare(connection, creating: access == .readWrite)
    readers = Locked(([try Self.reader(on: connection)], 1))
  }

  /// Lends the calling thread a reader of its own, on one state of the file.
  @inline(__always)
  package func read<Result>(_ body: (Reader) throws -> Result) throws -> Result {
    let (reader, share) = try borrowReader()
    defer { giveBack(reader, keepingBytes: share) }
    return try reader.snapshot(body)
  }

  /// Commits all of the body's changes or none.
  package func write<Result>(_ body: (Writer) throws -> Result) throws -> Result {
    guard access == .readWrite else {
      throw PlacesError(.readOnly, "the database was opened read-only; open it with `access: .readWrite` to change it")
    }
    return try writer.withLock { slot in
      let writer = try slot ?? Writer(connect())
      slot = writer
      return try writer.transaction(body)
    }
  }

  private func borrowReader() throws -> (Reader, share: Int) {
    let (idle, count) = readers.withLock { ($0.idle.popLast(), $0.count) }
    if let idle { return (idle, configuration.cacheBytes / count) }
    let reader = try Self.reader(on: connect())
    return readers.withLock { pool in
      pool.count += 1
      for other in pool.idle { other.trimCaches(toBytes: configuration.cacheBytes / pool.count) }
      return (reader, configuration.cacheBytes / pool.count)
    }
  }

  private func giveBack(_ reader: Reader, keepingBytes share: Int) {
    reader.trimCaches(toBytes: share)
    readers.withLock { $0.idle.append(reader) }
  }

  private func connect() throws -> Connection {
    try Connection(path: url.path, creating: false, busyTimeout: configuration.busyTimeout)
  }

  private static func reader(on connection: Connection) throws -> Reader {
    try connection.execute("PRAGMA query_only = ON")
    return try Reader(connection)
  }
}

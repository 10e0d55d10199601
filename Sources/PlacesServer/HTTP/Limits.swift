import Foundation

/// What the server takes on. docs/server.md states these.
package struct Limits: Sendable {
  /// For the standard streams, the listening socket, the writer, a fetch and the runtime.
  private static let otherDescriptorCount = 48

  package var connectionCount = 256
  /// Dropped connections take a moment to close, and newcomers must not be turned away meanwhile.
  var spareConnectionCount = 128
  /// Connections to the file: so many that slow queries seldom make a quick one wait.
  var readerCount = 64

  /// The request line and the headers.
  package var headBytes = 32 << 10
  package var bodyBytes = 16 << 20
  package var answerBytes = 64 << 20
  /// All bodies and answers that are on their way.
  package var heldBytes = 256 << 20
  package var articleCount = 10_000
  /// In a posted route, or in posted polygons.
  package var pointCount = 250_000
  /// How many posted files are worked on at once. Parsing one takes many times its size in memory.
  package var postedFileCount = 2

  /// For each of: a request's head to arrive, its body to arrive, and its answer to be read.
  package var transferTime = Duration.seconds(30)
  package var queryTime = Duration.seconds(10)
  /// For what has to wait for a wiki, or for the file's writer.
  package var changeTime = Duration.seconds(60)
  /// For the requests that are under way when the server is told to stop.
  package var drainTime = Duration.seconds(5)

  package init() {}

  /// Raises the process's limit on open files as far as is needed and allowed, and shrinks the counts to fit it.
  ///
  /// A server that ran out of descriptors could accept no newcomer, and so would never drop an idle client for one.
  func fittedToOpenFileLimit() -> Limits {
    // A reader may have a temporary file open beside the database.
    let needed = connectionCount + spareConnectionCount + 2 * readerCount
    let available = Self.raiseOpenFileLimit(to: needed + Self.otherDescriptorCount) - Self.otherDescriptorCount
    guard available < needed else { return self }
    var fitted = self
    for count in [\Limits.connectionCount, \.spareConnectionCount, \.readerCount] {
      fitted[keyPath: count] = max(2, self[keyPath: count] * available / needed)
    }
    return fitted
  }

  /// Returns how many of the wanted descriptors the process may then have.
  private static func raiseOpenFileLimit(to wanted: Int) -> Int {
    #if canImport(Darwin)
      let resource = RLIMIT_NOFILE
    #else
      let resource = Int32(RLIMIT_NOFILE.rawValue)
    #endif
    var limit = rlimit()
    guard getrlimit(resource, &limit) == 0, limit.rlim_cur < wanted else { return wanted }
    var raised = limit
    raised.rlim_cur = min(rlim_t(wanted), limit.rlim_max)
    return Int(setrlimit(resource, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur)
  }
}

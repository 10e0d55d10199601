import PlacesSQLite

/// Waits for another process's lock, as `sqlite3_busy_timeout` does, but gives up when the work is cancelled.
final class LockWait {
  private static let longestPause = 16

  private let timeout: Duration
  private var start = ContinuousClock.now

  init(timeout: Duration) { self.timeout = timeout }

  /// The connection must keep this value alive.
  func install(on connection: OpaquePointer) {
    let handler: @convention(c) (UnsafeMutableRawPointer?, Int32) -> Int32 = { context, earlierTries in
      guard let context else { return 0 }
      return Unmanaged<LockWait>.fromOpaque(context).takeUnretainedValue().pause(after: Int(earlierTries)) ? 1 : 0
    }
    sqlite3_busy_handler(connection, handler, Unmanaged.passUnretained(self).toOpaque())
  }

  /// Says whether to try again.
  private func pause(after earlierTries: Int) -> Bool {
    if earlierTries == 0 { start = .now }
    guard ContinuousClock.now - start < timeout, !Cancellation.endsWaiting else { return false }
    blockThread(milliseconds: min(earlierTries + 1, Self.longestPause))
    return true
  }
}

/// Carries a task's cancellation to the thread that does its blocking work.
final class Cancellation: Sendable {
  /// Set only within ``PlacesDatabase/perform(_:)``, so a plain blocking call runs to its end.
  @TaskLocal static var current: Cancellation?

  private let flag = Locked(false)

  func request() { flag.withLock { $0 = true } }

  static var isRequested: Bool { current?.flag.withLock { $0 } ?? false }

  /// Nobody waits for a lock on behalf of a cancelled task, however the call was made.
  static var endsWaiting: Bool { Task.isCancelled || isRequested }

  static func check() throws { if isRequested { throw CancellationError() } }
}

/// For an import, which stops with its task whether it was called directly or through `perform`.
package func checkCancellation() throws { if Cancellation.endsWaiting { throw CancellationError() } }

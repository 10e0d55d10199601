/// Carries the cancellation of a task or a request to the thread that does its blocking work.
package final class Cancellation: Sendable {
  /// Set only within ``run(_:)``, so a plain blocking call runs to its end.
  @TaskLocal static var current: Cancellation?

  private let flag = Locked(false)

  package init() {}

  package func request() { flag.withLock { $0 = true } }

  /// The database's calls within the work throw `CancellationError` once that is requested.
  package func run<Value>(_ work: () throws -> Value) throws -> Value {
    try Self.$current.withValue(self) {
      try Self.check()
      return try work()
    }
  }

  static var isRequested: Bool { current?.flag.withLock { $0 } ?? false }

  /// Nobody waits for a lock on behalf of a cancelled task, however the call was made.
  static var endsWaiting: Bool { Task.isCancelled || isRequested }

  static func check() throws { if isRequested { throw CancellationError() } }
}

/// For an import, which stops with its task whether it was called directly or through `perform`.
package func checkCancellation() throws { if Cancellation.endsWaiting { throw CancellationError() } }

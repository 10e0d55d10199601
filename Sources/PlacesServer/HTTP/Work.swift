import PlacesDB

/// The answering of one request, which another thread can interrupt.
final class Work: Sendable {
  /// What ``run(_:)`` throws in place of a bare `CancellationError`.
  enum Interruption: Error {
    case timeout(Duration)
    case clientLeft
    case serverStopping
  }

  let timeLimit: Duration
  private let cancellation = Cancellation()
  private let interruption = Locked<Interruption?>(nil)

  init(timeLimit: Duration) { self.timeLimit = timeLimit }

  /// The first cause is the one that is reported.
  func interrupt(because cause: Interruption) {
    interruption.withLock { $0 = $0 ?? cause }
    cancellation.request()
  }

  func run<Value>(_ body: () throws -> Value) throws -> Value {
    do {
      return try cancellation.run(body)
    } catch is CancellationError {
      throw interruption.withLock { $0 } ?? .serverStopping
    }
  }
}

import Dispatch
import PlacesDB

// Waiting on a thread of one's own, such as a request's. None of this may be called from a task.

/// Blocks the thread until the work is done. The work is cancelled with whatever the thread is doing.
package func waitFor<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value) throws -> Value {
  let outcome = Locked<Result<Value, any Error>>(.failure(CancellationError()))
  let finished = DispatchSemaphore(value: 0)
  let task = Task.detached {
    do {
      let value = try await work()
      outcome.withLock { $0 = .success(value) }
    } catch {
      outcome.withLock { $0 = .failure(error) }
    }
    finished.signal()
  }
  defer { task.cancel() }
  try finished.waitUnlessCancelled()
  return try outcome.withLock { try $0.get() }
}

extension DispatchSemaphore {
  /// Throws if the thread's work is cancelled before the semaphore is signalled.
  func waitUnlessCancelled() throws {
    while wait(timeout: .now() + .milliseconds(50)) == .timedOut { try checkCancellation() }
  }

  /// Runs the body once one of the semaphore's permits is free.
  package func withPermit<Value>(_ body: () throws -> Value) throws -> Value {
    try waitUnlessCancelled()
    defer { signal() }
    return try body()
  }
}

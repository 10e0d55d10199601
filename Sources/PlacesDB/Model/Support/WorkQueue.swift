import Dispatch

/// Runs blocking work for async callers, on a bounded number of threads outside Swift's cooperative pool.
package final class WorkQueue: Sendable {
  private struct Item {
    let cancellation: Cancellation
    /// Resumes the caller, at once if it has been cancelled.
    let run: @Sendable () -> Void
  }

  private struct State {
    var waiting: [Item] = []
    var workerCount = 0
  }

  private let width: Int
  private let state = Locked(State())

  package init(width: Int) { self.width = max(1, width) }

  package func run<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
    try Task.checkCancellation()
    let cancellation = Cancellation()
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        let item = Item(cancellation: cancellation) {
          continuation.resume(with: Result { try cancellation.run(work) })
        }
        enqueue(item)
        // The handler below may have run before there was an item to find.
        if Task.isCancelled { cancel(cancellation) }
      }
    } onCancel: {
      cancel(cancellation)
    }
  }

  private func enqueue(_ item: Item) {
    let needsWorker = state.withLock { state in
      state.waiting.append(item)
      guard state.workerCount < width else { return false }
      state.workerCount += 1
      return true
    }
    guard needsWorker else { return }
    DispatchQueue.global(qos: .userInitiated).async { [self] in
      while let item = nextItem() { item.run() }
    }
  }

  /// The next item that waits. A worker that finds none retires.
  private func nextItem() -> Item? {
    state.withLock { state in
      guard state.waiting.isEmpty else { return state.waiting.removeFirst() }
      state.workerCount -= 1
      return nil
    }
  }

  /// Work that has not begun does not wait for its turn.
  private func cancel(_ cancellation: Cancellation) {
    cancellation.request()
    let item = state.withLock { state in
      state.waiting.firstIndex { $0.cancellation === cancellation }.map { state.waiting.remove(at: $0) }
    }
    item?.run()
  }
}

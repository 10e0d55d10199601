import PlacesDB

/// A screen's requests that are under way. Of each sort only the latest counts, but every change is made, in turn.
@MainActor
final class Requests {
  enum Sort { case results, suggestions, card, lists, link, transfer }

  /// Is told why a request failed, unless it was cancelled.
  var onFailure: (any Error) -> Void = { _ in }

  private var latest: [Sort: Task<Void, Never>] = [:]
  private var lastChange: Task<Void, Never>?
  /// Those that were replaced are here too, until they have stopped.
  private var running: [Int: Task<Void, Never>] = [:]
  private var startedCount = 0

  deinit {
    for task in latest.values { task.cancel() }
  }

  /// Cancels the earlier request of the sort. `show` is not called if this one is cancelled in its turn.
  func replace<Value: Sendable>(
    _ sort: Sort, with load: @escaping @Sendable () async throws -> Value, then show: @escaping (Value) -> Void
  ) {
    latest[sort]?.cancel()
    latest[sort] = start {
      let value = try await load()
      try Task.checkCancellation()
      show(value)
    }
  }

  /// Makes a change after those that were asked for before it. Nothing cancels it, so no note is lost.
  func enqueue(_ change: @escaping @Sendable () async throws -> Void, then finish: @escaping () -> Void) {
    lastChange = start { [earlier = lastChange] in
      await earlier?.value
      try await change()
      finish()
    }
  }

  func cancel(_ sort: Sort) { latest[sort]?.cancel() }

  func cancelAll() {
    for task in latest.values { task.cancel() }
  }

  /// Returns when nothing is under way.
  func waitUntilIdle() async {
    while let task = running.values.first { await task.value }
  }

  private func start(_ work: @escaping () async throws -> Void) -> Task<Void, Never> {
    startedCount += 1
    let number = startedCount
    let task = Task { [weak self] in
      do {
        try await work()
      } catch {
        if !Task.isCancelled { self?.onFailure(error) }
      }
      self?.running[number] = nil
    }
    running[number] = task
    return task
  }
}

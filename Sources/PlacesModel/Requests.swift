/// A screen's work that is under way. Of the questions of one sort only the latest counts, but changes are made in turn.
@MainActor
final class Requests {
  enum Question { case results, suggestions, card, lists, link }

  enum Queue {
    /// Changes that the user made. Nothing cancels one, so no note is lost.
    case edits
    /// Downloads, and packs that are being installed.
    case transfers
    case removals
  }

  private struct Running {
    let task: Task<Void, Never>
    let queue: Queue?
  }

  /// Is told why some work failed, unless it was cancelled.
  var onFailure: (any Error) -> Void = { _ in }

  private var latest: [Question: Task<Void, Never>] = [:]
  private var lastInQueue: [Queue: Task<Void, Never>] = [:]
  /// By the order of starting. Work that was cancelled is here too, until it has stopped.
  private var running: [Int: Running] = [:]
  private var startedCount = 0

  deinit {
    for work in running.values where work.queue != .edits { work.task.cancel() }
  }

  /// Cancels the earlier question of the sort. `show` is not called if this one is cancelled in its turn.
  ///
  /// If it fails, `fallback` is shown, since the earlier answer would pass for this one.
  func replace<Value: Sendable>(
    _ question: Question, failingWith fallback: Value? = nil, with load: @escaping () async throws -> Value,
    then show: @escaping (Value) -> Void
  ) {
    cancel(question)
    latest[question] = start(in: nil) {
      do {
        let value = try await load()
        try Task.checkCancellation()
        show(value)
      } catch {
        if !Task.isCancelled, let fallback { show(fallback) }
        throw error
      }
    }
  }

  /// Does the work after what is in the queue already. `finish` is called however it ends.
  @discardableResult
  func enqueue(in queue: Queue, _ work: @escaping () async throws -> Void, then finish: @escaping () -> Void)
    -> Task<Void, Never>
  {
    let task = start(in: queue) { [earlier = lastInQueue[queue]] in
      defer { finish() }
      await earlier?.value
      try Task.checkCancellation()
      try await work()
    }
    lastInQueue[queue] = task
    return task
  }

  func cancel(_ question: Question) { latest[question]?.cancel() }

  func cancelAll(in queue: Queue) {
    for work in running.values where work.queue == queue { work.task.cancel() }
  }

  /// Returns when nothing is under way.
  func waitUntilIdle() async {
    while let work = running.values.first { await work.task.value }
  }

  private func start(in queue: Queue?, _ work: @escaping () async throws -> Void) -> Task<Void, Never> {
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
    running[number] = Running(task: task, queue: queue)
    return task
  }
}

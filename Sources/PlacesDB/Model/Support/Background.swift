import Dispatch

/// Work on another thread, whose result is waited for later. Letting go of it cancels the work.
final class Background<Value> {
  /// The group's wait makes the thread's writes visible.
  private final class Job: @unchecked Sendable {
    let work: () throws -> Value
    var result: Result<Value, any Error> = .failure(CancellationError())

    init(work: @escaping () throws -> Value) { self.work = work }
  }

  private let job: Job
  private let group = DispatchGroup()
  private let cancellation = Cancellation()

  /// Until ``wait()`` returns, the caller must not change what the work reads, nor use what it changes.
  init(_ work: @escaping () throws -> Value) {
    job = Job(work: work)
    DispatchQueue.global(qos: .userInitiated).async(group: group) { [job, cancellation] in
      job.result = Result { try cancellation.run(job.work) }
    }
  }

  deinit { cancellation.request() }

  func wait() throws -> Value {
    while group.wait(timeout: .now() + .milliseconds(50)) == .timedOut { try checkCancellation() }
    return try job.result.get()
  }
}

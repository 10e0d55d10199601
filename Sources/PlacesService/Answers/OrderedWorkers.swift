import Dispatch

/// Does jobs on several threads, and hands over what they give in the order in which they were submitted.
///
/// A worker takes whichever jobs are waiting, so one that comes alone is done at once. Memory is bounded: the
/// submitter waits for the workers, and they wait for the receiver.
final class OrderedWorkers<Job, Product>: @unchecked Sendable {
  private let width: Int
  private let batchSize: Int
  private let work: @Sendable ([Job]) -> Product
  private let receive: (Product) throws -> Void

  /// Guards all below.
  private let condition = Condition()
  private var waiting: [Job] = []
  /// By the numbers of their batches.
  private var finished: [Int: Product] = [:]
  private var takenCount = 0
  private var receivedCount = 0
  private var workerCount = 0
  private var isClosed = false
  private var failure: (any Error)?

  /// `receive` is called on any of the threads, but on one at a time. Its first error ends all work.
  init(
    width: Int, batchSize: Int, work: @escaping @Sendable ([Job]) -> Product,
    receive: @escaping (Product) throws -> Void
  ) {
    self.width = max(1, width)
    self.batchSize = max(1, batchSize)
    self.work = work
    self.receive = receive
  }

  /// Throws the first error, if there has been one.
  func submit(_ job: Job) throws {
    condition.lock()
    defer { condition.unlock() }
    while waiting.count >= 2 * width * batchSize, failure == nil { condition.wait() }
    if let failure { throw failure }
    waiting.append(job)
    if waiting.count == 1 { condition.broadcast() }
    guard workerCount < width else { return }
    workerCount += 1
    // A queue of its own gets a thread however many others are busy.
    DispatchQueue(label: "placesdb.worker").async(execute: run)
  }

  /// Waits until all so far has been received, and throws the first error.
  func catchUp() throws {
    condition.lock()
    defer { condition.unlock() }
    while failure == nil, !waiting.isEmpty || receivedCount < takenCount { condition.wait() }
    if let failure { throw failure }
  }

  /// Waits until all has been received and the threads have ended. It must be called, even after an error.
  func finish() throws {
    condition.lock()
    defer { condition.unlock() }
    isClosed = true
    condition.broadcast()
    while workerCount > 0 { condition.wait() }
    if let failure { throw failure }
  }

  @Sendable private func run() {
    condition.lock()
    while let jobs = takeBatch() {
      let number = takenCount
      takenCount += 1
      let product = unlocked { work(jobs) }
      finished[number] = product
      // Only one thread can find the next product, since the count moves on when that has been received.
      while failure == nil, let next = finished.removeValue(forKey: receivedCount) {
        if case .failure(let error) = unlocked({ Result { try receive(next) } }) { failure = error }
        receivedCount += 1
        condition.broadcast()
      }
    }
    workerCount -= 1
    condition.broadcast()
    condition.unlock()
  }

  /// `nil` when no more is to be done.
  private func takeBatch() -> [Job]? {
    while failure == nil, waiting.isEmpty ? !isClosed : takenCount - receivedCount >= 2 * width { condition.wait() }
    guard failure == nil, !waiting.isEmpty else { return nil }
    let jobs = Array(waiting.prefix(batchSize))
    waiting.removeFirst(jobs.count)
    return jobs
  }

  private func unlocked<Value>(_ body: () -> Value) -> Value {
    condition.unlock()
    defer { condition.lock() }
    return body()
  }
}

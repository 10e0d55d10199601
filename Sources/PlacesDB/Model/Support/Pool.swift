import Dispatch

/// Lends out at most a fixed number of connections, and keeps them between loans.
final class Pool<Member: AnyObject>: @unchecked Sendable {
  private struct Stock {
    var idle: [Member] = []
    /// Idle or lent.
    var count = 0
  }

  private let vacancies: DispatchSemaphore
  private let stock = Locked(Stock())

  init(capacity: Int) { vacancies = DispatchSemaphore(value: max(1, capacity)) }

  var count: Int { stock.withLock { $0.count } }

  /// An idle member that is still usable, or else a new one. Waits while all are lent.
  func borrow(where isUsable: (Member) -> Bool, orMake make: () throws -> Member) throws -> Member {
    try Cancellation.check()
    try waitForVacancy()
    while let member = stock.withLock({ $0.idle.popLast() }) {
      if isUsable(member) { return member }
      stock.withLock { $0.count -= 1 }
    }
    do {
      let member = try make()
      stock.withLock { $0.count += 1 }
      return member
    } catch {
      vacancies.signal()
      throw error
    }
  }

  /// A time-out that has already passed spares the usual case a look at the clock.
  private func waitForVacancy() throws {
    guard vacancies.wait(timeout: DispatchTime(uptimeNanoseconds: 1)) == .timedOut else { return }
    while vacancies.wait(timeout: .now() + .milliseconds(20)) == .timedOut {
      if Cancellation.endsWaiting { throw CancellationError() }
    }
  }

  /// Lets go of the members that are not lent out.
  func removeIdle() {
    _ = stock.withLock { stock in
      stock.count -= stock.idle.count
      return exchange(&stock.idle, with: [])
    }
  }

  func giveBack(_ member: Member) {
    stock.withLock { $0.idle.append(member) }
    vacancies.signal()
  }
}

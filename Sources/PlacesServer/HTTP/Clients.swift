import Foundation
import PlacesDB

/// The open connections, each with a deadline, so that none can hold a thread, a query or memory for long.
///
/// Where room runs out, the client that has kept the server waiting longest is dropped, not the newcomer.
final class Clients: Sendable {
  private struct Client {
    var deadline: ContinuousClock.Instant
    /// From the arrival of a request's head until its answer has been sent.
    var hasRequest = false
    /// Set while its request is being answered.
    var work: Work?
    var heldBytes = 0
  }

  /// By socket. A socket is closed only after it has left this table, so its number cannot have been reused.
  private struct Table {
    var clients: [Int32: Client] = [:]
    var heldBytes = 0
    /// The sockets that were dropped and are still open.
    var closing: Set<Int32> = []

    mutating func remove(_ socket: Int32) { heldBytes -= clients.removeValue(forKey: socket)?.heldBytes ?? 0 }

    /// Drops a connection, whose thread then wakes and ends.
    mutating func drop(_ socket: Int32) {
      clients[socket]?.work?.interrupt(because: .clientLeft)
      shutdown(socket, Int32(SHUT_RDWR))
      remove(socket)
      closing.insert(socket)
    }

    mutating func update(_ socket: Int32, within limits: Limits, _ change: (inout Client) -> Void) {
      guard let index = clients.index(forKey: socket) else { return }
      heldBytes -= clients.values[index].heldBytes
      change(&clients.values[index])
      heldBytes += clients.values[index].heldBytes
      while heldBytes > limits.heldBytes, dropSlowest(where: { $0.heldBytes > 0 }) {}
    }

    /// Says whether there was one.
    mutating func dropSlowest(where isCandidate: (Client) -> Bool) -> Bool {
      let waiting = clients.filter { $0.value.work == nil && isCandidate($0.value) }
      guard let slowest = waiting.min(by: { $0.value.deadline < $1.value.deadline }) else { return false }
      drop(slowest.key)
      return true
    }
  }

  private let limits: Limits
  private let table = Locked(Table())

  init(limits: Limits) { self.limits = limits }

  /// Whether a request or an answer is under way.
  var isBusy: Bool { table.withLock { $0.clients.values.contains(where: \.hasRequest) } }

  var isEmpty: Bool { table.withLock { $0.clients.isEmpty } }

  /// Runs on the thread that accepts connections.
  func add(_ socket: Int32) {
    let closingCount = table.withLock { table in
      table.clients[socket] = Client(deadline: .now + limits.transferTime)
      if table.clients.count > limits.connectionCount { _ = table.dropSlowest { _ in true } }
      return table.closing.count
    }
    // In a burst, newcomers would use up the spare connections before the threads of the dropped ones had run.
    if closingCount > limits.spareConnectionCount / 2 { Thread.sleep(forTimeInterval: 0.01) }
  }

  func remove(_ socket: Int32) {
    table.withLock { table in
      table.remove(socket)
      table.closing.remove(socket)
    }
  }

  /// The client's turn: to send its next request.
  func waitForRequest(on socket: Int32) {
    let client = Client(deadline: .now + limits.transferTime)
    table.withLock { $0.update(socket, within: limits) { $0 = client } }
  }

  /// The client's turn: to send the body of its request, or to read an answer of this size.
  func waitForTransfer(on socket: Int32, holding byteCount: Int = 0) {
    let client = Client(deadline: .now + limits.transferTime, hasRequest: true, heldBytes: byteCount)
    table.withLock { $0.update(socket, within: limits) { $0 = client } }
  }

  /// The server's turn. The work is interrupted when the time is up, or the client has gone.
  func beginWork(for socket: Int32, lasting time: Duration) -> Work {
    let work = Work(timeLimit: time)
    let deadline = ContinuousClock.now + time
    table.withLock { table in
      guard let index = table.clients.index(forKey: socket) else { return work.interrupt(because: .clientLeft) }
      table.clients.values[index].deadline = deadline
      table.clients.values[index].work = work
    }
    return work
  }

  /// Notes how much of a request's body has arrived.
  func hold(_ byteCount: Int, for socket: Int32) {
    table.withLock { $0.update(socket, within: limits) { $0.heldBytes = byteCount } }
  }

  /// To be called several times a second.
  func enforceDeadlines() {
    let now = ContinuousClock.now
    table.withLock { table in
      for (socket, client) in table.clients {
        guard let work = client.work else {
          if client.deadline < now { table.drop(socket) }
          continue
        }
        if client.deadline < now { work.interrupt(because: .timeout(work.timeLimit)) }
        if Self.hasHungUp(socket) { work.interrupt(because: .clientLeft) }
      }
    }
  }

  /// The clients stay, and are told why.
  func interruptAll() {
    table.withLock { table in
      for client in table.clients.values { client.work?.interrupt(because: .serverStopping) }
    }
  }

  func dropAll() { table.withLock { table in for socket in table.clients.keys { table.drop(socket) } } }

  private static func hasHungUp(_ socket: Int32) -> Bool {
    var byte: UInt8 = 0
    let count = recv(socket, &byte, 1, Int32(MSG_PEEK) | Int32(MSG_DONTWAIT))
    return count == 0 || count < 0 && errno != EAGAIN && errno != EINTR
  }
}

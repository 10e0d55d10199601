import Foundation
import PlacesDB

/// Cancels the work at the first of these signals, so that it can stop cleanly. A second one ends the process.
func interruptibly<Value: Sendable>(
  by signals: [Int32] = [SIGINT], _ work: @escaping @Sendable () async throws -> Value
) async throws -> Value {
  // The work waits for the handlers, since a signal before them would leave its files behind.
  let (handlers, announceHandlers) = AsyncStream.makeStream(of: Never.self)
  let task = Task {
    for await _ in handlers {}
    return try await work()
  }
  let sources = signals.map { number in
    let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
    source.setEventHandler { @Sendable in
      signal(number, SIG_DFL)
      task.cancel()
    }
    signal(number, SIG_IGN)
    source.resume()
    return source
  }
  announceHandlers.finish()
  defer { for source in sources { source.cancel() } }
  return try await task.value
}

/// Set once, before any handler can read it. A signal handler may not touch a Swift string.
nonisolated(unsafe) private var pathToRemove: UnsafeMutablePointer<CChar>?

/// Removes an unfinished file if the process is told to end.
func removeOnSignal(path: String) {
  pathToRemove = strdup(path)
  for number in [SIGINT, SIGTERM, SIGHUP] {
    let earlier = signal(number) { number in
      if let pathToRemove { unlink(pathToRemove) }
      signal(number, SIG_DFL)
      raise(number)
    }
    // Whatever `nohup` or a script has ignored stays so.
    if earlier != nil { signal(number, earlier) }
  }
}

/// Runs work that blocks on a thread of its own, until it ends or the process is told to.
func runBlocking(_ work: @escaping @Sendable (ProgressDisplay) throws -> Void) async throws {
  let display = ProgressDisplay()
  defer { display.clear() }
  try await interruptibly(by: [SIGINT, SIGTERM]) { try await WorkQueue(width: 1).run { try work(display) } }
}

import Foundation

/// Cancels the work at the first Ctrl-C, so that it can stop between two commits. A second one ends the process.
func interruptibly<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value) async throws -> Value {
  let task = Task(operation: work)
  let interrupts = DispatchSource.makeSignalSource(signal: SIGINT, queue: .global())
  interrupts.setEventHandler { @Sendable in
    signal(SIGINT, SIG_DFL)
    task.cancel()
  }
  signal(SIGINT, SIG_IGN)
  interrupts.resume()
  defer { interrupts.cancel() }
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

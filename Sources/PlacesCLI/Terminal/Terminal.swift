import Foundation
import PlacesDB
import PlacesFormats

/// Results go to standard output, and everything else to standard error.
enum Terminal {
  /// The width of standard output, if it is a terminal or `COLUMNS` is set.
  static var width: Int? { width(of: STDOUT_FILENO) }

  static func width(of descriptor: Int32) -> Int? {
    if let columns = environment("COLUMNS").flatMap({ Int($0) }), (20...10_000).contains(columns) {
      return columns
    }
    var size = winsize()
    return ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col >= 20 ? Int(size.ws_col) : nil
  }

  static func print(_ text: String) throws {
    // A reader that has had enough, such as `head`, is no failure.
    guard send(text, to: STDOUT_FILENO) || errno == EPIPE else {
      throw PlacesError(.storage, "cannot write the output: \(systemMessage(errno))")
    }
  }

  /// Messages quote files and servers, so they are made safe to show.
  static func say(_ lines: String...) { send(lines.map { $0.printable + "\n" }.joined(), to: STDERR_FILENO) }

  @discardableResult
  static func send(_ text: String, to descriptor: Int32) -> Bool {
    var rest = Array(text.utf8)[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
      guard count >= 0 || errno == EINTR else { return false }
      rest = rest.dropFirst(max(0, count))
    }
    return true
  }
}

/// A variable that is set and not empty.
func environment(_ name: String) -> String? { getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) } }

var dataFolder: String {
  let home = environment("HOME") ?? NSHomeDirectory()
  #if os(macOS)
    return home + "/Library/Application Support"
  #else
    return environment("XDG_DATA_HOME") ?? home + "/.local/share"
  #endif
}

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

extension String {
  /// As one word of a shell command.
  var shellQuoted: String {
    let isPlain = !isEmpty && utf8.allSatisfy { $0 < 128 && (isalnum(Int32($0)) != 0 || "-_./,:@".utf8.contains($0)) }
    return isPlain ? self : "'" + replacingOccurrences(of: "'", with: "'\\''", options: .literal) + "'"
  }
}

extension Date {
  /// As `2026-01-31 14:05 UTC`.
  var minuteText: String { ISO8601Format().prefix(16).replacing("T", with: " ") + " UTC" }
}

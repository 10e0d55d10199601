import Foundation
import PlacesDB

/// A program that runs with its output in files. `Foundation.Process` polls, which would blur short times.
package final class ChildProcess {
  package struct Outcome: Sendable {
    /// The exit status, or minus the signal that ended it.
    package let status: Int32
    package let output: String
    package let errors: String
  }

  /// The system's shell needs the system's library, whichever one the tests run on.
  package static let sqliteShell = ["env", "-u", "LD_LIBRARY_PATH", "sqlite3"]

  /// The folder of the running build, which holds the `placesdb` executable too.
  ///
  /// On macOS the main bundle is the test runner's, so this goes by the bundle that holds this code.
  package static let buildFolder: URL = {
    #if canImport(Darwin)
      let bundle = Bundle(for: ChildProcess.self).bundleURL
    #else
      let bundle = Bundle.main.bundleURL
    #endif
    return bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
  }()
  package static let placesdb = buildFolder.appending(path: "placesdb").path

  private let scratch = Scratch()
  private var id: pid_t = 0

  /// Of the caller's environment it gets only the search paths.
  package init(_ arguments: [String], environment: [String: String] = [:], input: String = "") throws {
    #if canImport(Darwin)
      var actions: posix_spawn_file_actions_t?
      var attributes: posix_spawnattr_t?
    #else
      var actions = posix_spawn_file_actions_t()
      var attributes = posix_spawnattr_t()
    #endif
    posix_spawn_file_actions_init(&actions)
    posix_spawn_file_actions_addopen(&actions, 0, try scratch.write(input, to: "in").path, O_RDONLY, 0)
    posix_spawn_file_actions_addopen(&actions, 1, scratch["out"].path, O_WRONLY | O_CREAT, 0o600)
    posix_spawn_file_actions_addopen(&actions, 2, scratch["err"].path, O_WRONLY | O_CREAT, 0o600)
    // Worker threads block signals, and a child would inherit that.
    var none = sigset_t()
    var all = sigset_t()
    sigemptyset(&none)
    sigfillset(&all)
    posix_spawnattr_init(&attributes)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
    let inherited = ProcessInfo.processInfo.environment.filter { $0.key.hasSuffix("PATH") }
    let variables = environment.merging(inherited) { own, _ in own }.map { strdup("\($0)=\($1)") }
    let words = arguments.map { strdup($0) }
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
      for text in variables + words { free(text) }
    }
    guard posix_spawnp(&id, arguments[0], &actions, &attributes, words + [nil], variables + [nil]) == 0 else {
      throw PlacesError(.notFound, "cannot run \(arguments[0])")
    }
  }

  package func send(_ signal: Int32) { kill(id, signal) }

  /// It can still be waited for afterwards.
  package func isRunning() -> Bool {
    var information = siginfo_t()
    return waitid(P_PID, id_t(id), &information, WEXITED | WNOHANG | WNOWAIT) == 0 && information.si_signo == 0
  }

  package func memoryInUse(_ field: String) throws -> Int { try PlacesTestSupport.memoryInUse(field, of: String(id)) }

  /// Waits for a server to print its address.
  package func firstLine(containing part: String = "http") throws -> String {
    while true {
      let whole = try text("out").split(separator: "\n", omittingEmptySubsequences: false).dropLast()
      if let line = whole.first(where: { $0.contains(part) }) { return String(line) }
      guard waitpid(id, nil, WNOHANG) == 0 else { throw PlacesError(.unavailable, try text("err")) }
      Thread.sleep(forTimeInterval: 0.05)
    }
  }

  private func text(_ name: String) throws -> String {
    String(decoding: try Data(contentsOf: scratch[name]), as: UTF8.self)
  }

  package func wait() throws -> Outcome {
    var status: Int32 = 0
    while waitpid(id, &status, 0) < 0, errno == EINTR {}
    return Outcome(
      status: status & 0x7f == 0 ? status >> 8 : -(status & 0x7f), output: try text("out"), errors: try text("err"))
  }

  /// The output of a program that must succeed.
  @discardableResult
  package static func output(of arguments: [String], input: String = "") throws -> String {
    let outcome = try ChildProcess(arguments, input: input).wait()
    guard outcome.status == 0 else {
      throw PlacesError(.refused, "\(arguments[0]) ended with \(outcome.status): \(outcome.errors)")
    }
    return outcome.output
  }
}

/// A figure of a process from Linux's `/proc`, such as `VmHWM` or `RssAnon`, in bytes.
package func memoryInUse(_ field: String, of process: String = "self") throws -> Int {
  let lines = try String(contentsOfFile: "/proc/\(process)/status", encoding: .utf8).split(separator: "\n")
  guard let kilobytes = lines.first(where: { $0.hasPrefix(field + ":") }).flatMap({ Int($0.filter(\.isNumber)) }) else {
    throw PlacesError(.notFound, "the system does not report \(field)")
  }
  return kilobytes * 1024
}

import Foundation
import PlacesTestSupport

/// `placesdb serve` on a free port, for as long as the value lives.
final class RunningServer {
  let process: ChildProcess
  let url: String
  /// With the token.
  let ownerURL: String
  /// Sends the token.
  let client: HTTPClient
  private var hasEnded = false

  convenience init(_ options: String = "", port: Int = 0, in shell: Shell) throws {
    try self.init(shell.start("serve --port \(port) " + options))
  }

  /// The server must not be public.
  init(_ process: ChildProcess) throws {
    self.process = process
    url = try process.firstLine()
    ownerURL = try process.firstLine(containing: "#token=")
    client = HTTPClient(url: url, token: ownerURL.split(separator: "=").last.map(String.init))
  }

  deinit { if !hasEnded { _ = try? end(by: SIGKILL) } }

  func end(by signal: Int32) throws -> ChildProcess.Outcome {
    process.send(signal)
    return try waitForEnd()
  }

  func waitForEnd() throws -> ChildProcess.Outcome {
    hasEnded = true
    return try process.wait()
  }

  func json(_ target: String) throws -> JSONValue { try client.get(target).json }
}

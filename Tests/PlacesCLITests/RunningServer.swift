import Foundation
import PlacesTestSupport

/// `placesdb serve` on a free port, for as long as the value lives.
final class RunningServer {
  let process: ChildProcess
  let url: String
  let client: HTTPClient
  private var hasEnded = false

  init(_ options: String = "", in shell: Shell) throws {
    process = try shell.start("serve --port 0 " + options)
    url = try process.firstLine()
    client = HTTPClient(url: url)
  }

  deinit { if !hasEnded { _ = try? end(by: SIGKILL) } }

  func end(by signal: Int32) throws -> ChildProcess.Outcome {
    hasEnded = true
    process.send(signal)
    return try process.wait()
  }

  func json(_ target: String) throws -> JSONValue { try client.get(target).json }
}

import Foundation
import PlacesDB
import PlacesIngest

/// Serves a folder on loopback as a static host does, under a path of its own.
package final class StaticHost: Sendable {
  private struct State {
    var isDown = false
    var fault: @Sendable (_ path: String) -> HTTPResponse? = { _ in nil }
    var paths: [String] = []
  }

  private static let prefix = "/some/where/"
  private static let mediaTypes = [
    "html": "text/html", "js": "text/javascript", "css": "text/css", "json": "application/json", "svg": "image/svg+xml",
    "png": "image/png",
  ]

  private let state = Locked(State())
  private let server: LoopbackServer

  package init(serving folder: URL) throws {
    server = try LoopbackServer { [state] url, _, client in
      let path = String(url.path(percentEncoded: false).trimmingPrefix(Self.prefix))
      let (isDown, fault) = state.withLock { state in
        if !state.isDown { state.paths.append(path) }
        return (state.isDown, state.fault)
      }
      guard !isDown else { throw PlacesError(.unavailable, "the connection is cut") }
      let file = folder.appending(path: path.isEmpty ? "index.html" : path)
      let headers = ["content-type": Self.mediaTypes[file.pathExtension] ?? "text/plain", "cache-control": "no-store"]
      let found = (try? Data(contentsOf: file)).map { HTTPResponse(status: 200, headers: headers, body: $0) }
      try client.reply(fault(path) ?? found ?? HTTPResponse("Not found", status: 404))
    }
  }

  package var url: String { server.address + Self.prefix }

  /// While it is down, every connection is cut.
  package func setDown(_ isDown: Bool) { state.withLock { $0.isDown = isDown } }

  /// Answers in the folder's place, unless that returns `nil`.
  package func setFault(_ fault: @escaping @Sendable (_ path: String) -> HTTPResponse?) {
    state.withLock { $0.fault = fault }
  }

  /// What has been asked for since the last call.
  package func takePaths() -> [String] { state.withLock { exchange(&$0.paths, with: []) } }
}

import Foundation
import PlacesDB
import PlacesIngest

/// An HTTP server on a free loopback port, for as long as the value lives.
package final class LoopbackServer: Sendable {
  package typealias Handler = @Sendable (_ url: URL, _ headers: [String: String], _ client: Socket) throws -> Void

  private let listener: Socket
  package let address: String

  /// The handler writes the answer itself, so that it can also break the protocol.
  package init(handler: @escaping Handler) throws {
    listener = try Socket.listening()
    address = "http://127.0.0.1:\(listener.port)"
    Thread.detachNewThread { [listener, address] in
      while let client = listener.nextClient() {
        Thread.detachNewThread { try? Self.serve(client, at: address, handler: handler) }
      }
    }
  }

  package convenience init(_ wiki: FakeWiki) throws {
    try self.init { url, headers, client in try client.reply(wiki.answer(url, headers: headers)) }
  }

  deinit { listener.shutDown() }

  package var api: String { address + "/w/api.php" }

  private static func serve(_ client: Socket, at address: String, handler: Handler) throws {
    while let target = try client.readLine().split(separator: " ").dropFirst().first,
      let url = URL(string: address + target)
    {
      var headers: [String: String] = [:]
      while case let parts = try client.readLine().components(separatedBy: ": "), parts.count > 1 {
        headers[parts[0]] = parts[1]
      }
      try handler(url, headers, client)
    }
  }
}

extension Socket {
  package func reply(_ response: HTTPResponse) throws {
    let headers = response.headers.merging(["content-length": String(response.body.count)]) { own, _ in own }
    let head = "HTTP/1.1 \(response.status) Status\r\n" + headers.map { "\($0): \($1)\r\n" }.joined() + "\r\n"
    try write(Array(head.utf8) + response.body)
  }
}

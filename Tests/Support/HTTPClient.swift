import Foundation
import PlacesDB

/// Asks a server on loopback, and sends no headers but those that it is given and its token.
package struct HTTPClient: Sendable {
  package struct Reply: Sendable {
    package let status: Int
    /// By their names in small letters.
    package let headers: [String: String]
    package let body: [UInt8]

    package var text: String { String(decoding: body, as: UTF8.self) }
    package var json: JSONValue { JSONValue(parsing: text) }

    package init(readFrom socket: Socket, hasBody: Bool = true) throws {
      status = Int(try socket.readLine().split(separator: " ").dropFirst().first ?? "") ?? 0
      var headers: [String: String] = [:]
      while case let parts = try socket.readLine().split(separator: ":", maxSplits: 1), parts.count == 2 {
        headers[parts[0].lowercased()] = String(parts[1]).trimmed
      }
      self.headers = headers
      body = hasBody && status != 304 ? try socket.read(headers["content-length"].flatMap { Int($0) } ?? 0) : []
    }
  }

  package let port: Int
  private var token: String?

  package init(port: Int) { self.port = port }

  package init(url: String, token: String? = nil) {
    port = URL(string: url)?.port ?? 0
    self.token = token
  }

  package func connect() throws -> Socket {
    let socket = try Socket.connecting(to: port)
    socket.limitWaiting(toSeconds: 120)
    return socket
  }

  /// The request has been sent, and nothing read yet.
  package func begin(_ method: String, _ target: String, headers: [String: String] = [:], body: String = "") throws
    -> Socket
  {
    var usual = ["Host": "127.0.0.1:\(port)", "Content-Length": String(body.utf8.count)]
    usual["Authorization"] = token.map { "Bearer " + $0 }
    let lines = usual.merging(headers) { $1 }.map { "\($0): \($1)\r\n" }
    let socket = try connect()
    try socket.write(Array("\(method) \(target) HTTP/1.1\r\n\(lines.joined())\r\n\(body)".utf8))
    return socket
  }

  @discardableResult
  package func send(_ method: String, _ target: String, headers: [String: String] = [:], body: String = "") throws
    -> Reply
  {
    try Reply(readFrom: begin(method, target, headers: headers, body: body), hasBody: method != "HEAD")
  }

  package func get(_ target: String, headers: [String: String] = [:]) throws -> Reply {
    try send("GET", target, headers: headers)
  }
}

/// Says whether the condition came true. The limit only keeps a failure from hanging.
package func eventually(_ condition: () throws -> Bool) rethrows -> Bool {
  let end = ContinuousClock.now + .seconds(45)
  while try !condition() {
    guard ContinuousClock.now < end else { return false }
    Thread.sleep(forTimeInterval: 0.03)
  }
  return true
}

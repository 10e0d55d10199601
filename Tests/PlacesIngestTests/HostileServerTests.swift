import Foundation
import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// The real transport against servers on loopback. Each ends in a clear error, and none in a hang.
struct HostileServerTests {
  private func shortfall(timeout: Duration = .seconds(1800), from handler: @escaping LoopbackServer.Handler)
    async throws
    -> String
  {
    let server = try LoopbackServer(handler: handler)
    defer { withExtendedLifetime(server) {} }
    var rig = try Rig([], api: server.api)
    rig.configuration.transport = URLSessionTransport()
    rig.configuration.timeout = timeout
    return try await rig.ingest().shortfalls.map(\.description).joined()
  }

  @Test func serverThatHangs() async throws {
    #expect(
      try await shortfall(timeout: .milliseconds(300)) { _, _, client in _ = try client.read(1) }.contains(
        "no complete answer within 0.3 s"))
  }

  @Test func theSessionsOwnTimeOutNeverComesFirst() async throws {
    let server = try LoopbackServer { _, _, client in _ = try client.read(1) }
    defer { withExtendedLifetime(server) {} }
    let configuration = URLSessionConfiguration.ephemeral
    configuration.timeoutIntervalForRequest = 1
    let request = HTTPRequest(url: try #require(URL(string: server.api)), timeout: .milliseconds(2500))
    let error = await #expect(throws: (any Error).self) {
      try await URLSessionTransport(configuration: configuration).send(request)
    }
    #expect("\(error as Any)".contains("no complete answer within 2.5 s"))
  }

  @Test func serverThatAnswersEndlessly() async throws {
    let message = try await shortfall { _, _, client in
      try client.write(Array("HTTP/1.1 200 OK\r\n\r\n".utf8))
      // Twice the limit and never an end. More would only starve the tests that run beside this one.
      for _ in 0..<512 { try client.write(Array(repeating: 0x20, count: 1 << 16)) }
      _ = try client.read(1)
    }
    #expect(message.contains("larger than 16 MiB"))
  }

  @Test func serverThatSendsABomb() async throws {
    let bomb = try gzipped(Array(repeating: String(repeating: " ", count: 1 << 20), count: 40))
    let response = HTTPResponse(status: 200, headers: ["Content-Encoding": "gzip"], body: bomb)
    #expect(try await shortfall { _, _, client in try client.reply(response) }.contains("larger than 16 MiB"))
  }

  @Test func serverThatCutsItsAnswer() async throws {
    let message = try await shortfall { _, _, client in
      try client.reply(HTTPResponse("{}", headers: ["Content-Length": "100"]))
      client.shutDown()
    }
    #expect(message.contains("is unavailable"))
  }

  @Test(arguments: [
    (302, ["Location": "/w/api.php"], "redirects more than 5 times"),
    (302, ["Location": "file:///absent.json"], "not followed"),
    (401, ["WWW-Authenticate": "Basic realm=\"wiki\""], "HTTP 401"), (200, [:], "not the JSON of a MediaWiki API"),
  ])
  func serverThatMisleads(status: Int, headers: [String: String], cause: String) async throws {
    let message = try await shortfall { _, _, client in
      try client.reply(HTTPResponse("Text", status: status, headers: headers))
    }
    #expect(message.contains(cause))
  }

  @Test(arguments: [true, false]) func serverThatContinuesWithoutEnd(repeatsItself: Bool) async throws {
    let rig = try Rig(count: 1)
    rig.wiki.change { state in
      state.isPlain = true
      state.fault = {
        $0.pageIDs.isEmpty ? nil : HTTPResponse(#"{"continue":{"picontinue":\#(repeatsItself ? 1 : $0.number)}}"#)
      }
    }
    #expect(try await rig.ingest().shortfalls.first?.description.contains("without end") == true)
    #expect(try rig.wiki.calls.count == (repeatsItself ? 5 : 63) && rig.coverage() == .none)
  }
}

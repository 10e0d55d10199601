import Foundation
import PlacesDB
import PlacesServer
import PlacesTestSupport
import Testing

struct LimitTests {
  @Test func tooManyResultsAreRefusedAndNeverCut() throws {
    let served = try Served { $0.limits.articleCount = 100 }
    #expect(try served.json(Served.near + "&limit=100").articles.elements.count == 100)
    #expect(try served.json(Served.near + "&limit=all&offset=150").articles.elements.count == 50)
    for target in [Served.near + "&limit=all", Served.near + "&limit=101", "/map/screen?bbox=4,52,5,53&limit=101"] {
      #expect(try served.json(target).error.code.string == "limitExceeded")
    }
  }

  @Test(arguments: ["json", "html", "gpx", "table"]) func tooLargeAnAnswerIsRefused(format: String) throws {
    let served = try Served { $0.limits.answerBytes = 2000 }
    #expect(try served.json(Served.near + "&format=" + format).error.message.string?.contains("2,000 bytes") == true)
  }

  @Test func tooLargeABodyIsRefusedBeforeItIsSent() throws {
    let served = try Served { $0.limits.bodyBytes = 1000 }
    let declared = try served.client.send("POST", "/v1/along", headers: ["Content-Length": "1001"])
    #expect(declared.status == 413 && declared.json.error.code.string == "limitExceeded")

    let socket = try served.client.connect()
    let chunk = "200\r\n" + String(repeating: "x", count: 512) + "\r\n"
    let head = "POST /v1/along HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
    try socket.write(Array((head + chunk + chunk + chunk + "0\r\n\r\n").utf8))
    #expect(try HTTPClient.Reply(readFrom: socket).status == 413)
  }

  @Test func tooLongAHeadIsRefused() throws {
    let served = try Served()
    #expect(try served.client.get("/v1/search?q=" + String(repeating: "a", count: 33_000)).status == 414)
  }

  @Test func aQueryThatTakesTooLongIsStoppedAndSaysSo() throws {
    let served = try Served { $0.limits.queryTime = .milliseconds(200) }
    let lock = try served.lockFile()
    let reply = try served.client.get("/v1/info")
    #expect(reply.status == 503 && reply.json.error.code.string == "timedOut")
    #expect(served.log.count == 1 && served.log.joined().contains("503 GET /v1/info timedOut"))
    try lock.execute("ROLLBACK")
  }

  @Test func aWaitingQueryHoldsUpNoOtherAndEndsWithItsClient() throws {
    let served = try Served { $0.limits.queryTime = .seconds(3600) }
    let lock = try served.lockFile()
    let waiting = try (0..<20).map { _ in try served.client.begin("GET", "/v1/info") }
    #expect(eventually { served.server.isBusy })
    #expect(try served.client.get("/openapi.json").status == 200)
    for socket in waiting { socket.shutDown() }
    #expect(eventually { !served.server.isBusy } && served.log == [])
    try lock.execute("ROLLBACK")
  }

  @Test(arguments: [
    "", "GET /v1/info HTTP/1.1\r\nHo", "POST /v1/along HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n<",
  ])
  func aClientThatNeverFinishesIsDropped(start: String) throws {
    let served = try Served { $0.limits.transferTime = .milliseconds(200) }
    let socket = try served.client.connect()
    try socket.write(Array(start.utf8))
    #expect(socket.waitUntilClosed())
  }

  @Test func idleClientsMakeRoomForNewcomers() throws {
    let served = try Served {
      $0.limits.connectionCount = 8
      $0.limits.transferTime = .seconds(3600)
    }
    let idle = try (0..<40).map { _ in try served.client.connect() }
    #expect(try served.client.get(Served.near).status == 200)
    #expect(idle[0].waitUntilClosed())
  }

  @Test func bodiesThatNeverEndCannotFillMemory() throws {
    let served = try Served {
      $0.limits.heldBytes = 50_000
      $0.limits.transferTime = .seconds(3600)
    }
    func beginUpload() throws -> Socket {
      try served.client.begin(
        "POST", "/v1/along", headers: ["Content-Length": "99999"], body: String(repeating: "x", count: 30_000))
    }
    let first = try beginUpload()
    #expect(eventually { served.server.isBusy })
    try withExtendedLifetime(beginUpload()) { #expect(first.waitUntilClosed()) }
  }

  @Test func manyClientsAtOnceGetTheirOwnAnswers() throws {
    let served = try Served()
    let counts = Locked<[Int: Int]>([:])
    DispatchQueue.concurrentPerform(iterations: 60) { index in
      let count = try? served.json(Served.near + "&limit=\(index + 1)").articles.elements.count
      counts.withLock { $0[index + 1] = count }
    }
    #expect(counts.withLock { $0.count == 60 && $0.allSatisfy { $0.key == $0.value } })
  }
}

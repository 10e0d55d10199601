import Foundation
import PlacesDB
import PlacesServer
import PlacesTestSupport
import Testing

/// What whoever runs the server relies on: health, the log, a clean stop and compression.
struct OperationTests {
  @Test(arguments: [0, 0.001, 0.5, 0.9999]) func aTruncatedFileIsUnhealthyAndLogged(shareLeft: Double) throws {
    // A cache that fills in the background would be reading the file just as it is cut.
    let served = try Served { $0.cacheBytes = 0 }
    let whole = try Data(contentsOf: served.database.url)
    #expect(
      try served.stranger.get("/healthz").json.status.string == "ok" && served.json("/v1/info").articles.int == 200)

    truncate(served.database.url.path, off_t(Double(whole.count) * shareLeft))
    let reply = try served.stranger.get("/healthz")
    #expect(reply.status == 500 && !reply.text.contains(served.database.url.path))
    let line = try #require(served.log.first)
    #expect(line.contains(" 500 GET /healthz ") && line.contains(served.database.url.path))

    try whole.write(to: served.database.url)
    #expect(try served.stranger.get("/healthz").status == 200 && served.log.count == 1)
  }

  @Test func aRemovedFileIsUnhealthy() throws {
    let served = try Served()
    try FileManager.default.removeItem(at: served.database.url)
    #expect(try served.json("/healthz").error.code.string == "missingDatabase")
  }

  @Test func theLogHasEachServerErrorAndNothingOfTheQuery() throws {
    let served = try Served { $0.cacheBytes = 0 }
    #expect(try served.client.get("/v1/near?lat=99").status == 400 && served.client.get("/v1/info").status == 200)
    truncate(served.database.url.path, 0)
    for _ in 0..<3 { #expect(try served.client.get(Served.near).status == 500) }
    #expect(served.log.count == 3)
    #expect(served.log.allSatisfy { $0.contains(" 500 GET /v1/near damaged: ") && !$0.contains("52.35") })
  }

  @Test func infoFollowsChangesToTheFile() throws {
    let served = try Served()
    #expect(try served.json("/v1/info").articles.int == 200)
    try served.database.store([ArticleRecord(pageID: 9000, title: "New", coordinate: Served.home)])
    #expect(try served.json("/v1/info").articles.int == 201)
    try served.database.store([ArticleRecord(pageID: 1, title: "Ny", coordinate: Served.home)], language: "da")
    #expect(try served.stranger.get("/v1/info").json.wikis.elements.map(\.articles.int) == [201, 1])
  }

  private func beginStopping(_ served: Served) -> Task<Void, Never> {
    // On a thread of its own, since the tests that run meanwhile block the threads of tasks.
    Task(executorPreference: ThreadExecutor()) { await served.server.stop() }
  }

  @Test func requestsUnderWayFinishWhenItStops() async throws {
    let served = try Served { $0.limits.drainTime = .seconds(3600) }
    let route = PostedFileTests.Form.gpx.file(pointCount: 10)
    let upload = try served.client.begin(
      "POST", "/v1/along", headers: ["Content-Length": String(route.utf8.count), "Expect": "100-continue"])
    #expect(try HTTPClient.Reply(readFrom: upload).status == 100)

    let stopping = beginStopping(served)
    #expect(eventually { (try? served.client.connect()) == nil })
    try upload.write(Array(route.utf8))
    let reply = try HTTPClient.Reply(readFrom: upload)
    #expect(!reply.json.articles.elements.isEmpty && reply.headers["connection"] == "close")
    await stopping.value
  }

  @Test func aRequestThatOutlastsTheStopIsToldWhy() async throws {
    let served = try Served {
      $0.limits.drainTime = .milliseconds(200)
      $0.limits.queryTime = .seconds(3600)
    }
    let lock = try served.lockFile()
    let waiting = try served.client.begin("GET", "/v1/info")
    #expect(eventually { served.server.isBusy })
    await served.server.stop()
    let reply = try HTTPClient.Reply(readFrom: waiting)
    #expect(reply.status == 503 && reply.json.error.code.string == "stopping")
    try lock.execute("ROLLBACK")
  }

  @Test(arguments: [
    ("gzip", true), ("br, GZip;q=0.5", true), ("*", true), ("gzip; q=0, *", false), ("identity", false), ("", false),
  ])
  func gzipIsForClientsThatAsk(accepted: String, isCompressed: Bool) throws {
    let served = try Served()
    let plain = try served.client.get(Served.near)
    let reply = try served.client.get(Served.near, headers: ["Accept-Encoding": accepted])
    #expect(plain.headers["content-encoding"] == nil && plain.headers["vary"] == "Accept-Encoding")
    #expect(reply.headers["content-encoding"] == (isCompressed ? "gzip" : nil))
    guard isCompressed else { return #expect(reply.body == plain.body) }
    try Data(reply.body).write(to: served.scratch["answer.gz"])
    #expect(try ChildProcess.output(of: ["gzip", "-dc", served.scratch["answer.gz"].path]) == plain.text)
    #expect(reply.body.count < plain.body.count / 3)
  }

  @Test func whatIsSmallOrCompressedAlreadyIsSentAsItIs() throws {
    let served = try Served()
    for target in ["/healthz", Served.near + "&format=kmz"] {
      let reply = try served.client.get(target, headers: ["Accept-Encoding": "gzip"])
      #expect(reply.status == 200 && reply.headers["content-encoding"] == nil)
    }
  }
}

/// Runs each job of a task on a new thread.
private final class ThreadExecutor: TaskExecutor {
  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    Thread.detachNewThread { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
  }
}

import Foundation
import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// Downloading a dump from a mirror on loopback.
struct DownloadTests {
  enum Fault: String, CaseIterable {
    case wrongChecksum = "has the checksum"
    case tooLong = "is longer than"
    case tooShort = "gives only"
    case cutAndIgnoringRange = "is unavailable"
    case wrongRange = "another part"
    case missingFile = "HTTP 404"
    case unfinished = "no finished dump; that of 2026-02-01 lacks langlinks"
    case noRoom = "TB in"
    case unknownWiki = "there are no dumps at"
  }

  private let scratch = Scratch()
  private let records = Synthetic.articles(400)
  private let notices = Locked<[String]>([])
  private let mirror: FakeMirror
  private let places: PlacesDatabase

  init() throws {
    mirror = try FakeMirror()
    places = try scratch.database()
  }

  private var filesBesideDatabase: [String] {
    get throws { try FileManager.default.subpathsOfDirectory(atPath: scratch.folder.path).filter { $0 != "places.db" } }
  }

  @discardableResult
  private func download(with change: (inout DumpRequest) -> Void = { _ in }) async throws -> ImportSummary? {
    var request = DumpRequest(contact: "operator@mail.invalid")
    request.mirror = URL(string: mirror.address)
    request.pacer = Pacer(clock: TestClock())
    change(&request)
    return try await places.importNewestDump(
      request, notice: { [notices] text in notices.withLock { $0.append(text) } })
  }

  @Test func takesTheNewestFinishedDumpOnce() async throws {
    try mirror.publish(Array(records.prefix(300)), date: "20260101")
    try mirror.publish(Array(records.prefix(350)), date: "20260120")
    try mirror.publish(records, date: "20260201", unfinished: "page")
    try mirror.publish(records, date: "20620101")
    #expect(try await download()?.articleCount == 350 && places.coverage(of: .world) == .full)
    let tables = ["geo_tags", "page_props", "page", "redirect", "langlinks"]
    #expect(mirror.downloads.map(\.name) == tables.map { "enwiki-20260120-\($0).sql.gz" })
    #expect(mirror.downloads.allSatisfy { $0.headers["User-Agent"]?.contains("operator@mail.invalid") == true })
    #expect(notices.withLock { $0[0] }.contains(/^The dump of 2026-01-20: fetching [0-9.]+ kB in 5 files/))
    #expect(try places.article(pageID: 1)?.record.languages == 1 && places.article(pageID: 1)?.links == nil)
    #expect(try filesBesideDatabase == [])

    let before = try Data(contentsOf: places.url)
    #expect(try await download() == nil && mirror.downloads.count == 5 && Data(contentsOf: places.url) == before)
    #expect(try await download { $0.includesLinks = true } != nil && places.article(pageID: 1)?.links == 2)
    #expect(try await download() == nil)
    try mirror.publish(records, date: "20260201")
    #expect(try await download()?.articleCount == 400)
  }

  @Test func keptFilesAreNotFetchedAgain() async throws {
    try mirror.publish(records, date: "20260101")
    try await download { $0.keepsFilesIn = scratch["kept"] }
    try await download { request in
      request.keepsFilesIn = scratch["kept"]
      request.includesLinks = true
    }
    #expect(mirror.downloads.count == 7)
    #expect(try scratch.database(named: "other.db").importDump(from: scratch["kept"]).articleCount == 400)
  }

  @Test func connectionsMayBeCutAnyNumberOfTimes() async throws {
    try mirror.publish(records, date: "20260101")
    mirror.change { $0.cutAfter = 700 }
    #expect(try await download()?.articleCount == 400)
    let ranges = mirror.downloads.filter { $0.name.contains("geo_tags") }.map { $0.headers["Range"] }
    #expect(ranges.count > 10 && Array(ranges.prefix(3)) == [nil, "bytes=700-", "bytes=1400-"])
  }

  @Test(arguments: ["range", "no range", "spoilt", "newer dump"]) func nextRunGoesOn(meeting: String) async throws {
    try mirror.publish(records, date: "20260101")
    mirror.change { behaviour in
      behaviour.cutAfter = 5000
      behaviour.ignoresRange = true
      if meeting == "spoilt" { behaviour.alter = { Data($0.reversed()) } }
    }
    await #expect(throws: PlacesError.self) { try await download() }
    let earlierCount = mirror.downloads.count
    mirror.change { behaviour in
      behaviour = FakeMirror.Behaviour()
      behaviour.ignoresRange = meeting == "no range"
    }
    if meeting == "newer dump" { try mirror.publish(records, date: "20260120") }
    #expect(try await download()?.articleCount == 400 && filesBesideDatabase == [])
    #expect(mirror.downloads[earlierCount].headers["Range"] == (meeting == "newer dump" ? nil : "bytes=5000-"))
    #expect(mirror.downloads.count - earlierCount == (meeting == "spoilt" ? 6 : 5))
  }

  @Test(arguments: Fault.allCases) func failureLeavesTheDatabaseAsItWas(fault: Fault) async throws {
    try places.store(records.prefix(5))
    let before = try Data(contentsOf: places.url)
    try mirror.publish(
      records, date: "20260201", unfinished: fault == .unfinished ? "langlinks" : nil,
      claimingSize: fault == .noRoom ? 1 << 50 : nil)
    mirror.change { behaviour in
      switch fault {
      case .wrongChecksum: behaviour.alter = { $0.dropLast() + [0xff] }
      case .tooLong: behaviour.alter = { $0 + [0] }
      case .tooShort: behaviour.alter = { $0.dropLast() }
      case .cutAndIgnoringRange:
        behaviour.cutAfter = 700
        behaviour.ignoresRange = true
      case .wrongRange:
        let answer = HTTPResponse("x", status: 206, headers: ["Content-Range": "bytes 9-9/10"])
        behaviour.fault = { $0.pathExtension == "gz" ? answer : nil }
      case .missingFile: behaviour.fault = { $0.path.contains("redirect") ? HTTPResponse("", status: 404) : nil }
      case .unfinished, .noRoom, .unknownWiki: break
      }
    }
    let error = await #expect(throws: PlacesError.self) {
      try await download { $0.language = fault == .unknownWiki ? "dk" : "en" }
    }
    #expect(error?.description.contains(fault.rawValue) == true, "\(error?.description ?? "")")
    #expect(try Data(contentsOf: places.url) == before)
    if [.noRoom, .unfinished].contains(fault) { #expect(mirror.downloads.isEmpty) }
  }

  @Test func takenNameIsRefusedBeforeAnythingIsFetched() async throws {
    try mirror.publish(records, date: "20260101")
    try places.write { writer in
      let other = Wiki(name: "en", server: "https://wiki.invalid", articlePath: "/$1", licence: nil, licenceURL: nil)
      try writer.store(records[0], in: writer.register(other))
    }
    #expect(await #expect(throws: PlacesError.self) { try await download() }?.code == .conflict)
    #expect(mirror.downloads.isEmpty)
  }

  @Test func checksumIsSHA1AtEveryLengthAndCut() throws {
    var random = SeededRandom(seed: 5)
    let bytes = Data((0..<200).map { _ in UInt8(random.integer(below: 256)) })
    let files = (0...bytes.count).map { scratch["\($0)"] }
    for (count, file) in files.enumerated() { try bytes.prefix(count).write(to: file) }
    let right = try ChildProcess.output(of: ["shasum"] + files.map(\.path)).split(separator: "\n").map { $0.prefix(40) }
    let found = files.indices.map { count in
      let cut = random.integer(below: count + 1)
      var sha1 = SHA1()
      sha1.add(bytes[..<cut])
      sha1.add(bytes[cut..<count])
      return Substring(sha1.hexDigest)
    }
    #expect(found == right)
  }
}

import Foundation
import PlacesDB
import PlacesExport
import PlacesInput
import PlacesParsing
import PlacesService
import PlacesTestSupport
import Testing

struct StreamingTests {
  private static let center = Coordinate(52, 5)

  let scratch = Scratch()

  @Test func longAnswerIsWrittenAsAShortOneWouldBe() throws {
    var records = Synthetic.articles(5200, around: Self.center, within: 9000)
    // Enough for the points of GPX and KML to wait on disk.
    for index in records.indices { records[index].description = String(repeating: "Long ", count: 140) + "text" }
    let places = try scratch.database(records)
    let queries = [
      PlacesQuery(order: .title, limit: .max), PlacesQuery(.world(around: Self.center), order: .distance, limit: 3),
    ]
    let reports = try queries.map { Report(try places.answer($0), to: $0) }
    for format in [ReportFormat.table(width: 80), .json, .gpx] {
      let writer = try ReportWriter(format, to: scratch["out"])
      for query in queries { try writer.write(answerTo: query, in: places) }
      try writer.finish()
      #expect(try Data(contentsOf: scratch["out"]) == Data(format.render(reports).utf8))
      #expect(writer.articleCount == (format.name == "gpx" ? 5200 : 5203))
    }
  }

  @Test func formatCanWriteAnyBytes() throws {
    struct PageIDs: FormatWriter {
      let output: Output

      func write(_ report: Report) throws -> Int {
        try report.hits.loaded().map { UInt8($0.pageID ?? 0) }.sorted().withUnsafeBytes(output.write(bytes:))
        return report.hits.count
      }

      func finish(_ summary: DocumentSummary) throws { try [UInt8(0)].withUnsafeBytes(output.write(bytes:)) }
    }
    let writer = try ReportWriter(
      ReportFormat("ids", mediaType: "text/plain") { output, _ in PageIDs(output: output) }, to: scratch["out"])
    try writer.write(answerTo: PlacesQuery(limit: .max), in: scratch.database(Synthetic.articles(255)))
    try writer.finish()
    #expect(try Array(Data(contentsOf: scratch["out"])) == Array(1...255) + [0])
  }

  @Test func pagePastItsLimitIsRefusedAndLeavesNoFile() throws {
    let places = try scratch.database(Synthetic.articles(5001))
    try scratch.write("Earlier", to: "out.html")
    let error = failure {
      let writer = try ReportWriter(.html, to: scratch["out.html"])
      for _ in 0..<2 { try writer.write(answerTo: PlacesQuery(limit: .max), in: places) }
      return try writer.finish()
    }
    #expect(error?.code == .limitExceeded && error?.reason.contains("10,000 articles") == true)
    #expect(try String(contentsOf: scratch["out.html"], encoding: .utf8) == "Earlier")
    #expect(
      try FileManager.default.contentsOfDirectory(atPath: scratch.folder.path).sorted() == ["out.html", "places.db"])
  }

  @Test func longJSONFeedKeepsItsOrderAndItsLines() throws {
    let entries = (0..<2500).map { #"{"name": "\#($0), [\"", "lat": \#($0 == 2200 ? 99 : 1), "lon": 2}"# }
    let text =
      "{\"version\": [1],\n\"Locations\": [\n" + entries.joined(separator: ",\n") + "], \"after\": {\"a\": [2]}}"
    let feed = try Feed(data: Data(text.utf8))
    #expect(feed.locations.map(\.name) == (0..<2500).filter { $0 != 2200 }.map { "\($0), [\"" })
    #expect(feed.problems.map(\.line) == [2203])
    for broken in [text.replacing("\"1500, ", with: "1500, "), text.replacing("\"after\":", with: "\"after\"")] {
      #expect(failure { try Feed(data: Data(broken.utf8)) }?.reason.hasPrefix("the JSON is not valid") == true)
    }
  }

  @Test(arguments: [false, true]) func tableIsTheSameHoweverItsBytesArrive(isPacked: Bool) throws {
    let text = "\u{feff}Trip\r\nname;lat;lon\r\n\"Two\r\n\"\"lines\"\"\";1,5;2\r\nBad;;2\r\nCafé;3;4"
    let bytes =
      isPacked ? try gzipped([String(text.prefix(20))]) + gzipped([String(text.dropFirst(20))]) : Data(text.utf8)
    let pipe = scratch["pipe"].path
    #expect(mkfifo(pipe, 0o600) == 0)
    Thread.detachNewThread {
      let handle = FileHandle(forWritingAtPath: pipe)
      for byte in bytes {
        try? handle?.write(contentsOf: [byte])
        Thread.sleep(forTimeInterval: 0.002)
      }
      try? handle?.close()
    }
    var locations: [Location?] = []
    var notices: [Notice] = []
    let receiver = FeedReceiver(notify: { notices.append($0) }, receive: { locations.append($0.location) })
    try FeedStream(options: ReadingOptions(), to: receiver).read(path: pipe)
    #expect(
      locations == [
        Location(name: "Two \"lines\"", coordinate: Coordinate(1.5, 2)),
        Location(name: "Café", coordinate: Coordinate(3, 4)),
      ])
    #expect(notices.map { $0.message.contains("line 5: skipped 'Bad'") } == [true])
  }

  @Test func errorsCarryTheirFileAndLine() throws {
    let file = try scratch.write("<gpx>\n<rte><rtept lat='3'/></rte></gpx>", to: "route.gpx")
    let error = try #require(failure { try Route(contentsOf: file) })
    #expect(error.file == file.path && error.line == 2 && error.reason == "the longitude is missing")

    let feed = try scratch.write("<gpx><wpt lat='1' lon='2'/></gpx>", to: "feed.gpx")
    let own = PlacesError(.busy, "the receiver's")
    let stream = FeedStream(options: ReadingOptions(), to: FeedReceiver(notify: { _ in }, receive: { _ in throw own }))
    #expect(failure { try stream.read(path: feed.path) } == own)
  }
}

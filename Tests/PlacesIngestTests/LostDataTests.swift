import Foundation
import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// What the user has, and what is known, outlives whatever a source says or leaves out.
struct LostDataTests {
  private static let sydney = Coordinate(-33, 151)
  private static let page = ArticleRecord(pageID: 7, title: "Page 7", coordinate: Rig.home)

  private func importTable(_ text: String, into rig: Rig) throws {
    try rig.places.importTable(at: rig.scratch.write(text, to: "table.csv"))
  }

  @Test(arguments: [#"{"pageid":7,"title":"Page 7"}"#, #"{"pageid":7,"title":"Page 7","extract":""}"#])
  func answerWithoutTextErasesNone(page: String) async throws {
    let rig = try Rig([Self.page])
    try await rig.ingest { $0.introductions = .max }
    rig.wiki.change {
      $0.fault = { $0.modules == ["extracts"] ? HTTPResponse(#"{"query":{"pages":[\#(page)]}}"#) : nil }
    }
    try await rig.ingest { $0.refreshes = true }
    #expect(try rig.places.introduction(of: rig.places.article(titled: "Page 7"))?.hasPrefix("Page 7 is") == true)
  }

  @Test func textThatWasLeftOutIsAskedForAgain() async throws {
    let rig = try Rig([Self.page])
    let bare = HTTPResponse(#"{"query":{"pages":[{"pageid":7,"title":"Page 7"}]}}"#)
    rig.wiki.change { $0.fault = { $0.modules == ["extracts"] ? bare : nil } }
    try await rig.ingest { $0.introductions = .max }
    rig.wiki.change { $0.fault = { _ in nil } }
    #expect(try await rig.ingest().introductionCount == 1)
  }

  @Test(arguments: [0, 100]) func distantNamesakeStaysTheUsersOwn(otherCount: Int) async throws {
    let rig = try Rig([Self.page])
    // With many others, a short table is merged one by one.
    try rig.scratch.database(Synthetic.articles(otherCount, around: Coordinate(0, 0), within: 99, firstID: 100))
    try importTable("title,lat,lon\nPage 7,-33,151\n", into: rig)
    let own = try rig.places.article(titled: "Page 7")
    try rig.places.save(own)
    try await rig.ingest()
    try importTable("title,lat,lon,description\nPage 7,-33,151,Mine\n", into: rig)
    try rig.places.repack(ifRecentExceeds: 0, share: 0)

    let namesakes: Set<String> = try rig.rows().filter { $0.contains("Page 7") }
    #expect(namesakes == ["7 Page 7 52, 5 -", "0 Page 7 -33, 151 Mine"])
    #expect(try rig.places.savedArticles().map { $0.article?.coordinate } == [Self.sydney])
    #expect(try rig.places.article(id: own.id)?.coordinate == Self.sydney && rig.places.check().isEmpty)
  }

  @Test(arguments: [false, true]) func borrowedPageIDIsReportedAndBothStay(isDump: Bool) async throws {
    let rig = try Rig([Self.page])
    try importTable("page_id,title,lat,lon,description\n7,My hotel,-33,151,Mine\n", into: rig)
    try rig.places.save(rig.places.article(titled: "My hotel"))
    var notices: [String]
    if isDump {
      let dump = try DumpWriter(folder: rig.scratch["dump"])
      try dump.write([Self.page])
      notices = try rig.places.importDump(from: dump.folder).notices
    } else {
      try await rig.ingest()
      notices = rig.notices.withLock { $0 }
    }
    notices.removeAll { !$0.contains("first 'My hotel', had the page id of another article") }
    #expect(try notices.count == 1 && rig.rows() == ["7 Page 7 52, 5 -", "0 My hotel -33, 151 Mine"])
    #expect(try rig.places.savedArticles().map { $0.article?.title } == ["My hotel"] && rig.places.check().isEmpty)
  }

  @Test(arguments: [0, 4]) func dumpThatWouldRemoveMostIsRefusedUnlessInsisted(keptCount: Int) throws {
    let scratch = Scratch()
    var records = Synthetic.articles(10)
    for index in records.indices { records[index].fetchedAt = Timestamp(milliseconds: 1) }
    let places = try scratch.database()
    try places.store(records)
    let dump = try DumpWriter(folder: scratch["dump"])
    try dump.write(Array(records.prefix(keptCount)))
    let before = try Data(contentsOf: places.url)
    #expect(
      failure { try places.importDump(from: dump.folder) }?.reason.contains("\(10 - keptCount) of the 10") == true)
    #expect(try Data(contentsOf: places.url) == before)
    #expect(try places.importDump(from: dump.folder, mayRemoveMost: true).removedCount == 10 - keptCount)
  }

  @Test func tableWithoutRowsAddsNoWiki() async throws {
    let rig = try Rig(count: 3)
    try await rig.ingest()
    let summary = try rig.places.importTable(at: rig.scratch.write("title,lat,lon\n", to: "empty.csv"), language: "dk")
    #expect(try summary.articleCount == 0 && rig.places.wikis().map(\.name) == ["en"] && rig.coverage() == .full)
  }

  @Test func wikiCanBeRemoved() async throws {
    var pages = Synthetic.articles(3, around: Rig.home, within: 900)
    pages[0].thumbnail = "https://media.invalid/a.png"
    pages[0].image = "A.png"
    var rig = try Rig(pages)
    rig.configuration.endpoints["dk"] = rig.configuration.endpoints["en"]
    try await rig.ingest { $0.languages = ["dk"] }
    try await rig.ingest { request in
      request.languages = ["en", "dk"]
      request.introductions = .max
      request.pictures = .max
    }
    let saved = try #require(try rig.places.article(pageID: 1, wikiName: "dk"))
    try rig.places.save(saved)
    #expect(failure { try rig.places.removeWiki(named: "dk") }?.code == .conflict)
    try rig.places.unsave(saved)

    #expect(try rig.places.removeWiki(named: "dk") == 3)
    let left = try rig.places.summary().wikis
    #expect(left.map { "\($0.wiki.name) \($0.articleCount) \($0.withIntroduction) \($0.withPicture)" } == ["en 3 3 1"])
    #expect(try await rig.ingest(.stored()).areaCount == 1)
    #expect(try rig.coverage() == .full && rig.places.check().isEmpty)
    try rig.places.removeWiki(named: "en")
    #expect(try rig.places.read { try $0.connection.integer("SELECT 1 FROM picture UNION SELECT 1 FROM area") } == nil)
  }
}

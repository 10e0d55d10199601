import Foundation
import PlacesCommon
import PlacesDB
import PlacesIngest
import PlacesInput
import PlacesParsing
import PlacesTestSupport
import Testing

struct DumpTests {
  private typealias Link = DumpWriter.Link

  let scratch = Scratch()

  private func dump(_ records: [ArticleRecord], date: String = "20260101", site: String = "enwiki") throws -> DumpWriter
  {
    var dump = try DumpWriter(folder: scratch[site + date])
    dump.date = date
    dump.site = site
    try dump.write(records)
    return dump
  }

  @Test(arguments: [false, true]) func joinsAllSevenTables(isRowPerLine: Bool) throws {
    var dump = try DumpWriter(folder: scratch["dump"])
    dump.site = "dawiki"
    dump.isRowPerLine = isRowPerLine
    try dump.write(
      "geo_tags", columns: "gt_lon gt_lat gt_page_id gt_primary gt_globe gt_type",
      rows: [
        "9,9,1,0,'earth',NULL", "4.5,52,1,1,'earth','city(334,000'", "0,0,2,1,'earth',NULL", "1,1,3,1,'earth',NULL",
        "1,1,4,1,'earth',NULL", "226,18,5,1,'mars',NULL", "NULL,NULL,6,1,'earth',NULL",
      ])
    let title = #"St Paul's (\), "Øl""#
    try dump.write(
      "page",
      rows: [
        DumpWriter.page(1, title), DumpWriter.page(2, "Null Island"), DumpWriter.page(3, "Old name", isRedirect: true),
        DumpWriter.page(4, "Talk", namespace: 1), DumpWriter.page(5, "Mars"), DumpWriter.page(6, "Nowhere"),
      ])
    try dump.write(
      "page_props",
      rows: [
        "1,'wikibase_item','Q727',NULL", "1,'wikibase-shortdesc','A\\'s),(',NULL", "1,'page_image_free','A.jpg',NULL",
        "2,'other',0xFF00,1",
      ])
    try dump.write("linktarget", rows: ["10,0,\(DumpWriter.title(title))", "11,0,'Old_name'", "12,1,'Null_Island'"])
    // The redirect and the talk page count too, and page 5 counts once.
    try dump.write(links: [
      Link(from: 2, to: 10), Link(from: 3, to: 10), Link(from: 4, inNamespace: 1, to: 10), Link(from: 5, to: 10),
      Link(from: 5, to: 11), Link(from: 5, to: 12), Link(from: 6, to: 11),
    ])
    try dump.write("langlinks", rows: ["1,'de','A'", "1,'fr','B'", "5,'de','Mars'"])
    try dump.write("redirect", rows: ["3,0,\(DumpWriter.title(title)),'',''"])

    let places = try scratch.database()
    let summary = try places.importDump(from: dump.folder)
    var first = ArticleRecord(pageID: 1, title: title, coordinate: Coordinate(52, 4.5))
    first.type = "city"
    first.description = "A's),("
    first.wikidata = 727
    first.image = "A.jpg"
    first.thumbnail = "https://da.wikipedia.org/wiki/Special:Redirect/file/A.jpg?width=250"
    first.links = 5
    first.languages = 2
    first.length = 50
    first.fetchedAt = Timestamp(try Date("2026-01-01T00:00:00Z", strategy: .iso8601))
    let answer = try places.top(9, in: .world)
    #expect(answer.articles.first?.record == first && answer.coverage == .full)
    #expect(answer.articles.map(\.links) == [5, 0] && answer.articles.map(\.record.languages) == [2, 0])
    #expect(try answer.articles.map(places.otherNames) == [["Old name"], []] && summary.wikiName == "da")
    #expect(
      summary.notices == [
        "Only English Wikipedia's dumps have descriptions. For these articles, an ingest adds them.",
        "Skipped 2 coordinates: not on Earth, missing or out of range.",
      ])

    for table in ["redirect", "linktarget"] { try FileManager.default.removeItem(at: dump.file(of: table)) }
    try dump.write(
      "pagelinks", columns: "pl_from pl_namespace pl_title pl_from_namespace", rows: ["1,0,'Null_Island',0"])
    #expect(try places.importDump(from: dump.folder).notices.contains { $0.hasPrefix("Without redirect") })
    #expect(try places.article(titled: "Null Island").links == 1)
    #expect(try places.otherNames(of: places.article(titled: title)) == ["Old name"])
    try dump.write("redirect", rows: [])
    try places.importDump(from: dump.folder)
    #expect(try places.otherNames(of: places.article(titled: title)) == [])
  }

  /// Pages 1 to 20 are articles. Pages 21 to 50 are redirects to the first ten, three to each.
  @Test(arguments: ["published", "by source", "shuffled"], [false, true])
  func eachLinkingPageCountsOnce(order: String, namesTargets: Bool) throws {
    func title(_ page: Int) -> String { DumpWriter.title("Page \(page)") }
    func article(_ page: Int) -> Int { page <= 20 ? page : 1 + page % 10 }
    let dump = try dump(Synthetic.articles(20))
    try dump.write("page", rows: (1...50).map { DumpWriter.page($0, "Page \($0)", isRedirect: $0 > 20) })
    try dump.write("redirect", rows: (21...50).map { "\($0),0,\(title(article($0))),'',''" })

    var random = SeededRandom(seed: 14)
    let published = (1...300).flatMap { source in
      (1...50).filter { _ in random.chance(0.2) }.map { Link(from: source, inNamespace: source % 3, to: $0) }
    }.sorted()
    let links =
      switch order {
      case "published": published
      case "by source": published.sorted { $0.source < $1.source }
      default: published.shuffled(using: &random)
      }
    if namesTargets {
      let rows = links.map { "\($0.source),0,\(title($0.target))" }
      try dump.write("pagelinks", columns: "pl_from pl_namespace pl_title", rows: rows)
    } else {
      try dump.write("linktarget", rows: (1...50).map { "\($0),0,\(title($0))" })
      try dump.write("pagelinks", rows: links.map(\.row))
    }

    let places = try scratch.database()
    try places.importDump(from: dump.folder)
    let right = (1...20).map { page in Set(links.filter { article($0.target) == page }.map(\.source)).count }
    #expect(try (1...20).map { try places.article(pageID: $0)?.links } == right)
    #expect(right.reduce(0, +) < links.count - 300)
  }

  @Test(.enabled(if: SharedData.isPresent)) func linksAreWrittenInTheOrderOfARealDump() throws {
    var links: [Link] = []
    try scanRealDump("aawiki-20260101-pagelinks", columns: ["pl_from", "pl_from_namespace", "pl_target_id"]) { row in
      links.append(Link(from: row.integer(0) ?? 0, inNamespace: row.integer(1) ?? 0, to: row.integer(2) ?? 0))
    }
    #expect(links.count > 100 && links == links.sorted())
  }

  @Test func languagesRankWhereLinksAreNotCounted() throws {
    var records = Synthetic.articles(2)
    records[0].length = 9000
    records[1].length = 4000
    let dump = try dump(records)
    try dump.write("langlinks", rows: ["2,'da','A'", "2,'de','B'"])
    let places = try scratch.database()
    #expect(try places.importDump(from: dump.folder).notices[0].hasSuffix("number of languages and their length."))
    #expect(try places.top(2, in: .world).articles.map(\.pageID) == [2, 1])
  }

  @Test func dumpKeepsTheStoredPictureOfTheSameFileOnly() async throws {
    var records = Synthetic.articles(2, around: Rig.home, within: 1000)
    for index in records.indices {
      records[index].image = "\(index).png"
      records[index].thumbnail = "https://wiki.invalid/\(index).png"
    }
    let rig = try Rig(records)
    try await rig.ingest { $0.pictures = .max }
    records[1].image = "Other.png"
    try rig.places.importDump(from: dump(records, date: "20260601").folder)
    let articles = try records.map { try rig.places.article(titled: $0.title) }
    #expect(try articles.map { try rig.places.picture(of: $0) != nil } == [true, false])
    #expect(articles[1].record.thumbnail?.hasSuffix("Special:Redirect/file/Other.png?width=250") == true)
    #expect(try rig.places.read { try $0.connection.integer("SELECT count(*) FROM picture") } == 1)
  }

  @Test func datesInTheFutureOutrankNothing() async throws {
    let rig = try Rig(count: 3)
    var records = rig.wiki.truth.records
    let error = failure { try rig.places.importDump(from: dump(records, date: "22620101").folder) }
    #expect(error?.reason.hasPrefix("the dump is dated 2262-01-01, but today is") == true)

    rig.clock.setAhead(days: 100_000)
    try await rig.ingest { $0.addsLocation = true }
    try rig.places.cover([.world], at: rig.clock.now)
    records[0].title = "Renamed"
    try rig.places.importDump(from: dump(records).folder)
    #expect(try Set(rig.stored.map(\.title)) == Set(records.map(\.title)))
    #expect(try rig.places.locationStatuses().first?.coveredSince?.dayText == "2026-01-01")
  }

  @Test(arguments: [("be_x_oldwiki", "be-tarask"), ("zh_yuewiki", "zh-yue"), ("dewikivoyage", "de-wikivoyage")])
  func wikiIsNamedAsItsHostIs(site: String, name: String) throws {
    let summary = try scratch.database().importDump(from: dump(Synthetic.articles(1), site: site).folder)
    #expect(try summary.wikiName == name && Wiki.dumpName(ofWikiNamed: name) == site)
  }

  @Test func newerDumpUpdatesAndRemovesButKeepsWhatIsNewerStill() async throws {
    let rig = try Rig([ArticleRecord(pageID: 50, title: "Fetched", coordinate: Rig.home)])
    var records = Synthetic.articles(3, around: Coordinate(10, 10), within: 1000)
    let notices = try rig.places.importDump(from: dump(records).folder).notices
    #expect(
      notices == [
        "Without linktarget and pagelinks there are no link counts, so articles are ranked by their length.",
        "Without redirect there are no other names.",
      ])
    try rig.places.save(rig.places.article(titled: records[2].title))
    try await rig.ingest {
      $0.refreshes = true
      $0.introductions = 1
      $0.addsLocation = true
    }

    records[0].title = "Renamed"
    records[2] = ArticleRecord(pageID: 50, title: "Stale", coordinate: Rig.home)
    #expect(try rig.places.importDump(from: dump(records, date: "20260201").folder).removedCount == 1)
    #expect(try Set(rig.stored.map(\.title)) == ["Renamed", records[1].title, "Fetched"])
    #expect(try rig.places.introduction(of: rig.places.article(titled: "Fetched")) != nil)
    #expect(
      try rig.places.savedArticles().count == 1 && rig.places.locations().count == 1 && rig.places.check().isEmpty)
  }

  @Test(arguments: ["truncated", "different wikis", "required", "does not fit"])
  func badFolderLeavesTheDatabaseAsItWas(cause: String) throws {
    let places = try scratch.database(Synthetic.articles(5))
    let dump = try dump(Synthetic.articles(2000))
    let before = try Data(contentsOf: places.url)
    let page = dump.file(of: "page")
    switch cause {
    case "truncated": try Data(contentsOf: page).prefix(9000).write(to: page)
    case "different wikis": try Data().write(to: dump.folder.appending(path: "dewiki-20260101-redirect.sql.gz"))
    case "required": try FileManager.default.removeItem(at: page)
    default: try dump.write("page", rows: ["1,2"])
    }
    #expect(failure { try places.importDump(from: dump.folder) }?.description.contains(cause) == true)
    #expect(try Data(contentsOf: places.url) == before)
  }

  @Test func anyTextSurvivesAnyCut() throws {
    var random = SeededRandom(seed: 13)
    for _ in 0..<rounds(100, soak: 10_000) {
      let texts = (0..<4).map { _ in
        (0..<5).map { _ in random.pick(["'", "\\", "),(", ";", "é", "\"", "NULL", ""]) }.joined()
      }
      let sql =
        "CREATE TABLE `t` (\n`a` blob\n);\nINSERT INTO `t` VALUES "
        + texts.map { "(\(DumpWriter.quoted($0)))" }.joined(separator: ",") + ";\n"
      var scanner = SQLDumpScanner(table: "t", columns: ["a"])
      var rest = Array(sql.utf8)[...]
      var found = [String?]()
      while !rest.isEmpty {
        let piece = rest.prefix(1 + random.integer(below: 20))
        try scanner.scan(Array(piece)) { found.append($0.text(0)) }
        rest = rest.dropFirst(piece.count)
      }
      try scanner.finish()
      #expect(found == texts)
    }
  }

  @Test(
    .enabled(if: SharedData.isPresent),
    arguments: [
      ("aawiki-20260101-pagelinks", "pl_target_id", "233"),
      ("itwikibooks-20240301-linktarget", "lt_title", "Allegra,_allegra"),
      ("rmwiki-20240301-page_props", "pp_value", "Karte_Gemeinde_Zürich_2007.png"),
      ("rmwiki-20240301-page", "page_content_model", "wikitext"),
      ("rmwiki-20240301-pagelinks", "pl_from_namespace", "0"),
    ])
  func realDumpsScan(name: String, column: String, value: String) throws {
    var values = [String?]()
    try scanRealDump(name, columns: [column]) { values.append($0.text(0)) }
    #expect(values.contains(value) && !values.contains(nil))
  }

  private func scanRealDump(_ name: String, columns: [String], row: (DumpRow) -> Void) throws {
    var scanner = SQLDumpScanner(table: String(name.split(separator: "-")[2]), columns: columns)
    var bytes = [UInt8]()
    _ = try ByteSource(path: SharedData.url("dumps/\(name).sql.gz").path).read(1 << 20, into: &bytes)
    try scanner.scan(bytes, row: row)
    try scanner.finish()
  }
}

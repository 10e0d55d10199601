import Foundation
import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// A user's own place is theirs: no table, ingest or dump removes it, moves it to a namesake or erases its notes.
struct OwnPlaceTests {
  enum Way: CaseIterable {
    case rewrite
    case update

    func merge(_ writer: Writer) -> any ArticleMerge {
      self == .rewrite ? ArticleRewrite(writer) : ArticleUpdate(writer)
    }
  }

  private static let paris = ArticleRecord(pageID: 7, title: "Paris", coordinate: Rig.home)

  @Test(arguments: Way.allCases, [false, true]) func rowNeverTouchesADistantNamesake(way: Way, isFetched: Bool)
    async throws
  {
    let rig = try Rig([Self.paris])
    if isFetched { try await rig.ingest() } else { try rig.importRows("7,Paris,52,5,", by: way) }
    let notices = try rig.importRows(",Paris,52.02,5,Our bistro", by: way)
    #expect(try rig.rows() == ["7 Paris 52, 5 -", "0 Paris 52.02, 5 Our bistro"])
    #expect(notices.contains { $0.contains("first 'Paris', had the title of a place that is stored elsewhere") })
    try rig.importRows(",Paris,52.0005,5,Capital", by: way)
    #expect(try rig.rows() == ["7 Paris \(isFetched ? "52" : "52.0005"), 5 Capital", "0 Paris 52.02, 5 Our bistro"])
  }

  @Test(arguments: Way.allCases, [1, 0.002, 0.0001]) func branchesOfAChainStayApart(way: Way, step: Double) throws {
    let rig = try Rig([])
    let table = (0..<3).map { ",Starbucks,\(52 + step * Double($0)),5,Branch \($0)" }
    try rig.importRows(table.joined(separator: "\n"), by: way)
    let first = try rig.rows()
    try rig.importRows(table.reversed().joined(separator: "\n"), by: way)
    #expect(try first.count == 3 && rig.rows() == first && rig.places.check().isEmpty)
    let articles = try rig.places.top(9, in: .world).articles
    #expect(try Set(articles.map(\.id)).count == 3 && articles.map { try rig.places.article(id: $0.id) } == articles)
  }

  @Test(arguments: Way.allCases) func savedBranchFollowsItsCorrectionAndNoOther(way: Way) throws {
    let rig = try Rig([])
    try rig.importRows(",Starbucks,52,5,A\n,Starbucks,52.0004,5,B", by: way)
    #expect(failure { try rig.places.article(titled: "Starbucks") }?.candidates.count == 2)
    let saved = try rig.places.article(titled: "Starbucks (52, 5)")
    let stored = try JSONEncoder().encode(saved.id)
    try rig.places.save(saved)
    #expect(try !rig.places.isSaved(rig.places.article(titled: "Starbucks (52.0004, 5)")))
    #expect(try rig.places.article(id: JSONDecoder().decode(Article.ID.self, from: stored)) == saved)

    // The correction is farther from the old position than the other branch is.
    try rig.importRows(",Starbucks,51.9993,5,A\n,Starbucks,52.0004,5,B", by: way)
    #expect(try rig.places.savedArticles().map { $0.article?.description } == ["A"])
    #expect(try rig.places.top(9, in: .world, filter: Filter(savedOnly: true)).articles.map(\.description) == ["A"])
  }

  @Test(arguments: Way.allCases) func onePageIDOnTwoSubjectsKeepsBoth(way: Way) async throws {
    let rig = try Rig([Self.paris])
    try await rig.ingest()
    try rig.importRows("1,Shop,1,1,\n1,Cabin,2,2,\n7,Hotel,3,3,", by: way)
    try rig.places.save(rig.places.article(titled: "Shop"))
    let notices = try rig.importRows("1,Office,4,4,", by: way)
    let expected: Set = ["7 Paris 52, 5 -", "0 Shop 1, 1 -", "0 Cabin 2, 2 -", "0 Hotel 3, 3 -", "1 Office 4, 4 -"]
    #expect(try rig.rows() == expected && notices[0].contains("first 'Shop', had the page id of another article"))
    #expect(try rig.places.savedArticles().map { $0.article?.title } == ["Shop"])
  }

  @Test(arguments: Way.allCases, [["Cafe", "Bakery", "Deli"], ["Shop", "Shop", "Shop"]])
  func renumberedTableMovesNothing(way: Way, titles: [String]) throws {
    let rig = try Rig([])
    let places = zip(titles, ["52,5,A", "52.0005,5,B", "52.001,5,C"]).map { "\($0),\($1)" }
    try rig.importRows("1,\(places[0])\n2,\(places[1])\n3,\(places[2])")
    try rig.places.save(#require(try rig.places.article(pageID: 2)))
    try rig.importRows("1,\(places[1])\n2,\(places[2])", by: way)
    #expect(try rig.rows() == ["0 \(titles[0]) 52, 5 A", "1 \(titles[1]) 52.0005, 5 B", "2 \(titles[2]) 52.001, 5 C"])
    #expect(try rig.places.savedArticles().map { $0.article?.description } == ["B"])
    let notices = try rig.importRows("2,\(titles[2]),9,9,", by: way)
    #expect(notices.contains { $0.contains("renamed or moved 1 place") })
  }

  @Test func dumpKeepsOwnPlacesAndTheirSavedEntries() throws {
    let rig = try Rig([])
    try rig.importRows(",Springfield,52,5,Our farm\n9,My shop,52.1,5,\n,Paris,52.001,5,")
    for title in ["Springfield", "Paris"] { try rig.places.save(rig.places.article(titled: title)) }
    let summary = try rig.importDump([
      ArticleRecord(pageID: 1, title: "Springfield", coordinate: Coordinate(39.8, -89.6)), Self.paris,
    ])
    let expected: Set = [
      "0 Springfield 52, 5 Our farm", "9 My shop 52.1, 5 -", "1 Springfield 39.8, -89.6 -", "7 Paris 52, 5 -",
    ]
    #expect(try rig.rows() == expected && summary.removedCount == 0)
    #expect(try rig.places.savedArticles().map { $0.article?.pageID ?? 0 } == [0, 7])
    #expect(try rig.places.savedArticles()[0].article?.description == "Our farm")
  }

  @Test func refreshKeepsARowThatTheWikiNeverConfirmed() async throws {
    let rig = try Rig([Self.paris])
    try rig.importRows("1,My shop,52.001,5,")
    for _ in 0..<2 { #expect(try await rig.ingest { $0.refreshes = true }.shortfalls.isEmpty) }
    #expect(try rig.rows() == ["7 Paris 52, 5 -", "1 My shop 52.001, 5 -"] && rig.coverage() == .full)
  }

  @Test func ownPlaceGetsNoTextOfThePageWhoseIDItHas() async throws {
    let rig = try Rig([Self.paris, ArticleRecord(pageID: 1, title: "Elsewhere", coordinate: Coordinate(9, 9))])
    try rig.importRows("1,My shop,52.001,5,")
    try await rig.ingest { $0.introductions = .max }
    #expect(try rig.places.introduction(of: rig.places.article(titled: "My shop")) == nil)
    #expect(try rig.places.introduction(of: rig.places.article(titled: "Paris")) != nil)
  }

  @Test func entryOfAVanishedArticleIsNotGivenToAnotherPlace() async throws {
    let rig = try Rig([Self.paris])
    try await rig.ingest()
    try rig.places.save(rig.places.article(titled: "Paris"))
    rig.wiki.change { $0.pages = [] }
    try await rig.ingest { $0.refreshes = true }
    try rig.importRows("7,My shop,3,3,\n,Paris,52.004,5,Our bistro")
    #expect(try rig.places.savedArticles().map(\.article) == [nil])
    #expect(try !rig.places.isSaved(rig.places.article(titled: "My shop")))
  }

  @Test func dumpTakesAwayATypeAndASize() throws {
    let rig = try Rig([])
    var typed = Self.paris
    typed.type = "city"
    typed.dim = 10_000
    try rig.importDump([typed])
    #expect(try rig.stored.map(\.type) == ["city"])
    try rig.importDump([Self.paris], dated: "20260201")
    #expect(try rig.stored.map(\.type) == [nil] && rig.stored.map(\.dim) == [nil])
  }

  @Test func onlyAnOwnPlaceThatIsNotSavedCanBeRemoved() async throws {
    let rig = try Rig([Self.paris])
    try await rig.ingest()
    try rig.importRows(",Cabin,1,1,\n,Cabin,2,2,")
    let cabin = try rig.places.article(titled: "Cabin (1, 1)")
    try rig.places.save(cabin)
    for kept in [cabin, try rig.places.article(titled: "Paris")] {
      #expect(failure { try rig.places.removeOwnPlace(kept) }?.code == .conflict)
    }
    try rig.places.unsave(cabin)
    try rig.places.removeOwnPlace(cabin)
    #expect(try rig.rows() == ["7 Paris 52, 5 -", "0 Cabin 2, 2 -"] && rig.places.check().isEmpty)
  }

  @Test func addedColumnsOutliveEveryWayOfReplacingARow() async throws {
    let rig = try Rig([Self.paris])
    try rig.importRows("7,Paris,52,5,\n,Cabin,1,1,\n,Cabin,2,2,")
    let app = try Connection(path: rig.places.url.path, creating: false)
    try app.execute(
      """
      ALTER TABLE article ADD COLUMN note; ALTER TABLE article ADD COLUMN `my "stars"` INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE article ADD COLUMN loud AS (upper(note));
      UPDATE article SET note = title || round(lat), `my "stars"` = round(lon);
      """)
    func notes() throws -> [String] {
      try app.rows(#"SELECT loud || ' ' || `my "stars"` FROM article WHERE note NOT NULL ORDER BY note"#) {
        $0.text(0) ?? ""
      }
    }
    let expected = ["CABIN1.0 1", "CABIN2.0 2", "PARIS52.0 5"]
    for way in Way.allCases {
      try rig.importRows(",Cabin,1,1,By \(way)\n,New,9,9,", by: way)
      #expect(try notes() == expected)
    }
    try await rig.ingest()
    #expect(try notes() == expected)
    try rig.importDump([Self.paris])
    #expect(try notes() == expected && rig.places.check().isEmpty)
  }

  @Test func crowdOfNamesakesIsPairedWhenAllHaveShifted() throws {
    let rig = try Rig([])
    for shift in [0, 0.00002] {
      let trees = (0..<2500).map { ",Tree,\(52 + Double($0 / 50) * 0.0001 + shift),\(5 + Double($0 % 50) * 0.0002)," }
      try rig.importRows(trees.joined(separator: "\n"))
    }
    #expect(try rig.places.summary().articleCount == 2500)
  }

  @Test func aDescribedNamesakeNearbyIsAnotherPlace() async throws {
    let rig = try Rig([ArticleRecord(pageID: 1, title: "Dam Square", coordinate: Rig.home)])
    for row in ["Starbucks,52.37,4.89,Hall", "Starbucks,52.3706,4.8906,Square", "Dam Square,52.008,5,Our bistro"] {
      try rig.places.importTable(at: rig.scratch.write("title,lat,lon,description\n" + row, to: "own.csv"))
    }
    try await rig.ingest()
    #expect(try rig.stored.map { $0.description ?? "" }.sorted() == ["", "Hall", "Our bistro", "Square"])
  }

  @Test(arguments: [true, false]) func anOwnDescriptionOutlivesRefreshesAndItsArticle(isImportedFirst: Bool)
    async throws
  {
    var page = ArticleRecord(pageID: 1, title: "Dam Square", coordinate: Rig.home)
    page.description = "Square in Amsterdam"
    let rig = try Rig([page] + Synthetic.articles(5, around: Rig.home, within: 900, firstID: 2))
    if !isImportedFirst { try await rig.ingest() }
    let table = "title,lat,lon,description,type,wikidata\nDam Square,52.0002,5,We met here,secret,Q42"
    try rig.places.importTable(at: rig.scratch.write(table, to: "own.csv"))
    try await rig.ingest { $0.refreshes = isImportedFirst }
    try rig.places.writePack(to: rig.scratch["pack.db"])
    #expect(try !String(decoding: Data(contentsOf: rig.scratch["pack.db"]), as: UTF8.self).contains(/We met|secret/))
    #expect(try rig.places.article(pageID: 1)?.wikidataID == nil)
    try await rig.ingest { $0.refreshes = true }
    #expect(try rig.places.article(pageID: 1)?.description == "We met here")
    rig.wiki.change { $0.pages.removeFirst() }
    try await rig.ingest { $0.refreshes = true }
    let place = try rig.places.article(titled: "Dam Square")
    #expect(place.description == "We met here" && place.pageID == nil)
  }
}

extension Rig {
  /// Each article's page id or 0, title, position and description.
  func rows() throws -> Set<String> {
    Set(try stored.map { "\($0.pageID ?? 0) \($0.title) \($0.coordinate) \($0.description ?? "-")" })
  }

  /// Imports lines of a page id, title, latitude, longitude and description. Returns the notices.
  @discardableResult
  func importRows(_ lines: String, by way: OwnPlaceTests.Way = .rewrite) throws -> [String] {
    let table = try scratch.write("page_id,title,lat,lon,description\n\(lines)\n", to: "rows.csv")
    return try places.importTable(TableFile(path: table.path), language: "en", merge: way.merge) { _ in }.notices
  }

  @discardableResult
  func importDump(_ records: [ArticleRecord], dated date: String = "20260101") throws -> ImportSummary {
    var dump = try DumpWriter(folder: scratch["dump-\(UUID().uuidString)"])
    dump.date = date
    try dump.write(records)
    return try places.importDump(DumpFolder(path: dump.folder.path), mayRemoveMost: true, now: .distantFuture) { _ in }
  }
}

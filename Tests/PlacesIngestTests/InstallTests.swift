import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// Installing packs, and removing areas. The rig's database is a publisher's, and `phone` is a user's.
struct InstallTests {
  private static let town = Area.circle(around: Rig.home, radius: Distance(kilometers: 2))
  private static let region = Area.circle(around: Rig.home, radius: Distance(kilometers: 5))
  private static let province = Area.box(BoundingBox(validWest: 4.9, south: 51.94, east: 5.1, north: 52.06))

  let rig: Rig
  let phone: PlacesDatabase

  init() async throws {
    rig = try Rig(count: 300)
    rig.wiki.change { state in
      for index in state.pages.indices {
        state.pages[index].image = "\(index).png"
        state.pages[index].thumbnail = "https://wiki.invalid/\(index).png"
      }
      state.otherNames[1] = ["First"]
    }
    phone = try rig.scratch.database(named: "phone.db")
    try await fetch(Self.province, into: rig.places)
  }

  private func fetch(_ area: Area, into places: PlacesDatabase) async throws {
    var request = IngestRequest.area(area)
    request.refreshes = true
    request.introductions = .max
    request.pictures = 20
    rig.clock.sleep(seconds: 60)
    #expect(try await Ingester(database: places, configuration: rig.configuration).ingest(request).shortfalls == [])
  }

  private func pack(of area: Area, filter: Filter = Filter(), named name: String) throws -> URL {
    try rig.places.writePack(of: area, filter: filter, to: rig.scratch[name])
    return rig.scratch[name]
  }

  @discardableResult
  private func install(_ pack: URL) throws -> InstallSummary {
    try phone.installPack(at: pack, mayRemoveMost: false, now: rig.clock.now) { _ in }
  }

  /// The articles of an area, each with all that is stored about it.
  private func contents(of places: PlacesDatabase, in area: Area = .world) throws -> [String] {
    try places.answer(PlacesQuery(area, limit: .max)).articles.map(\.article).map {
      try "\($0.record) \(places.introduction(of: $0) ?? "") \(places.otherNames(of: $0))"
    }
  }

  /// Deletes, renames and adds a page near the middle, and returns the deleted one's id.
  private func editWiki() throws -> Int {
    let central = rig.wiki.truth.records.filter { $0.coordinate.meters(to: Rig.home) < 1500 }.compactMap(\.pageID)
    rig.wiki.change { state in
      state.pages.removeAll { $0.pageID == central[0] }
      for index in state.pages.indices where state.pages[index].pageID == central[1] {
        state.pages[index].title = "Renamed"
      }
      state.pages.append(ArticleRecord(pageID: 9000, title: "Added", coordinate: Rig.home))
    }
    return central[0]
  }

  @Test func aNewerPackTakesOverItsAreaAndLeavesWhatIsTheUsers() async throws {
    let old = try pack(of: Self.region, named: "old.db")
    try install(old)
    #expect(try contents(of: phone) == contents(of: rig.places) && phone.coverage(of: Self.region) == .full)
    #expect(try phone.summary().wikis[0].withPicture == 20)
    let deleted = try #require(try phone.article(pageID: editWiki()))
    try phone.save(deleted, to: "Trip", note: "Keep this")
    try phone.savePlace(Location(name: "Hotel", coordinate: Rig.home), to: "Trip")
    try phone.addLocation(Location(name: "Home", coordinate: Rig.home))
    try phone.importTable(at: rig.scratch.write("title,lat,lon\nOur shop,52.001,5.001", to: "own.csv"))
    let outskirts = try contents(of: phone).filter { try !contents(of: phone, in: Self.town).contains($0) }.prefix(3)

    try await fetch(Self.province, into: rig.places)
    let new = try pack(of: Self.town, named: "new.db")
    #expect(try install(new).removedCount == 1)
    let after = try contents(of: phone)
    #expect(try contents(of: phone, in: Self.town).dropLast() == contents(of: rig.places, in: Self.town)[...])
    #expect(after.last?.contains("Our shop") == true && outskirts.allSatisfy(after.contains))
    #expect(try phone.savedArticles(on: "Trip").map(\.note) == ["Keep this", nil] && phone.locations().count == 1)

    let bytes = try Data(contentsOf: phone.url)
    #expect(
      try install(new).wasInstalledBefore && install(old).wasInstalledBefore && Data(contentsOf: phone.url) == bytes)
    try phone.write { try $0.connection.execute("DELETE FROM placesdb_pack") }
    let again = try install(old)
    #expect(try again.articleCount == 0 && again.removedCount == 0 && contents(of: phone) == after)
    #expect(try phone.coverage(of: Self.region) == .full && phone.check() == [])
  }

  @Test func whatWasFetchedLaterStays() async throws {
    let old = try pack(of: Self.region, named: "old.db")
    let deletedID = try editWiki()
    try await fetch(Self.town, into: phone)
    let fetched = try contents(of: phone, in: Self.town)
    try install(old)
    #expect(try contents(of: phone, in: Self.town) == fetched && phone.article(pageID: deletedID) == nil)
    #expect(try phone.coverage(of: Self.region) == .full && phone.summary().articleCount == 300)
  }

  @Test func aFilteredPackClaimsNoFullCoverageAndRemovesNothing() async throws {
    try install(pack(of: Self.town, named: "town.db"))
    let count = try phone.summary().articleCount
    try await fetch(Self.province, into: rig.places)
    let sights = try pack(of: Self.region, filter: .sights, named: "sights.db")
    let answer = try await PlacesDatabase(contentsOf: sights).answer(PlacesQuery(Self.town, limit: .max))
    #expect(
      answer.coverage == .partial && !answer.articles.isEmpty && answer.articles.allSatisfy { $0.kind?.isSight == true }
    )
    #expect(try install(sights).removedCount == 0 && contents(of: phone, in: Self.town).count == count)
    #expect(try phone.coverage(of: Self.region) == .partial && phone.coverage(of: Self.town) == .full)
  }

  @Test(arguments: [1, 2]) func aFileOfAReleasedFormatInstalls(format: Int) throws {
    let file = try rig.scratch.file(ofFormat: format, named: "released.db")
    let bytes = try Data(contentsOf: file)
    try phone.installPack(at: file)
    #expect(try contents(of: phone).sorted() == contents(of: PlacesDatabase(contentsOf: file)).sorted())
    #expect(try phone.savedArticles() == [] && phone.locations() == [] && phone.check() == [])
    #expect(try phone.installPack(at: file).wasInstalledBefore && Data(contentsOf: file) == bytes)
  }

  @Test(arguments: [
    "CREATE TRIGGER t AFTER INSERT ON wiki BEGIN DELETE FROM saved; END",
    "ALTER TABLE introduction RENAME TO i; CREATE VIEW introduction AS SELECT * FROM i",
    "DROP VIEW saved_article; CREATE VIEW saved_article (saved, article) AS SELECT 1, 1",
    "CREATE VIEW text_index_more AS SELECT 1", "ALTER TABLE picture ADD COLUMN big AS (zeroblob(900000000))",
    "UPDATE area SET radius = 9000", "UPDATE article SET lat = lat + 1 WHERE id = 3",
    "DELETE FROM article WHERE id = 3",
    "UPDATE wiki SET server = 'javascript:alert(1)'", "UPDATE wiki SET name = '../x'", "PRAGMA user_version = 99",
  ])
  func anAlteredPackIsRefused(sql: String) throws {
    let file = try pack(of: Self.town, named: "pack.db")
    try Connection(path: file.path, creating: false).execute(sql)
    let bytes = try Data(contentsOf: phone.url)
    let code = try #require(failure { try install(file) }?.code)
    #expect(try [.foreignFile, .damaged, .newerFormat].contains(code) && Data(contentsOf: phone.url) == bytes)
  }

  @Test func aDamagedPackIsRefusedOrHarmless() throws {
    let file = try pack(of: Self.town, named: "pack.db")
    let whole = try Data(contentsOf: file)
    let titles = try PlacesDatabase(contentsOf: file).allArticles().map(\.title).sorted()
    var random = SeededRandom(seed: 5)
    for round in 0..<rounds(12, soak: 300) {
      var bytes = round.isMultiple(of: 4) ? whole.prefix(random.integer(below: whole.count)) : whole
      for _ in 0..<20 { bytes[random.integer(below: bytes.count)] ^= 1 << random.integer(below: 8) }
      try bytes.write(to: rig.scratch["damaged.db"], options: .atomic)
      let places = try rig.scratch.database(named: "\(round).db")
      let isRefused = failure { try places.installPack(at: rig.scratch["damaged.db"]) } != nil
      #expect(try places.allArticles().map(\.title).sorted() == (isRefused ? [] : titles) && places.check() == [])
    }
  }

  @Test func aPackCannotEmptyTheDatabaseOrChooseWhomAnIngestAsks() async throws {
    try install(pack(of: Self.region, named: "region.db"))
    let hollow = try rig.scratch.database(named: "hollow.db")
    rig.clock.sleep(seconds: 60)
    try hollow.cover([.world], at: rig.clock.now)
    #expect(try failure { try install(hollow.url) }?.code == .conflict && phone.summary().articleCount == 300)

    try hollow.write { try $0.connection.execute("UPDATE wiki SET server = 'https://stranger.invalid'") }
    let fresh = try rig.scratch.database(named: "fresh.db")
    try fresh.installPack(at: hollow.url)
    let callCount = rig.wiki.calls.count
    let ingester = try Ingester(database: fresh, configuration: Ingester.Configuration(transport: rig.wiki))
    await #expect(throws: PlacesError.self) { try await ingester.ingest(.area(Self.town)) }
    #expect(rig.wiki.calls.count == callCount)
  }

  @Test func cancellingChangesNothingAndQueriesGoOn() async throws {
    let file = try pack(of: Self.region, named: "pack.db")
    let seen = Locked<[Int]>([])
    let task = Task { [phone] in
      try phone.installPack(at: file) { step in
        let count = try? phone.top(.max, in: .world).articles.count
        seen.withLock { $0.append(count ?? -1) }
        if step.stage == .introductions { withUnsafeCurrentTask { $0?.cancel() } }
      }
    }
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(try seen.withLock { $0.count > 2 && Set($0) == [0] } && phone.wikis() == [])
  }

  @Test(arguments: 0..<4) func removingAnAreaFreesItUntilItIsFilledAgain(shape: Int) async throws {
    let corners = [SIMD2(4.98, 51.99), SIMD2(5.03, 51.99), SIMD2(5, 52.02)]
    let area = try [
      Self.town, .box(BoundingBox(west: 4.98, south: 51.99, east: 5.02, north: 52.01)),
      .corridor(
        along: Route(segments: [[Coordinate(51.99, 4.98), Coordinate(52.01, 5.02)]]), radius: Distance(meters: 900)),
      .inside(Boundary(plane: [[corners]])),
    ][shape]
    let file = try pack(of: Self.region, named: "pack.db")
    try install(file)
    let inside = try await phone.answer(PlacesQuery(area, limit: .max)).articles.map(\.article)
    try phone.save(inside[0])
    try phone.importTable(at: rig.scratch.write("title,lat,lon\nOur shop,52,5", to: "own.csv"))
    let before = try phone.summary()
    #expect(
      before.wikis[0].areas.map(\.articleCount) == [301]
        && before.wikis[0].areas[0].byteCount > before.byteCount * 9 / 10)

    let summary = try phone.removeArea(area)
    #expect(summary.articleCount == inside.count - 1 && summary.savedCount == 1 && summary.ownPlaceCount == 1)
    #expect(try summary.freedByteCount > 0 && phone.summary().byteCount == before.byteCount - summary.freedByteCount)
    #expect(
      try phone.summary().wikis[0].withIntroduction == 301 - inside.count && phone.introduction(of: inside[0]) != nil)
    #expect(try phone.coverage(of: area) != .full && phone.coverage(of: Self.region) == .partial && phone.check() == [])
    for article in inside {
      #expect(try phone.coverage(of: .circle(around: article.coordinate, radius: .zero)) != .full)
    }
    #expect(try phone.coverage(of: .circle(around: Coordinate(51.968, 5), radius: Distance(meters: 500))) == .full)

    if shape.isMultiple(of: 2) { try install(file) } else { try await fetch(area, into: phone) }
    #expect(try phone.coverage(of: Self.region) == .full && phone.summary().articleCount == 301)
  }

  @Test func aDownloadIsNoLocationUnlessItIsAskedToBe() async throws {
    try await rig.ingest(around: Coordinate(10, 10))
    try await rig.ingest(around: Coordinate(20, 20)) { $0.addsLocation = true }
    #expect(try rig.places.locations().map(\.coordinate) == [Coordinate(20, 20)])
  }

  @Test func savedArticlesGetTheirTextAndPicturesAndNothingElseIsFetched() async throws {
    let table = try rig.scratch.database(rig.wiki.truth.records, named: "table.db")
    let articles = try table.top(3, in: .world).articles
    for (article, list) in zip(articles, ["Trip", "Trip", "Other"]) { try table.save(article, to: list) }
    try table.savePlace(Location(name: "Hotel", coordinate: Rig.home), to: "Trip")
    let ingester = try Ingester(database: table, configuration: rig.configuration)
    let summary = try await ingester.ingest(.saved(on: ["Trip"]))
    #expect(summary.introductionCount == 2 && summary.pictureCount == 2 && summary.shortfalls == [])
    #expect(try table.storedAreas() == [] && table.coverage(of: Self.town) == .unknown)
    #expect(try await ingester.ingest(.saved(on: ["Trip"])).requestCount == 0)
  }

  @Test func aPackOfTwoLanguagesUpdatesBothOneByOne() throws {
    func fill(_ places: PlacesDatabase, count: Int, description: String, day: Double) throws {
      for language in ["en", "de"] {
        let records = Synthetic.articles(count, around: Rig.home, within: 4000).map { record in
          var record = record
          record.description = description
          record.fetchedAt = Timestamp(Date(timeIntervalSince1970: day * 86_400))
          return record
        }
        try places.pack(records, language: language)
      }
    }
    try fill(phone, count: 200, description: "Church", day: 1)
    let newer = try rig.scratch.database(named: "newer.db")
    try fill(newer, count: 20, description: "Museum", day: 2)
    #expect(try install(newer.url).articleCount == 40 && phone.check() == [] && phone.summary().articleCount == 400)
    #expect(try phone.top(.max, in: .world, filter: Filter(kinds: [.museum], languages: ["de"])).articles.count == 20)
  }

  @Test func aPackDoesNotShowWhatIsSaved() async throws {
    let ingester = try Ingester(database: phone, configuration: rig.configuration)
    try await ingester.ingest(.area(Self.region))
    let saved = try phone.top(2, in: .world).articles
    for article in saved { try phone.save(article) }
    func counts(includingOwn: Bool = false) throws -> [Int] {
      try phone.writePack(includingOwnPlaces: includingOwn, to: rig.scratch["mine.db"])
      let wiki = try PlacesDatabase(contentsOf: rig.scratch["mine.db"]).summary().wikis[0]
      return [wiki.articleCount, wiki.withIntroduction, wiki.withPicture]
    }
    try await ingester.ingest(.saved())
    #expect(try counts() == [300, 0, 0] && counts(includingOwn: true) == [300, 2, 2])
    try await fetch(Self.region, into: phone)
    #expect(try counts() == [300, 300, 20])
    try phone.removeArea(Self.province)
    #expect(try counts() == [0, 0, 0] && counts(includingOwn: true) == [2, 2, 2])
    try await ingester.ingest(.area(Self.region))
    #expect(try counts() == [300, 0, 0])
  }

  @Test func packsOfATableUpdateTheirOwnRowsInTheOrderOfCutting() async throws {
    let publisher = try rig.scratch.database(named: "publisher.db")
    for edition in ["First", "Second", "Third"] {
      let table = "title,lat,lon,description\nOur shop,52,5,Theirs\nKiosk,52.01,5,\(edition)"
      try publisher.importTable(at: rig.scratch.write(table, to: "theirs.csv"))
      try publisher.writePack(to: rig.scratch[edition])
      try await Task.sleep(for: .milliseconds(2))
    }
    try phone.importTable(at: rig.scratch.write("title,lat,lon,description\nOur shop,52,5,Mine", to: "own.csv"))
    for (edition, kept) in [("First", "First"), ("Third", "Third"), ("Second", "Third")] {
      try install(rig.scratch[edition])
      #expect(try phone.allArticles().compactMap(\.description).sorted() == [kept, "Mine"].sorted())
    }
  }

  @Test func textThatAPackDatesInTheFutureDoesNotStayForGood() throws {
    let file = try pack(of: Self.town, named: "pack.db")
    try Connection(path: file.path, creating: false).execute("UPDATE introduction SET fetched_at = 1e14")
    try install(file)
    let latest = try Connection(path: phone.url.path, creating: false).integer(
      "SELECT max(fetched_at) FROM introduction")
    #expect(try #require(latest) <= Int(Date().timeIntervalSince1970 * 1000) + 1)
  }
}

import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// Installing a publisher's packs on a phone.
struct InstallTests {
  let packs: PackRig
  var rig: Rig { packs.publisher }
  var phone: PlacesDatabase { packs.phone }

  init() async throws { packs = try await PackRig() }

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
    let old = try packs.pack(of: PackRig.region, named: "old.db")
    try packs.install(old)
    #expect(try contents(of: phone) == contents(of: rig.places) && phone.coverage(of: PackRig.region) == .full)
    #expect(try phone.summary().wikis[0].withPicture == 20)
    let deleted = try #require(try phone.article(pageID: editWiki()))
    try phone.save(deleted, to: "Trip", note: "Keep this")
    try phone.savePlace(Location(name: "Hotel", coordinate: Rig.home), to: "Trip")
    try phone.addLocation(Location(name: "Home", coordinate: Rig.home))
    try phone.importTable(at: rig.scratch.write("title,lat,lon\nOur shop,52.001,5.001", to: "own.csv"))
    let outskirts = try contents(of: phone).filter { try !contents(of: phone, in: PackRig.town).contains($0) }.prefix(3)

    try await packs.fetch(PackRig.province, into: rig.places)
    let new = try packs.pack(of: PackRig.town, named: "new.db")
    #expect(try packs.install(new).removedCount == 1)
    let after = try contents(of: phone)
    #expect(try contents(of: phone, in: PackRig.town).dropLast() == contents(of: rig.places, in: PackRig.town)[...])
    #expect(after.last?.contains("Our shop") == true && outskirts.allSatisfy(after.contains))
    #expect(try phone.savedArticles(on: "Trip").map(\.note) == ["Keep this", nil] && phone.locations().count == 1)

    let bytes = try Data(contentsOf: phone.url)
    #expect(
      try packs.install(new).wasInstalledBefore && packs.install(old).wasInstalledBefore
        && Data(contentsOf: phone.url) == bytes)
    try phone.write { try $0.connection.execute("DELETE FROM placesdb_pack") }
    let again = try packs.install(old)
    #expect(try again.articleCount == 0 && again.removedCount == 0 && contents(of: phone) == after)
    #expect(try phone.coverage(of: PackRig.region) == .full && phone.check() == [])
  }

  @Test func whatWasFetchedLaterStays() async throws {
    let old = try packs.pack(of: PackRig.region, named: "old.db")
    let deletedID = try editWiki()
    try await packs.fetch(PackRig.town, into: phone)
    let fetched = try contents(of: phone, in: PackRig.town)
    try packs.install(old)
    #expect(try contents(of: phone, in: PackRig.town) == fetched && phone.article(pageID: deletedID) == nil)
    #expect(try phone.coverage(of: PackRig.region) == .full && phone.summary().articleCount == 300)
  }

  @Test func aFilteredPackClaimsNoFullCoverageAndRemovesNothing() async throws {
    try packs.install(packs.pack(of: PackRig.town, named: "town.db"))
    let count = try phone.summary().articleCount
    try await packs.fetch(PackRig.province, into: rig.places)
    let sights = try packs.pack(of: PackRig.region, filter: .sights, named: "sights.db")
    let answer = try await PlacesDatabase(contentsOf: sights).answer(PlacesQuery(PackRig.town, limit: .max))
    #expect(
      answer.coverage == .partial && !answer.articles.isEmpty && answer.articles.allSatisfy { $0.kind?.isSight == true }
    )
    #expect(try packs.install(sights).removedCount == 0 && contents(of: phone, in: PackRig.town).count == count)
    #expect(try phone.coverage(of: PackRig.region) == .partial && phone.coverage(of: PackRig.town) == .full)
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
    let file = try packs.pack(of: PackRig.town, named: "pack.db")
    try Connection(path: file.path, creating: false).execute(sql)
    let bytes = try Data(contentsOf: phone.url)
    let code = try #require(failure { try packs.install(file) }?.code)
    #expect(try [.foreignFile, .damaged, .newerFormat].contains(code) && Data(contentsOf: phone.url) == bytes)
  }

  @Test func aDamagedPackIsRefusedOrHarmless() throws {
    let file = try packs.pack(of: PackRig.town, named: "pack.db")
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
    try packs.install(packs.pack(of: PackRig.region, named: "region.db"))
    let hollow = try rig.scratch.database(named: "hollow.db")
    rig.clock.sleep(seconds: 60)
    try hollow.cover([.world], at: rig.clock.now)
    #expect(try failure { try packs.install(hollow.url) }?.code == .conflict && phone.summary().articleCount == 300)

    try hollow.write { try $0.connection.execute("UPDATE wiki SET server = 'https://stranger.invalid'") }
    let fresh = try rig.scratch.database(named: "fresh.db")
    try fresh.installPack(at: hollow.url)
    let callCount = rig.wiki.calls.count
    let ingester = try Ingester(database: fresh, configuration: Ingester.Configuration(transport: rig.wiki))
    await #expect(throws: PlacesError.self) { try await ingester.ingest(.area(PackRig.town)) }
    #expect(rig.wiki.calls.count == callCount)
  }

  @Test func cancellingChangesNothingAndQueriesGoOn() async throws {
    let file = try packs.pack(of: PackRig.region, named: "pack.db")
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
    #expect(
      try packs.install(newer.url).articleCount == 40 && phone.check() == [] && phone.summary().articleCount == 400)
    #expect(try phone.top(.max, in: .world, filter: Filter(kinds: [.museum], languages: ["de"])).articles.count == 20)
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
      try packs.install(rig.scratch[edition])
      #expect(try phone.allArticles().compactMap(\.description).sorted() == [kept, "Mine"].sorted())
    }
  }

  @Test func textThatAPackDatesInTheFutureDoesNotStayForGood() throws {
    let file = try packs.pack(of: PackRig.town, named: "pack.db")
    try Connection(path: file.path, creating: false).execute("UPDATE introduction SET fetched_at = 1e14")
    try packs.install(file)
    let latest = try Connection(path: phone.url.path, creating: false).integer(
      "SELECT max(fetched_at) FROM introduction")
    #expect(try #require(latest) <= Int(Date().timeIntervalSince1970 * 1000) + 1)
  }
}

import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// Fetching the text and pictures of what is saved.
struct SavedIngestTests {
  let packs: PackRig
  var rig: Rig { packs.publisher }
  var phone: PlacesDatabase { packs.phone }

  init() async throws { packs = try await PackRig() }

  @Test func savedArticlesGetTheirTextAndPicturesAndNothingElseIsFetched() async throws {
    let table = try rig.scratch.database(rig.wiki.truth.records, named: "table.db")
    let articles = try table.top(3, in: .world).articles
    for (article, list) in zip(articles, ["Trip", "Trip", "Other"]) { try table.save(article, to: list) }
    try table.savePlace(Location(name: "Hotel", coordinate: Rig.home), to: "Trip")
    let ingester = try Ingester(database: table, configuration: rig.configuration)
    let summary = try await ingester.ingest(.saved(on: ["Trip"]))
    #expect(summary.introductionCount == 2 && summary.pictureCount == 2 && summary.shortfalls == [])
    #expect(try table.storedAreas() == [] && table.coverage(of: PackRig.town) == .unknown)
    #expect(try await ingester.ingest(.saved(on: ["Trip"])).requestCount == 0)
  }

  @Test func aPackDoesNotShowWhatIsSaved() async throws {
    let ingester = try Ingester(database: phone, configuration: rig.configuration)
    try await ingester.ingest(.area(PackRig.region))
    let saved = try phone.top(2, in: .world).articles
    for article in saved { try phone.save(article) }
    func counts(includingOwn: Bool = false) throws -> [Int] {
      try phone.writePack(includingOwnPlaces: includingOwn, to: rig.scratch["mine.db"])
      let wiki = try PlacesDatabase(contentsOf: rig.scratch["mine.db"]).summary().wikis[0]
      return [wiki.articleCount, wiki.withIntroduction, wiki.withPicture]
    }
    try await ingester.ingest(.saved())
    #expect(try counts() == [300, 0, 0] && counts(includingOwn: true) == [300, 2, 2])
    try await packs.fetch(PackRig.region, into: phone)
    #expect(try counts() == [300, 300, 20])
    try phone.removeArea(PackRig.province)
    #expect(try counts() == [0, 0, 0] && counts(includingOwn: true) == [2, 2, 2])
    try await ingester.ingest(.area(PackRig.region))
    #expect(try counts() == [300, 0, 0])
  }
}

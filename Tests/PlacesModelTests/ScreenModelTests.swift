import Foundation
import Observation
import PlacesDB
import PlacesIngest
import PlacesModel
import PlacesTestSupport
import Testing

@MainActor
struct ScreenModelTests {
  /// Reports some progress, and then waits to be cancelled.
  private struct StalledDownloader: AreaDownloader {
    func download(_ area: Area, into places: PlacesDatabase, progress: @escaping @Sendable (IngestProgress) -> Void)
      async throws
    {
      progress(IngestProgress(.pictures, fraction: 0.5))
      try await Task.sleep(for: .seconds(3600))
    }
  }

  private static let home = Coordinate(52.35, 4.83)

  let scratch = Scratch()
  let viewport = BoundingBox(validWest: 4.6, south: 52.2, east: 5.1, north: 52.5)
  let records = Synthetic.articles(120, around: home, within: 8000)

  private func model(downloader: (any AreaDownloader)? = nil) async throws -> PlacesScreenModel {
    let model = PlacesScreenModel(places: try scratch.database(records), downloader: downloader)
    model.viewport = viewport
    await model.waitUntilIdle()
    return model
  }

  private func wait(until condition: () -> Bool) async throws {
    while !condition() { try await Task.sleep(for: .milliseconds(5)) }
  }

  @Test func theListAndThePinsFollowTheLatestRequest() async throws {
    let model = try await model()
    #expect(model.rows.map(\.pageID) == BruteForce(records).records.prefix(50).map(\.pageID))
    #expect(model.pins.map(\.count).reduce(0, +) == 120 && model.coverage == .unknown && !model.offersDownload)
    for count in [100, 120] {
      #expect(model.hasMoreRows)
      model.showMore()
      model.showMore()
      await model.waitUntilIdle()
      #expect(model.rows.count == count)
    }
    #expect(!model.hasMoreRows)

    let changeCount = Locked(0)
    withObservationTracking {
      _ = model.rows
    } onChange: {
      changeCount.withLock { $0 += 1 }
    }
    for step in 0..<30 { model.viewport = BoundingBox(validWest: Double(step), south: 0, east: 40, north: 60) }
    model.viewport = viewport
    model.filter = Filter(text: "church", kinds: ArticleKind.sights)
    #expect(model.rows.count == 120)
    await model.waitUntilIdle()
    let right = try await model.places.async.top(50, in: viewport, filter: model.filter).articles
    #expect(
      !right.isEmpty && model.rows.map(\.article) == right && changeCount.withLock { $0 } == 1 && model.error == nil)
  }

  @Test func typingAndLinksLeadToACard() async throws {
    let model = try await model()
    let best = model.rows[0].article
    for end in best.title.indices { model.searchText = String(best.title[...end]) }
    await model.waitUntilIdle()
    model.choose(try #require(model.suggestions.first))
    await model.waitUntilIdle()
    #expect(model.card?.article == best && model.destination?.coordinate == best.coordinate && model.suggestions == [])

    model.searchText = "52.1, 4.9"
    model.open(try #require(model.rows[1].appURL))
    await model.waitUntilIdle()
    #expect(model.card?.id == model.rows[1].id && model.searchText == "")
    model.open(try #require(URL(string: "wikipedia://places?lat=1&lon=2&title=Camp")))
    await model.waitUntilIdle()
    #expect(model.card == nil && model.destination == Location(name: "Camp", coordinate: Coordinate(1, 2)))
    model.open(try #require(URL(string: "https://en.wikipedia.org/wiki/Nowhere")))
    await model.waitUntilIdle()
    #expect(model.error?.code == .notFound)
  }

  @Test func changesToListsAreMadeInTurn() async throws {
    let model = try await model()
    let best = model.rows[0].article
    model.selection = best.id
    for _ in 0..<5 { model.toggleSaved(best, on: "Trip") }
    model.save(best, to: "Trip", note: "Early")
    model.savePlace(Location(name: "Hotel", coordinate: Self.home), to: "Trip")
    await model.waitUntilIdle()
    #expect(
      model.rows[0].isSaved && model.card?.entries.map(\.note) == ["Early"] && model.lists.map(\.count) == [0, 2])
    let hotel = model.savedEntries[1]
    model.editLists { try $0.move(hotel.id, to: 0) }
    model.filter.lists = ["Trip"]
    model.selection = hotel.article?.id
    await model.waitUntilIdle()
    #expect(
      model.savedEntries.map(\.title) == ["Hotel", best.title] && model.rows.map(\.title) == [best.title, "Hotel"])
    #expect(model.card?.credits == [] && model.error == nil)
  }

  @Test(.timeLimit(.minutes(20))) func aChangeToTheFileKeepsThePageAndTheCard() async throws {
    let model = try await model()
    model.showMore()
    model.selection = model.rows[7].id
    let following = Task { await model.followChanges() }
    try await wait { !model.lists.isEmpty }
    var famous = ArticleRecord(pageID: 9000, title: "Famous", coordinate: Self.home)
    famous.links = 1_000_000
    famous.popularity = 1
    try PlacesDatabase(contentsOf: model.places.url, access: .readWrite).store([famous])
    try await wait { model.rows.first?.title == "Famous" }
    #expect(model.rows.count == 100 && model.card?.id == model.rows[8].id)
    following.cancel()
    await following.value
  }

  @Test(.timeLimit(.minutes(20))) func aListsOwnPlaceIsSuggested() async throws {
    let model = try await model()
    try model.places.savePlace(Location(name: "Our hotel", coordinate: Self.home), to: "Trip")
    model.searchText = "our h"
    await model.waitUntilIdle()
    let first = try #require(model.suggestions.first?.article)
    #expect("\(first)" == "Our hotel (en; \(Self.home))")
  }

  /// Were any call to wait for the lock, this test's own thread would never let go of it.
  @Test(.timeLimit(.minutes(20))) func nothingBlocksTheMainActor() async throws {
    let model = try await model()
    let best = model.rows[0].article
    let other = try Connection(path: model.places.url.path, creating: false)
    try other.execute("BEGIN EXCLUSIVE")
    model.toggleSaved(best)
    model.selection = best.id
    model.searchText = "a"
    model.filter = .sights
    try await Task.sleep(for: .milliseconds(50))
    #expect(model.card == nil)
    try other.execute("COMMIT")
    await model.waitUntilIdle()
    #expect(model.card?.isSaved == true && !model.suggestions.isEmpty && model.error == nil)
  }

  @Test func aDownloadFillsTheViewportAndCanBeRemoved() async throws {
    var downloader = WikipediaDownloader(configuration: Ingester.Configuration(transport: FakeWiki(records)))
    downloader.configuration.endpoints["en"] = URL(string: "https://wiki.invalid/w/api.php")
    let places = try await PlacesDatabase.open(scratch["new.db"], access: .readWrite)
    let model = PlacesScreenModel(places: places, downloader: downloader)
    model.viewport = viewport
    await model.waitUntilIdle()
    #expect(model.offersDownload && model.rows == [])
    model.download()
    #expect(model.progress != nil && !model.offersDownload)
    await model.waitUntilIdle()
    #expect(try model.coverage == .full && model.rows.count == 50 && model.progress == nil && places.locations() == [])

    try places.writePack(of: .box(viewport), to: scratch["pack.db"])
    model.removeArea(.box(viewport))
    await model.waitUntilIdle()
    #expect(model.offersDownload && model.rows == [])
    try scratch.database(Synthetic.articles(1, around: Coordinate(0, 0), within: 1, firstID: 999), named: "far.db")
    for pack in ["pack.db", "far.db"] { model.installPack(at: scratch[pack]) }
    await model.waitUntilIdle()
    #expect(model.coverage == .full && model.rows.count == 50 && model.error == nil)
    #expect(try places.article(pageID: 999) != nil)
    model.download(.world)
    await model.waitUntilIdle()
    #expect(model.error?.code == .limitExceeded)
  }

  @Test(.timeLimit(.minutes(20)), arguments: [false, true]) func aDownloadStopsWhenCancelledOrSuspended(suspends: Bool)
    async throws
  {
    let model = try await model(downloader: StalledDownloader())
    model.download()
    try await wait { model.progress?.stage == .pictures }
    model.toggleSaved(model.rows[0].article)
    if suspends {
      await model.suspend()
    } else {
      model.cancelDownload()
      await model.waitUntilIdle()
    }
    try Connection(path: model.places.url.path, creating: false, busyTimeout: .zero).execute("BEGIN EXCLUSIVE; COMMIT")
    #expect(try model.progress == nil && model.error == nil && model.places.savedArticles().count == 1)
  }

  @Test func theFilterFollowsItsListAndAFailureShowsNoOldRows() async throws {
    let model = try await model()
    model.save(model.rows[0].article, to: "Rome")
    await model.waitUntilIdle()
    model.filter.lists = ["Rome"]
    await model.waitUntilIdle()
    model.editLists { try $0.renameList(named: "Rome", to: "Roma") }
    await model.waitUntilIdle()
    #expect(model.filter.lists == ["Roma"] && model.rows.count == 1 && model.error == nil)
    model.editLists { try $0.removeList(named: "Roma") }
    await model.waitUntilIdle()
    #expect(model.filter.lists == [] && model.rows.count == 50 && model.error == nil)
    model.filter.lists = ["Never"]
    await model.waitUntilIdle()
    #expect(model.rows == [] && model.pins == [] && model.coverage == nil && model.error?.code == .notFound)
  }

  @Test(.timeLimit(.minutes(20))) func aFirstLaunchSurvivesALinkAndTheBackground() async throws {
    let pack = try scratch.database(records)
    let best = try pack.top(2, in: .world).articles
    func launch(_ name: String) async throws -> PlacesScreenModel {
      let model = PlacesScreenModel(places: try await .open(scratch[name], access: .readWrite))
      model.viewport = viewport
      model.installPack(at: pack.url)
      return model
    }
    let linked = try await launch("linked.db")
    linked.open(try #require(best[0].appURL))
    await linked.waitUntilIdle()
    #expect(linked.card?.id == best[0].id && linked.error == nil)
    linked.open(try #require(best[0].appURL))
    linked.selection = best[1].id
    await linked.waitUntilIdle()
    #expect(linked.card?.id == best[1].id)

    let suspended = try await launch("suspended.db")
    await suspended.suspend()
    #expect(suspended.rows == [])
    let following = Task { await suspended.followChanges() }
    try await wait { suspended.rows.count == 50 }
    following.cancel()
    await following.value
  }
}

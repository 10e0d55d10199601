import Foundation
import PlacesDB
import PlacesFormats
import PlacesIngest
import PlacesModel
import PlacesTestSupport
import Testing

struct GuideTests {
  @Test(arguments: ["README.md", "docs/guide.md"]) func pageShowsTheCompiledCode(page: String) throws {
    func words(_ path: String) throws -> String {
      try String(contentsOf: projectFolder.appending(path: path), encoding: .utf8).split(whereSeparator: \.isWhitespace)
        .joined(separator: " ")
    }
    let source = try words("Tests/GuideTests/PlacesScreen.swift")
    // A block that cannot be compiled here says so after its language.
    let blocks = try words(page).components(separatedBy: "```swift ").dropFirst().map {
      $0.components(separatedBy: " ```")[0]
    }.filter { !$0.hasPrefix("manifest ") && !$0.hasPrefix("untested ") }
    #expect(!blocks.isEmpty && blocks.filter { !source.contains($0) } == [])
  }

  @MainActor @Test(.timeLimit(.minutes(20))) func screenWorksFromDownloadToCard() async throws {
    let scratch = Scratch()
    let user = Coordinate(52.35, 4.83)
    var pages = Synthetic.articles(300, around: user, within: 8000)
    pages[0] = ArticleRecord(pageID: 1, title: "Best Museum", coordinate: user)
    pages[0].links = 1_000_000
    pages[0].popularity = 1
    pages[0].image = "Best.png"
    pages[0].thumbnail = "https://media.invalid/best.png"
    let configuration = Ingester.Configuration(transport: FakeWiki(pages)).local
    try scratch.database([pages[0]], named: "publisher.db").writePack(to: scratch["pack.db"])
    let screen = try await PlacesScreen(
      file: scratch["places.db"], bundledPack: scratch["pack.db"],
      downloader: WikipediaDownloader(configuration: configuration))
    let model = screen.model
    let viewport = try BoundingBox(parsing: "4.6,52.2,5.1,52.5")
    func after(_ action: () throws -> Void) async rethrows {
      try action()
      await model.waitUntilIdle()
    }
    let following = Task { await screen.appeared() }
    await after { screen.mapMoved(to: viewport) }
    #expect(model.rows.map(\.title) == ["Best Museum"] && model.offersDownload)
    await after(screen.tappedDownload)
    await after(screen.scrolledToEnd)
    #expect(model.coverage == .full && model.rows.count == 100)

    await after { screen.typed("best") }
    try await after { screen.tapped(try #require(model.suggestions.first)) }
    let card = try #require(model.card)
    await after { screen.tappedBookmark(on: card) }
    await after { screen.wrote("Early", on: card) }
    #expect(card.introduction?.hasPrefix("Best Museum is") == true && card.picture?.data == FakeWiki.picture)
    #expect(card.credits[0].contains("CC BY-SA") && model.card?.entries.map(\.note) == ["Early"])
    await after { screen.tapped(model.rows[1]) }
    #expect(model.card?.id == model.rows[1].id)
    try await after { screen.opened(try #require(card.article.appURL)) }
    #expect(model.card?.id == card.id && model.error == nil)
    following.cancel()
    await following.value

    let places = model.places
    let best = try await places.async.top(50, in: viewport, filter: .sights).articles
    let trip = try await planTrip(
      to: [best[0]], from: Location(name: "Hotel", coordinate: Coordinate(52.3, 4.8)), in: places)
    #expect(
      try await fetchTextOfSaved(in: places, with: configuration) && trip.map(\.title) == ["Hotel", "Best Museum"])
    try await export(list: "Rome", of: places, to: scratch["rome.gpx"])
    #expect(try Feed(contentsOf: scratch["rome.gpx"]).locations.map(\.name) == ["Best Museum", "Hotel"])
    #expect(try String(contentsOf: scratch["rome.gpx"], encoding: .utf8).contains("Check in after 3"))
    let district = try scratch.write(
      #"{"type": "Polygon", "coordinates": [[[4, 52], [6, 52], [5, 53]]]}"#, to: "district")
    #expect(try await sights(inside: district, in: places).map(\.article) == best)
    #expect(try await sights(inCountryOf: user, in: places).map(\.article) == best)
    #expect(try await sights(around: user, in: places).articles.map(\.article) == best)
    let found = try await churches(
      along: Route(segments: [[Coordinate(52.35, 4.7), Coordinate(52.35, 5)]]), in: places)
    #expect(!found.isEmpty && found.allSatisfy { $0.title.contains("Church") })
    #expect(try previewCard().article.url?.lastPathComponent == "Rijksmuseum")
    var titles: [String] = []
    #expect(try await readmeExample(url: scratch["places.db"]) { title, _ in titles.append(title) } == .full)
    #expect(titles == best.map(\.title))
  }
}

extension Ingester.Configuration {
  /// Wikimedia's address would bring Wikimedia's pace.
  fileprivate var local: Self {
    var configuration = self
    configuration.endpoints["en"] = URL(string: "https://wiki.invalid/w/api.php")
    return configuration
  }
}

import Foundation
import PlacesDB
import PlacesFormats
import PlacesIngest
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
    var pages = Synthetic.articles(150, around: user, within: 8000)
    pages[0].title = "Best"
    pages[0].coordinate = user
    pages[0].links = 1_000_000
    pages[0].popularity = 1
    pages[0].image = "Best.png"
    pages[0].thumbnail = "https://media.invalid/best.png"
    let screen = try PlacesScreen(file: scratch["places.db"])
    let viewport = try BoundingBox(parsing: "4.6,52.2,5.1,52.5")
    let following = Task { try await screen.keepListCurrent(around: user) }
    while !screen.offersDownload { try await Task.sleep(for: .milliseconds(10)) }

    let wiki = FakeWiki(pages)
    #expect(try await screen.download(around: user, with: Ingester.Configuration(transport: wiki).local))
    while screen.offersDownload { try await Task.sleep(for: .milliseconds(10)) }
    following.cancel()
    _ = await following.result
    #expect(screen.rows.first?.title == "Best" && screen.rows.first?.distance == .zero && screen.rows.count == 50)
    while screen.nextPage != nil { try await screen.showMore() }
    #expect(screen.rows.map(\.pageID) == wiki.truth.records.map(\.pageID))
    #expect(try await screen.pins(in: viewport).map { Int(screen.label(for: $0)) ?? 1 }.reduce(0, +) == 150)
    for pasted in ["https://en.wikipedia.org/wiki/Best", "Bes"] {
      #expect(try await screen.destinations(of: pasted).first == Location(name: "Best", coordinate: user))
    }

    let best = try #require(try await screen.suggestions(for: "best", in: BoundingBox(parsing: "0,0,1,1")).first)
    for isSaved in [true, false, true] {
      try await screen.toggleSaved(best.article)
      let card = try #require(try await screen.card(for: best.id))
      #expect(card.text?.hasPrefix("Best is") == true && card.picture?.data == FakeWiki.picture)
      #expect(card.isSaved == isSaved && card.credits[0].contains("CC BY-SA"))
    }
    try await screen.exportSaved(to: scratch["saved.gpx"])
    #expect(try Feed(contentsOf: scratch["saved.gpx"]).locations == [Location(name: "Best", coordinate: user)])
    #expect(try String(contentsOf: scratch["saved.gpx"], encoding: .utf8).contains("Best is"))
    let district = try scratch.write(
      #"{"type": "Polygon", "coordinates": [[[4, 52], [6, 52], [5, 53]]]}"#, to: "district")
    let sights = try screen.places.top(50, in: viewport, filter: .sights).articles
    #expect(try await screen.sights(inside: district).map(\.article) == sights && !sights.isEmpty)
    #expect(try await screen.sights(inCountryOf: user).map(\.article) == sights)
    #expect(try Card.preview().article.url?.lastPathComponent == "Rijksmuseum")
    var titles: [String] = []
    #expect(try readmeExample(url: scratch["places.db"]) { title, _ in titles.append(title) } == .full)
    #expect(titles.first == "Best")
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

import Foundation
import PlacesDB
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
    let blocks = try words(page).components(separatedBy: "```swift ").dropFirst().map {
      $0.components(separatedBy: " ```")[0]
    }
    #expect(!blocks.isEmpty && blocks.filter { !source.contains($0) } == [])
  }

  @Test func screenWorksFromDownloadToCard() async throws {
    let scratch = Scratch()
    let user = Coordinate(52.35, 4.83)
    var pages = Synthetic.articles(150, around: user, within: 8000)
    pages[0].title = "Best"
    pages[0].coordinate = user
    pages[0].links = 1_000_000
    pages[0].popularity = 1
    pages[0].thumbnail = "https://media.invalid/best.png"
    let screen = try PlacesScreen(file: scratch["places.db"])
    let viewport = try BoundingBox(parsing: "4.6,52.2,5.1,52.5")
    #expect(try screen.list(around: user).offersDownload)

    #expect(try await screen.download(around: user, with: Ingester.Configuration(transport: FakeWiki(pages)).local))
    let list = try screen.list(around: user)
    #expect(list.rows.first == "Best, 0 m" && list.rows.count == 50 && !list.offersDownload)
    #expect(try screen.markers(in: viewport).map { Int($0.label) ?? 1 }.reduce(0, +) == 150)
    #expect(try screen.destination(of: "https://en.wikipedia.org/wiki/Best").coordinate == user)

    let best = try #require(try screen.suggestions(for: "best", in: BoundingBox(parsing: "0,0,1,1")).first)
    let card = try screen.card(for: best)
    #expect(
      card.text?.hasPrefix("Best is") == true && card.image == FakeWiki.picture && card.credits[0].contains("CC BY-SA"))
    for count in [1, 0] {
      try screen.toggleSaved(best)
      #expect(try screen.places.savedArticles().count == count)
    }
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

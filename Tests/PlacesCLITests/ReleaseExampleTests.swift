import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// The examples of each release's docs, as the history has them, on today's command and libraries.
@Suite(.enabled(if: try Release.areBuilt(\.examples) && Recipe.areToolsInstalled && isInstalled("curl")))
struct ReleaseExampleTests {
  /// A part of a README's command, and a text that the command must print or write. The first that fits counts.
  private static let results: KeyValuePairs = [
    "ingest Kyoto": "Kyoto", "ingest": "article", "import --download": "article", "near Kyoto": "Kiyomizu-dera",
    "search van gogh": "Van Gogh Museum", "--feed shops.csv": "Bakery", "--pins": "Amsterdam", "hike.kmz": "doc.kml",
    "hike.html": "Rijksmuseum is invented", "near": "Rijksmuseum", "within": "Rijksmuseum",
  ]
  private static let usualAddress = "http://127.0.0.1:8080/"

  private var shell: Shell
  private let mirror: FakeMirror

  /// The places and files that the READMEs name, among 150 others.
  init() throws {
    shell = try Shell(articleCount: 150)
    let picture = shell.server.address + "/named.png"
    let named = [
      ("Amsterdam", 52.373, 4.893, "Capital of the Netherlands"), ("Rijksmuseum", 52.36, 4.885, "Art museum"),
      ("Van Gogh Museum", 52.358, 4.881, "Art museum"), ("Kyoto", 35.012, 135.768, "City in Japan"),
      ("Kiyomizu-dera", 34.995, 135.785, "Buddhist temple in Kyoto"),
    ]
    let pages = named.enumerated().map { number, place in
      var page = ArticleRecord(pageID: 1000 + number, title: place.0, coordinate: Coordinate(place.1, place.2))
      page.description = place.3
      page.links = 1_000_000 / (number + 1)
      page.popularity = 1
      page.image = "Named.png"
      page.thumbnail = picture
      return page
    }
    shell.wiki.change { $0.pages += pages }
    mirror = try FakeMirror()
    shell.environment["PLACESDB_DUMPS"] = mirror.address
    shell.environment["BROWSER"] = "true"
    shell.environment["NO_PROXY"] = "127.0.0.1"
    let hike = "<gpx><rte><rtept lat='52.35' lon='4.83'/><rtept lat='52.36' lon='4.89'/></rte></gpx>"
    let borough = #"{"type": "Polygon", "coordinates": [[[4.85, 52.35], [4.9, 52.35], [4.89, 52.38]]]}"#
    try shell.scratch.write(hike, to: "hike.gpx")
    try shell.scratch.write(borough, to: "borough.geojson")
    try shell.scratch.write("name,lat,lon\nBakery,52.36,4.886\n", to: "shops.csv")
  }

  /// The lines that call `make` are left to the steps that run those targets.
  @Test(arguments: try Release.all()) func readmeCommandsWork(release: Release) throws {
    try mirror.publish(shell.wiki.truth.records, date: "20260101")
    let blocks = try #require(try release.page("README.md")).matches(of: /(?s)```sh\n(.*?)```/)
    let lines = blocks.flatMap { $0.1.split(separator: "\n") }.map { String($0.prefix { $0 != "#" }).trimmed }
    let commands = lines.filter { !$0.contains("make ") }
    try #require(commands.count >= 7)

    var server: RunningServer?
    for command in commands {
      if let options = command.wholeMatch(of: /placesdb serve (.*)/)?.1 {
        server = try RunningServer(String(options), in: shell)
        #expect(try server?.client.get("/").status == 200)
      } else if command.contains(Self.usualAddress) {
        try expectResult(of: command.replacing(Self.usualAddress, with: try #require(server).url))
      } else {
        try expectResult(of: command)
      }
    }
  }

  private func expectResult(of command: String) throws {
    let outcome = try shell.script(command)
    try #require(outcome.status == 0, "\(command): \(outcome.errors)")
    let file = try command.firstMatch(of: /--output (\S+)/).map { try Data(contentsOf: shell.scratch[String($0.1)]) }
    let text = file.map { String(decoding: $0, as: UTF8.self) } ?? outcome.output + outcome.errors
    let result = try #require(Self.results.first { command.contains($0.key) }, "\(command) has no known result")
    #expect(text.contains(result.value), "\(command)")
  }

  @Test(arguments: try Release.all()) func recipesWork(release: Release) throws {
    guard let page = try release.page("docs/recipes.md") else { return }
    let recipes = Recipe.all(in: page)
    try #require(!recipes.isEmpty)
    for recipe in recipes { try recipe.expectTheBestTen() }
  }

  /// The program is in Tests/Examples. It checks the guide's results itself, and prints those of the README.
  @Test(arguments: try Release.all()) func swiftExamplesWork(release: Release) throws {
    let printed = try shell.output(ofScript: "'\(release.examples)'").split(separator: "\n")
    let best = try shell.answer("near 52.35 4.83 --radius 10km").articles.map(\.title)
    #expect(printed.count == 50 && best.count == 50 && zip(printed, best).allSatisfy { $0.hasPrefix($1 + " ") })
  }
}

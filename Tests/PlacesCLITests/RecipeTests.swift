import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// Runs the code in docs/recipes.md.
@Suite(.enabled(if: Recipe.areToolsInstalled))
struct RecipeTests {
  /// The one in Python needs the wheel, whose own tests run it.
  @Test(arguments: 0..<2) func recipeListsWhatTheCommandDoes(number: Int) throws {
    let page = try String(contentsOf: projectFolder.appending(path: "docs/recipes.md"), encoding: .utf8)
    let recipes = Recipe.all(in: page).filter { !$0.script.contains("import placesdb") }
    try #require(recipes.count == 2)
    try recipes[number].expectTheBestTen()
  }

  @Test(.enabled(if: isInstalled("exiftool"))) func photosAreNamedOnceAfterWhatTheyShow() throws {
    let page = try String(contentsOf: projectFolder.appending(path: "docs/recipes.md"), encoding: .utf8)
    let recipe = try #require(page.firstMatch(of: /(?s)```bash\n(.*?)```/)).1
    let shell = try Shell()
    try shell.scratch.database([
      ArticleRecord(pageID: 1, title: "North/South Tower", coordinate: Coordinate(-22.9505, -43.21)),
      ArticleRecord(pageID: 2, title: "1999 harbour riot", coordinate: Coordinate(-22.9501, -43.21)),
    ])
    try shell.scratch.write(String(recipe), to: "recipe")
    // A sidecar file has a position as a photo does, and exiftool can make one from nothing.
    let names = try shell.output(
      ofScript: """
        exiftool -q -o photos/a.xmp -XMP:GPSLatitude=-22.95 -XMP:GPSLongitude=-43.21
        exiftool -q -o photos/b.xmp -XMP:Title=Indoors
        bash -e recipe && bash -e recipe && ls photos
        """)
    #expect(names == "a - North-South Tower.xmp\nb.xmp\n")
  }
}

/// A script that lists the best ten articles in a box of Amsterdam.
struct Recipe {
  static let areToolsInstalled =
    ["sqlite3", "ogr2ogr"].allSatisfy(isInstalled)
    && FileManager.default.fileExists(atPath: "/usr/lib/python3/dist-packages/pandas")

  let interpreter: String
  let script: String

  static func all(in page: String) -> [Recipe] {
    page.matches(of: /(?s)```(sh|python)\n(.*?)```/).map {
      Recipe(interpreter: $0.1 == "sh" ? "bash -e" : "/usr/bin/python3", script: String($0.2))
    }
  }

  func expectTheBestTen() throws {
    let shell = try Shell()
    let records = Synthetic.articles(600, around: Shell.home, within: 12_000)
    try shell.scratch.database(Array(records[..<300])).store(records[300...])
    try shell.scratch.write(script, to: "recipe")
    let titles = try shell.output(ofScript: interpreter + " recipe")
    let right = try shell.answer("view 4.8,52.3,4.95,52.4 --limit 10").articles.map(\.title)
    #expect(right.count == 10 && titles.split(separator: "\n").map(String.init) == right, "\(script)")
  }
}

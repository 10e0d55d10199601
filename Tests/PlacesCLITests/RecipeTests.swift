import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// Runs the code in docs/recipes.md.
@Suite(.enabled(if: Recipe.areToolsInstalled))
struct RecipeTests {
  @Test(arguments: 0..<3) func recipeListsWhatTheCommandDoes(number: Int) throws {
    let page = try String(contentsOf: projectFolder.appending(path: "docs/recipes.md"), encoding: .utf8)
    let recipes = Recipe.all(in: page)
    try #require(recipes.count == 3)
    try recipes[number].expectTheBestTen()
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

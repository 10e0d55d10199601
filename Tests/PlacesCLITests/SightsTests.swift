import PlacesTestSupport
import Testing

/// What a filter by kind passes over, and subjects in several languages, as a user types them.
struct SightsTests {
  let shell: Shell

  init() throws {
    shell = try Shell(articleCount: 0)
    let english = """
      page_id;title;lat;lon;links;wikidata
      1;Colosseum;41.89;12.492;900;Q7
      2;Aaby;41.891;12.49;800;Q8
      3;Bee Museum;41.892;12.49;700;
      """
    try shell.run("import -", input: english)
    try shell.run("import - --lang de", input: "page_id;title;lat;lon;wikidata\n1;Kolosseum;41.89;12.492;Q7\n")
  }

  private func titles(_ line: String) throws -> [String] { try shell.answer(line).articles.map(\.title) }

  @Test(arguments: ["near 41.89,12.49", "view 12,41,13,42", "view 12,41,13,42 --pins", "search Aaby"])
  func aFilterByKindNamesWhatItPassedOver(question: String) throws {
    let outcome = try shell.run(question + " --sights --format json")
    for text in [outcome.errors, outcome.output] {
      #expect(
        text.contains("The filter passed over 1 well-ranked article for having no kind:") && text.contains("Aaby"))
    }
    #expect(try !shell.run(question).errors.contains("passed over"))
    #expect(try !shell.run(question + " --sights --offset 1").errors.contains("passed over"))
  }

  @Test func aBatchIsToldOnce() throws {
    let feed = "lat,lon\n" + String(repeating: "41.89,12.49\n", count: 30)
    let errors = try shell.run("near --feed - --sights", input: feed).errors
    #expect(errors.ranges(of: "passed over").count == 1)
    #expect(errors.contains("At the first 10 places, the filter passed over 1 well-ranked article"))
  }

  @Test func showGivesTheSubjectInThePreferredLanguage() throws {
    #expect(try titles("show Colosseum --lang de,en") == ["Kolosseum"])
    #expect(try titles("show Colosseum --lang de") == ["Kolosseum"])
    #expect(try titles("show Kolosseum") == ["Kolosseum"])
    #expect(try titles("show Aaby --lang de,en") == ["Aaby"])
    try shell.run("show Aaby --lang de", status: 1)
  }

  @Test func theSavedListFollowsTheSubject() throws {
    try shell.run("saved add Colosseum")
    #expect(try titles("near 41.89,12.49 --lang de --saved") == ["Kolosseum"])
    #expect(try shell.run("saved --lang de").output.contains("Kolosseum"))
    #expect(try shell.run("saved add Kolosseum").errors.contains("already saved"))
    try shell.run("saved remove Kolosseum")
    #expect(try shell.run("saved").output.contains("No articles are saved"))
  }
}

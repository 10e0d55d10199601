import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

struct WikiChoiceTests {
  private static let stored = "https://wiki.invalid/w/api.php"
  private static let moved = "https://moved.invalid/api.php"

  @Test func addressGoesToTheWikiThatItIsMeantFor() async throws {
    var rig = try Rig(count: 1)
    rig.configuration.endpoints["da"] = URL(string: Self.stored)
    try await rig.ingest { $0.languages = ["da"] }
    func outcome(_ choice: WikiChoice, repeats: Bool = true, refetches: Bool = false) throws -> String {
      let chosen = try choice.resolve(in: rig.places, repeatsStored: repeats, refetches: refetches)
      return "\(chosen.languages) " + chosen.endpoints.map { "\($0)=\($1.host ?? "")" }.sorted().joined(separator: " ")
    }
    #expect(try outcome(WikiChoice(languages: ["da", "fr"])) == #"["da", "fr"] fr=fr.wikipedia.org"#)
    #expect(try outcome(WikiChoice(languages: ["fr"], name: "own")) == #"["own"] own=fr.wikipedia.org"#)
    #expect(try outcome(WikiChoice(languages: [], addresses: [Self.stored])) == "[] ")
    #expect(try outcome(WikiChoice(languages: [], addresses: [Self.moved])) == #"["en"] en=moved.invalid"#)
    #expect(try outcome(WikiChoice(languages: [], addresses: [Self.moved]), refetches: true) == "[] da=moved.invalid")
    #expect(try outcome(WikiChoice(languages: [], addresses: ["https://{lang}.invalid/"])) == "[] da=da.invalid")
    #expect(
      try outcome(WikiChoice(languages: [], addresses: [Self.stored]), repeats: false) == #"["en"] en=wiki.invalid"#)
    #expect(failure { try outcome(WikiChoice(languages: ["en", "fr"], addresses: [Self.moved])) }?.option == "api")
  }
}

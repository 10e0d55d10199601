import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct KindTests {
  let scratch = Scratch()
  let home = Coordinate(52, 5)

  private func record(_ id: Int, _ title: String, _ description: String? = nil, wikidata: Int? = nil) -> ArticleRecord {
    var record = ArticleRecord(pageID: id, title: title, coordinate: home)
    record.description = description
    record.wikidata = wikidata
    return record
  }

  /// Each row is a title, a type, a description and the kind.
  @Test(arguments: [
    "Aa||Art museum in a former station|museum", "Aa|landmark|Terrorist attack at a theatre|event",
    "Aa||Historic church building in Kent|worship", "Aa Palace||Building in Kent|castle",
    "Aa||Mosque and mausoleum in Fez|worship", "Aa||Place of worship in Kent|worship",
    "Aa Garden||District of Kent|settlement", "Aa|adm2nd|District of Peru|region",
    "Aa||Demolished theatre in Kent|other", "Aa Hill|landmark|Dutch cooper (1701–1760)|person",
    "Aa||1999 kerfuffle in Kent|event", "Aa||Churches in Kent|worship", "Aa||Rock band|organization",
    "Château de Aa|||castle", "Musée Aa|||museum", "Aakirche, Mainz|||worship", "Aa-ji|||worship", "Fuji|||",
    "Hôtel de Ville, Aa|||building", "San Aa|landmark||worship", "San Aa|||", "Aa (cemetery)|||monument",
    "Aa (Mexico City)|||", "Aa (Paris Métro)|||transport", "Castle Rock, Aa|||", "Aa Castle|city||settlement",
    "Aa University|city||school", "Château-Aa|||", "Timeline of Aa|city||other", "Aa at the 1928 Bb|||event",
    "King Aa|||", "USS Aa Ridge|||other", "Street, Aa|||", "Jean Moulin University Aa|||school", "(|||", "...||(|",
  ])
  func rules(row: String) {
    let cells = row.components(separatedBy: "|").map { $0.isEmpty ? nil : $0 }
    var rules = KindRules()
    #expect(rules.kind(title: cells[0] ?? "", description: cells[2], type: cells[1])?.rawValue == cells[3])
  }

  @Test func everySectionOfTheVocabularyIsKnown() throws {
    let file = projectFolder.appending(path: "Sources/PlacesDB/Model/Kinds/vocabulary.txt")
    let sections = try String(contentsOf: file, encoding: .utf8).split(separator: "\n").filter { $0.hasPrefix("[") }
    #expect(sections == (ArticleKind.allCases.map(\.rawValue) + ["break", "gone"]).map { "[\($0)]" })
  }

  @Test func tableOverridesTheGuessForGood() throws {
    let places = try scratch.database()
    let table = "page_id,title,lat,lon,Kind\n1,Aa Church,52,5,Museum\n2,Bb Church,52,5,\n3,Cc Park,52,5,picnic\n"
    let summary = try places.importTable(at: scratch.write(table, to: "kinds.csv"))
    #expect(summary.notices.contains { $0.contains("line 4: 'picnic' is not a kind") })
    try scratch.database([record(1, "Aa Church", "Church in Kent")])
    try places.writePack(to: scratch["pack.db"])
    for database in [places, try PlacesDatabase(contentsOf: scratch["pack.db"])] {
      let kinds = try database.read {
        try $0.connection.rows("SELECT kind FROM article ORDER BY page_id") { $0.text(0) }
      }
      #expect(kinds == ["museum", "worship", "park"])
    }
  }

  @Test(arguments: [false, true], [false, true]) func otherLanguagesFollowTheEnglishTwin(
    isEnglishFirst: Bool, isPacked: Bool
  ) throws {
    let places = try scratch.database()
    let english = [record(1, "Aa", "Amusement park in Denmark", wikidata: 7)]
    let danish = [record(1, "Aa", wikidata: 7), record(2, "Bb Kirke"), record(3, "Cc", "museum")]
    for language in isEnglishFirst ? ["en", "da"] : ["da", "en"] {
      let records = language == "en" ? english : danish
      if isPacked {
        try scratch.database(records, language: language)
      } else {
        try places.store(records, language: language)
      }
    }
    try places.writePack(languages: ["da"], to: scratch["pack.db"])
    var filter = Filter.sights
    filter.languages = ["da"]
    for database in [places, try PlacesDatabase(contentsOf: scratch["pack.db"])] {
      #expect(try database.top(9, in: .world, filter: filter).articles.map(\.kind) == [.venue, .worship])
      #expect(try database.check() == [])
    }
  }

  @Test func upgradeWorksOutTheKindsOfOlderRulesAgain() throws {
    let places = try scratch.database([record(1, "Aa Church"), record(2, "Bb Museum")])
    try places.store([record(3, "Cc Museum")])
    #expect(try !places.needsUpgrade())
    try places.write {
      try $0.connection.execute(
        "UPDATE article SET kind = 'event'; UPDATE setting SET value = 0 WHERE name = 'kind_rules'")
    }
    #expect(try places.needsUpgrade() && !places.check().isEmpty)
    try places.upgrade()
    #expect(try places.top(9, in: .world, filter: Filter(kinds: [.museum])).articles.map(\.pageID) == [2, 3])
    #expect(try !places.needsUpgrade() && places.check().isEmpty)
  }

  @Test func checkFindsAnArticleThatIsFiledUnderAnotherKind() throws {
    let places = try scratch.database([record(1, "Aa Church")])
    try places.write { try $0.connection.execute("UPDATE article SET kind = 'event'") }
    #expect(try places.check() == ["the index has 1 article otherwise than the table"])
    try places.write { try $0.connection.execute("DELETE FROM setting WHERE name = 'kind_rules'") }
    try places.upgrade()
    #expect(try places.check() == [])
    try places.write { try $0.connection.execute("DELETE FROM placesdb_group") }
    #expect(try places.check() == ["the index of kinds and types and the table differ"])
  }

  @Test(.enabled(if: SharedData.isPresent), arguments: [true, false]) func labelledArticles(withDescriptions: Bool)
    throws
  {
    let lines = try String(contentsOf: SharedData.url("kinds.tsv"), encoding: .utf8).split(separator: "\n").dropFirst()
    var rules = KindRules()
    let outcomes = lines.map { line in
      let cells = line.components(separatedBy: "\t").map { $0.isEmpty ? nil : $0 }
      let found = rules.kind(title: cells[1] ?? "", description: withDescriptions ? cells[6] : nil, type: cells[4])
      return (found: found, right: cells[8].flatMap(ArticleKind.init))
    }
    let hits = Double(outcomes.count { $0.found?.isSight == true && $0.right?.isSight == true })
    #expect(hits / Double(outcomes.count { $0.found?.isSight == true }) >= (withDescriptions ? 0.94 : 0.9))
    #expect(hits / Double(outcomes.count { $0.right?.isSight == true }) >= (withDescriptions ? 0.93 : 0.72))
    if withDescriptions { #expect(Double(outcomes.count { $0.found == $0.right }) / Double(outcomes.count) >= 0.85) }
  }
}

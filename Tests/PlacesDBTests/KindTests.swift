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

  @Test func landmarkIsASightWithTheLastCode() throws {
    #expect(ArticleKind.other.code == 17 && ArticleKind.landmark.code == 18)
    #expect(Set(ArticleKind.allCases.prefix(10)) == ArticleKind.sights && ArticleKind.sights.contains(.landmark))
    let landmarks = [record(1, "Aa"), record(2, "Bb")].map { record in
      var record = record
      record.type = "landmark"
      return record
    }
    let places = try scratch.database([landmarks[0], record(3, "Cc")])
    try places.store([landmarks[1]])
    for filter in [Filter.sights, Filter(kinds: [.landmark])] {
      #expect(try places.top(9, in: .world, filter: filter).articles.map(\.title) == ["Aa", "Bb"])
    }
    #expect(try places.check() == [])
  }

  @Test func aWikisDescriptionsAreReadInItsLanguage() throws {
    var landmark = record(1, "Aa", wikidata: 7)
    landmark.type = "landmark"
    try scratch.database([landmark])
    let places = try scratch.database([record(1, "Aa", "Kirche in der Vatikanstadt", wikidata: 7)], language: "de")
    try places.store([record(1, "Аа", "художественный музей в Париже")], language: "ru")
    #expect(try places.article(pageID: 1, wikiName: "de")?.kind == .worship)
    #expect(try places.article(pageID: 1, wikiName: "ru")?.kind == .museum)
  }

  @Test func tableOverridesTheGuessForGood() throws {
    let places = try scratch.database()
    let table = "page_id,title,lat,lon,Kind\n1,Aa Church,52,5,Museum\n2,Bb Church,52,5,\n3,Cc Park,52,5,picnic\n"
    let summary = try places.importTable(at: scratch.write(table, to: "kinds.csv"))
    #expect(summary.notices.contains { $0.contains("line 4: 'picnic' is not a kind") })
    try scratch.database([record(1, "Aa Church", "Church in Kent")])
    try places.writePack(includingOwnPlaces: true, to: scratch["pack.db"])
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
}

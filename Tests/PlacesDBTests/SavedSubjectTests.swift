import PlacesDB
import PlacesTestSupport
import Testing

/// Saving an article saves its subject, in every language.
struct SavedSubjectTests {
  let scratch = Scratch()

  private func record(_ id: Int, _ title: String, wikidata: Int?) -> ArticleRecord {
    var record = ArticleRecord(pageID: id, title: title, coordinate: Coordinate(41.89, 12.49))
    record.wikidata = wikidata
    return record
  }

  @Test(arguments: [false, true]) func aTranslationIsSavedWithItsOriginal(isPacked: Bool) throws {
    let places = try scratch.database([record(1, "Colosseum", wikidata: 7), record(2, "Aa", wikidata: nil)])
    let english = try places.article(titled: "Colosseum")
    try places.save(english)
    try places.save(places.article(titled: "Aa"))
    #expect(try places.top(9, in: .world, filter: Filter(savedOnly: true)).articles.count == 2)

    let records = [record(5, "Kolosseum", wikidata: 7), record(6, "Bb", wikidata: nil), record(7, "Cc", wikidata: 8)]
    if isPacked {
      try places.pack(records, language: "de")
    } else {
      try places.store(records, language: "de")
    }
    let german = try places.article(titled: "Kolosseum")
    let query = PlacesQuery(filter: Filter(savedOnly: true, languages: ["de"]))
    #expect(try places.answer(query).articles.filter(\.isSaved).map(\.title) == ["Kolosseum"])
    #expect(try places.translation(of: english, into: ["fr", "de", "en"])?.id == german.id)
    #expect(try places.translation(of: english, into: ["fr"]) == nil)
    #expect(try places.isSaved(german) && !places.save(german))

    try places.unsave(german)
    #expect(try places.savedArticles().map(\.title) == ["Aa"])
    #expect(try places.answer(query).articles.isEmpty)
  }
}

import PlacesDB
import PlacesTestSupport
import Testing

struct LanguageTests {
  let scratch = Scratch()

  @Test(arguments: [[], ["en", "da"], ["da", "en"], ["da"]])
  func aPlaceAppearsOnceInThePreferredLanguage(languages: [String]) throws {
    var random = SeededRandom(seed: 3)
    let english = Synthetic.articles(600, around: Coordinate(55, 12), within: 20_000)
    let danish = english.prefix(400).enumerated().map { index, original in
      var record = original
      record.pageID = 5000 + index
      record.title = "Dansk \(index)"
      record.links = random.integer(below: 200)
      record.wikidata = index < 300 ? original.wikidata : index < 350 ? nil : 9000 + index
      return record
    }
    try scratch.database(english)
    let places = try scratch.database(Array(danish.dropFirst(50)), language: "da")
    try places.store(danish.prefix(50), language: "da")

    var items = Set<Int>()
    let preferred = (languages.isEmpty ? ["en", "da"] : languages).flatMap { $0 == "en" ? english : danish }
    let truth = BruteForce(preferred.filter { $0.wikidata.map { items.insert($0).inserted } ?? true })
    let filter = Filter(languages: languages)
    let center = Coordinate(55.01, 12)
    for limit in [50, Int.max] {
      let found = try places.top(limit, within: .kilometers(9), of: center, filter: filter).articles
      #expect(found.map(\.title) == truth.top(limit, within: 9000, of: center).map(\.title))
    }
    let nearest = try places.nearest(50, to: center, filter: filter).articles
    #expect(nearest.map(\.title) == truth.nearest(50, to: center).map(\.title))
    let box = try BoundingBox(west: 11.8, south: 54.9, east: 12.2, north: 55.1)
    #expect(
      try places.pins(in: box, zoom: 12, filter: filter).articles.map(\.count)
        == truth.pins(in: box, zoom: 12).map { min($0.count, 99) })
  }

  @Test func aWikiOfTranslationsIsNotReadToItsEnd() throws {
    let records = Synthetic.articles(5000)
    let places = try scratch.database()
    for language in ["en", "da"] { try places.pack(records, language: language) }
    func bytesRead(for limit: Int) throws -> Int {
      let fresh = try PlacesDatabase(contentsOf: places.url)
      #expect(try fresh.top(limit, in: .world).articles.allSatisfy { $0.wiki.name == "en" })
      return fresh.cachedByteCount
    }
    #expect(try bytesRead(for: 5) < bytesRead(for: .max) / 4)
  }
}

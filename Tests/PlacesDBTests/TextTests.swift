import PlacesDB
import PlacesTestSupport
import Testing

struct TextTests {
  let scratch = Scratch()
  let places: PlacesDatabase

  /// Best first.
  init() throws {
    let titles = [
      "Gallery", "Rijksmuseum", "Museum of London", "Museum", "St Paul's Cathedral", "'s-Hertogenbosch", "AT&T Stadium",
      "Attica", "O'Hare International Airport", "Łódź", "Tromsø", "Friedrichstraße", "東京タワー", "Near East", "RED", "Red",
      "Gunfight at the Corral",
    ]
    places = try scratch.database(
      titles.enumerated().map { index, title in
        var record = ArticleRecord(pageID: index + 1, title: title, coordinate: Coordinate(1, Double(index)))
        record.description = index == 0 ? "Art museum in Zürich" : nil
        return record
      })
  }

  @Test(arguments: [
    ("St. Paul's", ["St Paul's Cathedral"]), ("cathedral st pauls", ["St Paul's Cathedral"]),
    ("s-Hertogenbosch", ["'s-Hertogenbosch"]), ("AT&T", ["AT&T Stadium"]), ("\"", []), ("*", []),
    ("NEAR(", ["Near East"]),
    ("a OR b", []), ("'; DROP TABLE article; --", []), ("", []), ("ohare", ["O'Hare International Airport"]),
    ("o'hare", ["O'Hare International Airport"]), ("O Hare", ["O'Hare International Airport"]), ("lodz", ["Łódź"]),
    ("tromso", ["Tromsø"]), ("friedrichstrasse", ["Friedrichstraße"]), ("東京", ["東京タワー"]), ("タワー", ["東京タワー"]),
    ("zurich gallery", ["Gallery"]), ("lo", ["Museum of London", "Łódź"]),
    ("museum", ["Museum", "Museum of London", "Rijksmuseum", "Gallery"]),
  ])
  func searchFinds(text: String, titles: [String]) throws {
    #expect(try places.search(text).articles.map(\.title) == titles)
  }

  @Test func everyKeystrokeKeepsTheArticle() throws {
    for count in 1...20 {
      let typed = String("O'Hare International".prefix(count))
      #expect(try places.search(typed).articles.contains { $0.pageID == 9 }, "\(typed)")
    }
  }

  @Test func titlesIgnoreCaseUnlessThatIsAmbiguous() throws {
    #expect(try places.article(titled: "RIJKSMUSEUM").pageID == 2)
    #expect(try places.article(titled: "Red").pageID == 16)
    let ambiguity = try #require(failure { try places.article(titled: "red") })
    #expect(ambiguity.code == .ambiguous && ambiguity.description.contains("RED (1, 14)"))
    #expect(
      failure { try places.article(titled: "Rijks") }?.description.hasSuffix("Did you mean: Rijksmuseum?") == true)
  }

  @Test func overlongTextIsRefused() {
    #expect(failure { try places.search(String(repeating: "a ", count: 600)) }?.code == .limitExceeded)
  }

  @Test(arguments: [
    ("city(334,000", "city"), ("landmark:pk", "landmark"), ("River:us-oh", "river"), ("adm1st", "adm1st"), (" ", nil),
  ])
  func typesAreNormalised(raw: String, type: String?) { #expect(ArticleRecord.normalizedType(raw) == type) }
}

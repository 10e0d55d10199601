import PlacesDB
import PlacesParsing
import PlacesTestSupport
import Testing

struct PlaceTests {
  let scratch = Scratch()

  @Test(arguments: [
    ("-33.8568 151.2153", "-33.8568, 151.2153"), ("-33.8568,151.2153", "-33.8568, 151.2153"),
    ("52.35, 4.83", "52.35, 4.83"), ("0 0", "0, 0"), ("38,7905625 -9,793281", "38.790563, -9.793281"),
    ("N 45° 25.495' W 075° 41.740'", "45.424917, -75.695667"), ("51°28′40.1″N 0°0′5.3″W", "51.477806, -0.001472"),
    ("37.826305°N,122.422213°W", "37.826305, -122.422213"),
    ("52°21′N 4°48′E\u{feff} / \u{feff}52.35°N 4.8°E", "52.35, 4.8"), ("4.83E 52.35N", "52.35, 4.83"),
    ("−1.5, −2", "-1.5, -2"),
    ("geo:52.35,4.83;u=30", "52.35, 4.83"), ("geo:0,0", "0, 0"), ("geo:0,0?q=52.35,4.83(Home)", "52.35, 4.83 Home"),
    ("wikipedia://places?lat=52.35&lon=4.83&title=A%26B", "52.35, 4.83 A&B"),
    ("wikipedia://places?lat=52.35&long=0", "52.35, 0"), ("wikipedia://places?latitude=0&longitude=4.83", "0, 4.83"),
    ("wikipedia://places/?WMFLatitude=52.35&WMFLongitude=4.83", "52.35, 4.83"),
    ("https://www.openstreetmap.org/#map=15/52.35/-4.83", "52.35, -4.83"),
    ("https://www.openstreetmap.org/?mlat=52.35&mlon=4.83#map=9/1/2", "52.35, 4.83"),
    ("https://www.google.com/maps/@52.35,4.83,15z", "52.35, 4.83"),
    ("https://www.google.com/maps/place/A/@52.1,4.1,17z/data=!3m1!8m2!3d52.35!4d4.83", "52.35, 4.83"),
    ("https://maps.google.com/?q=52.35,4.83", "52.35, 4.83"),
    ("https://maps.apple.com/?ll=52.35,4.83&q=Pin", "52.35, 4.83"),
    ("https://maps.apple.com/place?coordinate=52.35%2C4.83&name=Dam", "52.35, 4.83 Dam"),
  ])
  func readsPosition(text: String, expected: String) throws {
    let location = try scratch.database().resolve(Place(parsing: text))
    let numbers = [location.coordinate.latitude, location.coordinate.longitude].map { $0.plainText(decimals: 6) }
    #expect(numbers.joined(separator: ", ") + (location.name.map { " " + $0 } ?? "") == expected)
  }

  @Test func decimalCommasKeepEveryDigit() throws {
    #expect(try Coordinate(parsing: "38,7905625 -9,793281") == Coordinate(38.7905625, -9.793281))
  }

  @Test(arguments: [
    ("151.2153 -33.8568", "look swapped"), ("nan 0", "not a finite number"), ("1e999 0", "not a finite number"),
    ("52.35", "only one of two"), ("geo:0,0?q=Main+St+66,+25", "not coordinates"),
    ("geo:52.35", "longitude is missing"),
    ("wikipedia://places?lat=52.35", "longitude is missing"),
    ("wikipedia://places?lat=52.35&lon=", "longitude is missing"),
    ("52°61′N 4°E", "cannot be read"), ("https://maps.app.goo.gl/abc", "short link"), (" ", "empty"),
  ])
  func refusesAndSaysWhy(text: String, cause: String) {
    #expect(failure { try Place(parsing: text) }?.description.contains(cause) == true)
  }

  @Test(arguments: [
    "wikipedia://places?WMFArticleURL=https://en.wikipedia.org/wiki/Rijksmuseum",
    "https://en.wikipedia.org/wiki/Rijksmuseum",
    "wikipedia://places?WMFArticleURL=https%3A%2F%2Fen.wikipedia.org%2Fwiki%2FRijksmuseum",
    "https://en.m.wikipedia.org/wiki/Rijksmuseum#History", "en.wikipedia.org/w/index.php?title=Rijksmuseum",
    "RIJKSMUSEUM",
  ])
  func findsTheArticlesPosition(text: String) throws {
    let places = try scratch.database([
      ArticleRecord(pageID: 1, title: "Rijksmuseum", coordinate: Coordinate(52.36, 4.885))
    ])
    #expect(
      try places.resolve(Place(parsing: text)) == Location(name: "Rijksmuseum", coordinate: Coordinate(52.36, 4.885)))
  }

  @Test(arguments: ["E1", "N7", "10 Downing Street", "AC/DC Lane"]) func namesAreNotCoordinates(name: String) throws {
    #expect(try Place(parsing: name) == Place(name: name))
  }

  @Test func storedLocationBeatsTitle() throws {
    let places = try scratch.database([ArticleRecord(pageID: 1, title: "Home", coordinate: Coordinate(1, 1))])
    try places.addLocation(Location(name: "home", coordinate: Coordinate(2, 2)))
    #expect(try places.resolve(Place(parsing: "Home")).coordinate == Coordinate(2, 2))
  }

  @Test(arguments: [
    ("500m", 500), ("10km", 10_000), ("1.5 km", 1500), ("1,5 KM", 1500), ("3mi", 4828.032), ("800ft", 243.84),
  ])
  func readsDistance(text: String, meters: Double) throws {
    #expect(try abs(Distance(parsing: text).meters - meters) < 1e-9)
  }

  @Test(arguments: [
    ("10", "metres or kilometres"), ("-1km", "positive"), ("1,000m", "thousands"), ("3 ells", "unknown unit"),
  ])
  func refusesDistance(text: String, cause: String) {
    #expect(failure { try Distance(parsing: text) }?.description.contains(cause) == true)
  }

  @Test func whateverIsWrittenReadsBack() throws {
    var random = SeededRandom(seed: 5)
    for _ in 0..<rounds(200, soak: 20_000) {
      let point = Coordinate(random.number(-90...90) * random.pick([1, 1e-6, 0]), random.number(-180...180))
      let location = Location(name: random.pick(["A&B=+%", "東京 #1", "a?b"]), coordinate: point)
      #expect(try Place(parsing: location.appLink()).location == location)
      for text in [
        point.description, point.geoURI, location.appLink(.wmf),
        point.description.replacing(", ", with: " ").replacing(".", with: ","),
      ] {
        #expect(try Place(parsing: text).location == Location(coordinate: point))
      }
      let parts = [90, 60, 60, 180, 60, 60].map { random.integer(below: $0) }
      let read = try Coordinate(
        parsing: "\(parts[0])°\(parts[1])′\(parts[2])″S \(parts[3])° \(parts[4])' \(parts[5])\" E")
      #expect(Int((read.latitude * -3600).rounded()) == (parts[0] * 60 + parts[1]) * 60 + parts[2])
      #expect(Int((read.longitude * 3600).rounded()) == (parts[3] * 60 + parts[4]) * 60 + parts[5])
      let kilometers = random.number(0.001...40_000)
      #expect(try Distance(parsing: "\(kilometers.plainText) km") == .kilometers(kilometers))
    }
  }
}

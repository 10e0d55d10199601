import PlacesDB
import PlacesTestSupport
import Testing

struct PackTests {
  let scratch = Scratch()
  let places: PlacesDatabase
  let center = Coordinate(52, 5)

  init() throws {
    var records = Synthetic.articles(2000, around: center, within: 40_000)
    records[0].coordinate = center
    records[0].title = "Middle"
    records[0].thumbnail = "https://example.org/a.png"
    for index in records.indices { records[index].fetchedAt = Timestamp(milliseconds: 1) }
    places = try scratch.database()
    try places.store(records)
    try places.cover([.circle(around: center.moved(by: 5000, towards: 90), radius: .kilometers(20))])
  }

  @Test func packAnswersAsTheOriginalInsideItsArea() throws {
    let picture = Picture(data: Data([1, 2]), mediaType: "image/png", author: "A", licence: "CC0", filePage: nil)
    try places.write { writer in
      try writer.store(introduction: "Text", pageID: 1, in: writer.snapshot.stored("en"), at: Timestamp(Date()))
      try writer.store(picture: picture, from: "https://example.org/a.png", at: Timestamp(Date()))
    }
    try places.save(places.article(titled: "Middle"))
    try places.addLocation(Location(coordinate: center))
    try places.writePack(of: .circle(around: center, radius: .kilometers(18)), to: scratch["pack.db"])

    let pack = try PlacesDatabase(contentsOf: scratch["pack.db"])
    var random = SeededRandom(seed: 1)
    for _ in 0..<60 {
      let point = random.point(near: center, within: 12_000)
      let radius = try Distance.meters(random.number(0...6000))
      let own = try pack.top(50, within: radius, of: point)
      let original = try places.top(50, within: radius, of: point)
      #expect(own.articles == original.articles && (own.coverage != .full || original.coverage == .full))
    }
    #expect(
      try pack.coverage(of: .circle(around: center.moved(by: 22_000, towards: 90), radius: .meters(500))) == .none)
    let middle = try pack.article(titled: "Middle")
    #expect(try pack.introduction(of: middle) == "Text" && pack.picture(of: middle) == picture)
    #expect(try pack.savedArticles().isEmpty && pack.locations().isEmpty && pack.check().isEmpty)
    #expect(try pack.wikis().map(\.licence) == ["CC BY-SA 4.0"])
  }

  @Test func thinnedPackIsNeverFull() throws {
    #expect(try places.writePack(top: 100, to: scratch["pack.db"]) == 100)
    let pack = try PlacesDatabase(contentsOf: scratch["pack.db"])
    #expect(try pack.top(.max, in: .world).articles == places.top(100, in: .world).articles)
    #expect(try pack.top(1, within: .meters(100), of: center).coverage == .partial)
  }

  @Test func onlyAnEarlierPackIsReplaced() throws {
    for count in [5, 6] { #expect(try places.writePack(top: count, to: scratch["pack.db"]) == count) }
    try scratch.database(Synthetic.articles(3), named: "other.db")
    for file in [places.url, scratch["other.db"]] {
      #expect(failure { try places.writePack(to: file) }?.code == .conflict)
    }
    #expect(failure { try places.writePack(to: scratch.write("Notes", to: "notes.txt")) }?.code == .foreignFile)
  }

  @Test(arguments: [false, true]) func packThatWasAddedToIsNotReplaced(byPlainSQL: Bool) throws {
    try places.writePack(top: 50, to: scratch["pack.db"])
    if byPlainSQL {
      try Connection(path: scratch["pack.db"].path, creating: false).execute("CREATE TABLE mine (a)")
    } else {
      try scratch.database([ArticleRecord(pageID: nil, title: "Mine", coordinate: center)], named: "pack.db")
    }
    let before = try Data(contentsOf: scratch["pack.db"])
    #expect(failure { try places.writePack(to: scratch["pack.db"]) }?.reason.contains("has been changed") == true)
    #expect(try Data(contentsOf: scratch["pack.db"]) == before)
  }

  @Test func coveredPackDoesNotTellWhatElseWasFetched() throws {
    let area = try Area.circle(around: center, radius: .kilometers(3))
    try places.writePack(of: area, to: scratch["pack.db"])
    #expect(
      try PlacesDatabase(contentsOf: scratch["pack.db"]).read { try $0.coverage.patches(near: .world, in: $0.wikis[0]) }
        .map(
          \.shapes) == [[area]])
  }
}

import PlacesDB
import PlacesTestSupport
import Testing

struct ListTests {
  let scratch = Scratch()

  @Test func locationsHaveNoDuplicates() throws {
    let places = try scratch.database()
    let home = Location(name: " Home ", coordinate: Coordinate(0, 0))
    try places.addLocation(home)
    for twin in [Location(coordinate: Coordinate(0, 0.000001)), Location(name: "HOME", coordinate: Coordinate(5, 5))] {
      #expect(failure { try places.addLocation(twin) }?.code == .conflict)
    }
    #expect(try places.location(named: "home")?.name == "Home")
    #expect(try places.removeLocation(at: home.coordinate) == home)
    #expect(try places.locations().isEmpty)
    #expect(failure { try places.removeLocation(at: home.coordinate) }?.code == .notFound)
  }

  @Test func statusTellsSinceWhen() throws {
    let places = try scratch.database()
    let date = Date(timeIntervalSince1970: 1_700_000_000)
    for latitude in [10.0, 20] { try places.addLocation(Location(coordinate: Coordinate(latitude, 0))) }
    try places.cover([.circle(around: Coordinate(10, 0), radius: .kilometers(13))], at: date)
    #expect(try places.locationStatuses().map(\.coverage) == [.full, .none])
    #expect(try places.locationStatuses().map(\.coveredSince) == [date, nil])
  }

  @Test func savedArticlesOutliveRepackingRenamingAndRemoval() throws {
    var records = Synthetic.articles(300)
    records[0].pageID = nil
    let places = try scratch.database(records)
    for record in records.prefix(3) { #expect(try places.save(places.article(titled: record.title))) }
    #expect(try !places.save(places.article(titled: records[1].title)))

    records[0].pageID = 777
    records[1].title = "Renamed"
    records[1].links = 1_000_000
    try scratch.database(records)
    try places.write { _ = try $0.removeArticle(pageID: 3, in: $0.snapshot.stored("en")) }
    let saved = try places.savedArticles()
    #expect(saved.map(\.title) == [records[0].title, "Renamed", records[2].title])
    #expect(saved.map(\.article?.pageID) == [777, 2, nil])
    #expect(try places.top(9, in: .world, filter: Filter(savedOnly: true)).articles.map(\.pageID) == [2, 777])
    try places.unsave(saved[2])
    #expect(try places.savedArticles().count == 2)
  }
}

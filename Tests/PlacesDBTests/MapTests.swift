import PlacesDB
import PlacesTestSupport
import Testing

struct MapTests {
  let scratch = Scratch()

  @Test func pinsStayPutWhenTheMapPans() throws {
    let places = try scratch.database(Synthetic.articles(3000, around: Coordinate(52, 5), within: 60_000))
    let first = try BoundingBox(west: 4.6, south: 51.8, east: 5.3, north: 52.3)
    let panned = try BoundingBox(west: 4.73, south: 51.71, east: 5.43, north: 52.21)
    let before = try places.pins(in: first).articles.filter { panned.contains($0.coordinate) }
    #expect(before.count > 15)
    #expect(try places.pins(in: panned).articles.filter { first.contains($0.coordinate) } == before)
    for pin in before { #expect(try places.top(1, in: pin.cell).articles == [pin.article]) }
  }

  @Test func tooManyCellsAreRefused() throws {
    let places = try scratch.database()
    #expect(failure { try places.pins(in: .world, zoom: 12) }?.code == .limitExceeded)
    #expect(failure { try places.pins(in: .world, zoom: -1) }?.code == .invalidInput)
  }

  @Test func routeIsItsLineAndNotItsGaps() throws {
    let positions = ["Midway": Coordinate(0.005, 0.5), "In the gap": Coordinate(0, 1.5), "Later": Coordinate(0, 2.25)]
    let places = try scratch.database(positions.map { ArticleRecord(pageID: nil, title: $0, coordinate: $1) })
    let route = try Route(segments: [[Coordinate(0, 0), Coordinate(0, 1)], [Coordinate(0, 2), Coordinate(0, 3)]])
    let found = try places.top(9, within: .kilometers(1), of: route).articles
    #expect(found.map(\.title) == ["Later", "Midway"])
    #expect(found.map { $0.distance.meters.rounded() } == [0, 556])
    #expect(found.map { $0.distanceAlong.meters.rounded() } == [138_994, 55_598])
  }

  @Test func nearestInViewportKeepsToIt() throws {
    let records = Synthetic.articles(500, around: Coordinate(10, 180), within: 30_000)
    let box = try BoundingBox(west: 179.98, south: 9.8, east: -179.98, north: 10.2)
    let found = try scratch.database(records).nearest(150, in: box).articles
    #expect(
      found.map(\.pageID)
        == BruteForce(records.filter { box.contains($0.coordinate) }).nearest(150, to: box.center).map(\.pageID))
  }

  @Test func linksOut() throws {
    let places = try scratch.database([
      ArticleRecord(pageID: 1, title: "AT&T Stadium", coordinate: Coordinate(32.75, -97.09))
    ])
    let article = try places.article(titled: "at&t stadium")
    #expect(article.url?.absoluteString == "https://en.wikipedia.org/wiki/AT%26T_Stadium")
    #expect(
      article.appURL?.absoluteString
        == "wikipedia://places?WMFArticleURL=https%3A%2F%2Fen.wikipedia.org%2Fwiki%2FAT%2526T_Stadium")
    #expect(article.geoURI == "geo:32.75,-97.09")
    let location = Location(name: "A&B", coordinate: Coordinate(0.00001, 0))
    #expect(location.appLink() == "wikipedia://places?lat=0.00001&lon=0&title=A%26B")
    #expect(location.appLink(.wmf) == "wikipedia://places?WMFLatitude=0.00001&WMFLongitude=0")
  }
}
